import { resolveNode } from '../../cdp/frame-tree.ts';
import type { NodeAddress } from '../../core/action.ts';
import type { BotEvidence } from '../../core/bot-evidence.ts';
import type { View } from '../../core/call.ts';
import { type Failure, failure, isFailure, messageOf } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import type { BotCheck } from '../../core/reply.ts';
import type { RequestOf } from '../../core/requests.ts';
import { parseTarget } from '../../core/target.ts';
import { detectBotChecks } from '../../policy/bot-check.ts';
import type { Locator } from '../candidates.ts';
import { locateTarget } from '../locate.ts';
import type { PageTools } from '../page-tools.ts';
import type { Perceiver } from '../perceiver.ts';
import { askFrames } from '../snapshot/each-frame.ts';
import { find } from './find.ts';
import { type LoggedTab, readLog } from './logs.ts';
import { pageOf } from './paging.ts';
import { readMatches, readOutline, readText, sectionsAbout } from './read.ts';
import { paneRemarks, screenshot } from './screenshot.ts';
import { readTables } from './table.ts';

/** What a query needs of a tab. */
export interface QueriedTab extends Locator, LoggedTab {
  perceiver: Perceiver;
  tools: PageTools;
  /** The text of each page of the PDF that it shows. */
  pdfPages(signal: AbortSignal): Promise<string[]>;
}

/** A step shares the reply with the other steps of its batch. */
type Limited = { tokens?: number };

const NO_MENTION =
  'Nothing on the page mentions that. Try other words. What a long list or an editor has not drawn is not searched.';
const NO_PDF_TEXT = failure(
  'unsupported',
  `The PDF's text cannot be had: it is damaged, locked, over ${LIMITS.pdfBytes / 1e6} MB, or was loaded before Reins came to the tab. Try screenshot.`,
);
const ONLY_PICTURES = failure('unsupported', 'The PDF has no text, only pictures, as a scan does. Use screenshot.');

/** Looking at an element needs no promise that its name is unchanged. */
async function elementOf(tab: QueriedTab, target: string | undefined): Promise<NodeAddress | Failure | undefined> {
  return target ? locateTarget(tab, target, { has: () => true }) : undefined;
}

async function read(
  tab: QueriedTab,
  { target, query, what = 'text', from, tokens }: RequestOf<'read'> & Limited,
  signal: AbortSignal,
): Promise<View> {
  const { main } = tab.tree;
  if (what === 'console' || what === 'network' || what === 'storage')
    return readLog(tab, what, { query, from, tokens });
  const paged = (text: string) => (text || !query ? pageOf(text, from, tokens) : { remarks: [NO_MENTION] });
  if (what === 'table') {
    const tables = await readTables(tab, target, query);
    if (isFailure(tables)) return { failure: tables };
    const view = paged(tables.text);
    return withGaps(tab, { ...view, remarks: [...(view.remarks ?? []), ...tables.remarks] });
  }
  const tool = target && /^\s*(\[?e\d|tool\b)/.test(target) && tab.tools.named(target);
  if (tool) return paged(`${tool.description}\nInput: ${JSON.stringify(tool.inputSchema ?? {})}`);
  const element = await elementOf(tab, target);
  const lookup = isFailure(element) && element.code === 'ambiguous' && what === 'text' && parseTarget(target ?? '');
  if (lookup && 'selector' in lookup) return withGaps(tab, paged(await readMatches(tab, lookup.selector, query)));
  if (isFailure(element)) return { failure: element };
  const scope = element ? resolveNode(tab, element) : { frame: main, node: null };
  const isPdf = await main.call('isPdf');
  if (what === 'outline' && !isPdf) return withGaps(tab, await readOutline(tab, tab.perceiver, scope, { query, from }));
  const text = await (isPdf ? pdfText(tab, query, signal) : readText(tab, scope, query));
  if (isFailure(text)) return { failure: text };
  return isPdf ? paged(text) : withGaps(tab, paged(text));
}

/** Adds what a search could not reach, so that a miss is not taken for proof. */
function withGaps({ logs, tree }: QueriedTab, view: View): View {
  if (view.lines?.length) return { ...view, isPartial: logs.isDocumentArriving };
  const gaps = [
    ...(tree.all.some(({ isSilent }) => isSilent) ? ['A frame does not answer, and was left out.'] : []),
    ...(logs.embedsPdf ? ['The PDF that the page embeds was left out: take a screenshot, or open its address.'] : []),
  ];
  const isPartial = logs.isDocumentArriving || logs.isContentArriving;
  return { ...view, remarks: [...(view.remarks ?? []), ...gaps], isPartial };
}

async function pdfText(tab: QueriedTab, query: string | undefined, signal: AbortSignal): Promise<string | Failure> {
  const pages = await tab.pdfPages(signal).catch((error) => ({ ...NO_PDF_TEXT, evidence: messageOf(error) }));
  if (isFailure(pages)) return pages;
  if (!pages.some((page) => page.trim())) return ONLY_PICTURES;
  const blocks = pages.flatMap((page, index) => [
    { text: `## Page ${index + 1}`, heading: 2 },
    ...page.split('\n').map((text) => ({ text })),
  ]);
  return (query ? sectionsAbout(blocks, query) : blocks).map((block) => block.text).join('\n');
}

async function search(tab: QueriedTab, request: RequestOf<'find'> & Limited, signal: AbortSignal): Promise<View> {
  const { role, query = '', tokens = LIMITS.findTokens } = request;
  const tools = role && role !== 'tool' ? [] : tab.tools.search(query, role ? tokens : tokens / 4);
  if (!(await tab.tree.main.call('isPdf'))) {
    const view = await find(tab, tab.perceiver, { ...request, tokens: tools.length > 0 ? tokens * 0.75 : tokens });
    const { lines = [] } = view;
    return withGaps(
      tab,
      tools.length > 0 ? { lines: [...lines, ...tools], remarks: lines.length > 0 ? view.remarks : [] } : view,
    );
  }
  const text = request.query?.trim() ? await pdfText(tab, request.query.replace(/^"(.*)"$/, '$1'), signal) : '';
  if (isFailure(text)) return { failure: text };
  if (!text) return { remarks: ['No match in the text of this PDF. It has no controls; read gives all of it.'] };
  const { lines, remarks } = pageOf(text, 0, request.tokens ?? LIMITS.findTokens);
  return { lines, remarks: remarks?.length ? ['The PDF has more matches: read with this query gives all.'] : [] };
}

async function picture(tab: QueriedTab, { target, full, marks }: RequestOf<'screenshot'>): Promise<View> {
  const element = await elementOf(tab, target);
  if (isFailure(element)) return { failure: element };
  const refs = marks ? tab.perceiver.shown.flatMap((ref) => tab.refs.get(ref) ?? []) : [];
  const { data, area, viewport } = await screenshot(tab, { element, full, marks: refs });
  const top = Math.round(viewport.scrollY + area.y);
  const isPart = full && !element && area.height < viewport.pageHeight;
  const part = `This is ${top} to ${Math.round(top + area.height)} of the page's ${viewport.pageHeight} px`;
  const remarks = isPart ? [`${part}; scroll and ask again for more.`] : await paneRemarks(tab, { element, full });
  return { remarks, image: { data, mimeType: 'image/jpeg' } };
}

async function extract(tab: QueriedTab, { target }: RequestOf<'extract'>): Promise<View> {
  const lookup = parseTarget(target);
  if (isFailure(lookup)) return { failure: lookup };
  if (lookup.by === 'ref') {
    const element = await elementOf(tab, target);
    if (!element || isFailure(element)) return { failure: element ?? failure('unknown-ref', 'There is no such ref.') };
    const sample = [await readText(tab, resolveNode(tab, element), undefined)];
    return { data: { extraction: { query: target, result_count: 1, sample } } };
  }
  const children = (parent: string) => tab.tree.all.filter((frame) => frame.parent?.id === parent).map(({ id }) => id);
  const answers = await askFrames(tab, async (frame) => ({
    found: await frame.call('extract', lookup),
    frames: children(frame.id),
  }));
  const found = answers.flatMap(({ answer }) => ('sample' in answer.found ? answer.found : []));
  if (found.length === 0) return { failure: failure('bad-arguments', 'That is no valid CSS selector.') };
  const count = found.reduce((sum, { result_count }) => sum + result_count, 0);
  return {
    data: { extraction: { query: target, result_count: count, sample: found.flatMap(({ sample }) => sample) } },
  };
}

export function botChecksOf({ tree, logs }: QueriedTab, evidence: BotEvidence): BotCheck[] {
  return detectBotChecks(evidence, {
    status: logs.document?.status ?? 0,
    frameUrls: tree.all.filter(({ parent }) => parent).map(({ url }) => url),
  });
}

/** The requests that only look. */
export const QUERIES = {
  find: search,
  read,
  screenshot: picture,
  extract,
  snapshot: async ({ tree }: QueriedTab) => ({ data: { html: await tree.main.call('markup') } }),
  botcheck: async (tab: QueriedTab) => ({
    data: { botChecks: botChecksOf(tab, await tab.tree.main.call('botEvidence')) },
  }),
};
