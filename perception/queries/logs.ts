/** What `read` gives beside a page's content: its console, its requests and its storage. */
import type { View } from '../../core/call.ts';
import type { LogOperations } from '../../core/log-api.ts';
import type { Performer } from '../../core/operations.ts';
import { cut, folded, plural } from '../../core/text.ts';
import { fromOrigin, originOf } from '../../core/url.ts';
import { consoleLine } from '../../streams/console-log.ts';
import type { Log } from '../../streams/log.ts';
import { requestText } from '../../streams/notices.ts';
import { isWrite, type RequestRecord } from '../../streams/requests.ts';
import { isAsset, type TabLogs } from '../../streams/tab-logs.ts';
import type { Page } from '../snapshot/each-frame.ts';
import { pageOf } from './paging.ts';

export interface LoggedTab extends Page {
  logs: TabLogs;
  host: Performer<Pick<LogOperations, 'describeRequest' | 'readStorage'>>;
  wasMocked(request: string): boolean;
}

/** Of more assets than this on one page, only the number is told. */
const MOST_ASSETS = 8;
const MOST_DETAILED = 5;
/** Where several requests match, each gets this many characters. */
const LONGEST_AMONG_OTHERS = 2_500;

const mentions = (query: string) => (text: string) =>
  folded(query)
    .split(' ')
    .every((word) => folded(text).includes(word));

/** The lines of each page that has any. An earlier page is named. */
function byPage<Entry>(
  log: Log<Entry>,
  origin: string,
  linesOf: (entries: Entry[], isPresent: boolean) => string[],
): string[] {
  const pages = log.pages.map(({ url, entries }, at, all) => ({ url, lines: linesOf(entries, at === all.length - 1) }));
  const hasEarlier = pages.slice(0, -1).some(({ lines }) => lines.length > 0);
  const lines = pages.flatMap(({ url, lines }, at) => {
    const isPresent = at === pages.length - 1;
    const heading = isPresent ? '# This page' : `# Earlier page ${cut(fromOrigin(url, origin), 200)}`.trim();
    return hasEarlier && (isPresent || lines.length > 0) ? [heading, ...lines] : lines;
  });
  return [...(log.dropped > 0 ? [`... ${log.dropped} earlier entries were not kept`] : []), ...lines];
}

const sizeText = (bytes: number) =>
  bytes < 1_000 ? `${bytes} B` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

function requestLines(tab: LoggedTab, request: RequestRecord, origin: string): string {
  const { type, ms, bytes, id, hops } = request;
  const figures = tab.wasMocked(id) ? ['(mock)'] : [ms !== undefined && `${ms} ms`, bytes && sizeText(bytes)];
  const last = [requestText(request, origin), type, ...figures].filter(Boolean).join(' ');
  return [...hops.map((hop) => `${requestText(hop, origin)} ${type}`), last].join('\n');
}

/** Of an earlier page, the list has only what went wrong and what may have changed something. A query reaches the rest. */
const stillMatters = (request: RequestRecord) =>
  request.error !== undefined ||
  ((request.status ?? 0) >= 400 && request.type !== 'Other') ||
  [...request.hops, request].some(isWrite);

function listRequests(tab: LoggedTab, origin: string): string[] {
  return byPage(tab.logs.network, origin, (requests, isPresent) => {
    const assets = requests.filter(isAsset);
    const lineOf = (request: RequestRecord) => requestLines(tab, request, origin);
    if (!isPresent) return requests.filter(stillMatters).map(lineOf);
    if (assets.length <= MOST_ASSETS) return requests.map(lineOf);
    const size = sizeText(assets.reduce((sum, { bytes = 0 }) => sum + bytes, 0));
    return [
      ...requests.filter((request) => !isAsset(request)).map(lineOf),
      `... and ${plural(assets.length, 'asset')}, ${size} (query Script, Image or a name)`,
    ];
  });
}

/** The newest matches come with their headers and bodies. An asset does only if nothing else matches. */
async function detailRequests(tab: LoggedTab, origin: string, query: string): Promise<string[]> {
  const { logs, host } = tab;
  const matches = logs.network.pages
    .flatMap(({ entries }) => entries)
    .filter((request) => mentions(query)(requestLines(tab, { ...request, ms: undefined, bytes: 0 }, '')));
  const isOneFile = new Set(matches.map(({ url }) => url.replace(/\?.*/s, ''))).size === 1 && matches.every(isAsset);
  const detailed = isOneFile ? matches.slice(-1) : matches.filter((request) => !isAsset(request)).slice(-MOST_DETAILED);
  const describe = async (request: RequestRecord) => {
    const { id: requestId, status, type, hasEnded } = request;
    if (logs.humans.has(request)) return '(a person caused it, so it is not read)';
    // A page is read with `read`, which leaves out what its markup hides.
    const hasAnswer =
      status !== undefined &&
      !tab.wasMocked(requestId) &&
      (type !== 'Document' || status >= 400) &&
      (hasEnded || type !== 'EventSource');
    const told = await host('describeRequest', { requestId, hasAnswer });
    const text = request.hops.length > 0 ? `(with the headers of its redirects)\n${told}` : told;
    return detailed.length > 1 ? cut(text, LONGEST_AMONG_OTHERS) : text;
  };
  const details = await Promise.all(detailed.map(describe));
  return byPage(logs.network, origin, (requests) =>
    requests
      .filter((request) => matches.includes(request))
      .flatMap((request) => [requestLines(tab, request, origin), details[detailed.indexOf(request)] || []].flat()),
  );
}

export async function readLog(
  tab: LoggedTab,
  what: 'console' | 'network' | 'storage',
  { query = '', from, tokens }: { query?: string; from?: number; tokens?: number },
): Promise<View> {
  const { main } = tab.tree;
  const origin = originOf(main.url);
  const paged = (lines: string[]) => pageOf(lines.join('\n'), from, tokens);
  if (what === 'network')
    return paged(query.trim() ? await detailRequests(tab, origin, query) : listRequests(tab, origin));
  if (what === 'console') {
    await tab.logs.console.catchUp('objects', 'places');
    return paged(
      byPage(tab.logs.console.log, origin, (entries) =>
        entries.map((entry) => consoleLine(entry, origin)).filter(mentions(query)),
      ),
    );
  }
  const { lines, hasAllCookies } = await tab.host('readStorage', {
    session: main.session.id,
    world: (await main.world()).uniqueId,
  });
  const view = paged(lines.filter(mentions(query)));
  const gap = hasAllCookies ? [] : ['HttpOnly cookies are left out: this browser does not give them.'];
  return { ...view, remarks: [...(view.remarks ?? []), ...gap] };
}
