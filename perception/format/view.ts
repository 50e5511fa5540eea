import { codeOf, isInput, isUnresponsive, type LookInput, type View } from '../../core/call.ts';
import type { OpenDialog } from '../../core/facts.ts';
import { type Failure, type FailureCode, failure } from '../../core/failure.ts';
import { BLOCKED, loadFailure, MAYBE_RECEIVED, NO_ANSWER, NOT_LEFT } from '../../core/load-failures.ts';
import type { Overrides } from '../../core/overrides.ts';
import type { BotCheck } from '../../core/reply.ts';
import { cut } from '../../core/text.ts';
import { estimateTokens } from '../../core/tokens.ts';
import { escapeText, quote } from '../../policy/fence.ts';
import { mayHaveArrived } from '../../streams/requests.ts';
import { printNotices } from '../notices.ts';
import { botChecksOf, QUERIES } from '../queries/queries.ts';
import { awaitNews, type NewsTab, printMessages, takeMessages, takeNotices } from './news.ts';
import { stepsRan } from './reply.ts';

/** What a look needs of a tab. */
export interface ViewedTab extends NewsTab {
  /** The agent's last piece of work: its number, and the frames that it loaded. */
  work: NewsTab['work'] & { loaded?: Set<string> };
  isUnfinished(): boolean;
  /** The tokens of an outline. */
  budget: number;
  /** The address of the page that the caller was last shown. */
  knownUrl: string;
  mayLoad(url: string): boolean;
  dialogElsewhere(): Failure | undefined;
  gate: { holdsPage: boolean };
  /** A browser that is Reins' own denies what another would ask its owner. */
  kernel: { link: { owned: boolean } };
  standing: { overrides: Overrides };
  /** What the caller was last told of the page's overflow. */
  knownOverflow: string | undefined;
}

/** After these the page is as it was, or is only Chrome's page of errors. */
const NOTHING_TO_SEE = new Set<FailureCode | undefined>(['unreachable', 'blocked-origin', 'bad-url']);

const PAGE_IS_HELD = failure(
  'unresponsive',
  'The page cannot be read while its request waits for the human. Wait with ask.',
);

const IS_PDF = 'This is a PDF: read gives its text.';

const MAY_BE_ASKING =
  "Chrome may be asking the browser's owner whether this page may reach their computer or network. Ask the human.";

const endsInQuery = (result: LookInput['result']) => result?.status === 'ok' && result.endsInQuery === true;

const botRemark = ({ vendor }: BotCheck) =>
  `A bot check (${vendor}) is on the page. Do not try to solve it: ask {mode: "takeover"} lets the human.`;

function dialogView({ type, message, offered, isHumans }: OpenDialog): View {
  if (type === 'beforeunload' && !isHumans)
    return {
      remarks: ['A leave-page dialog is open: leaving may lose unsaved changes. accept leaves, dismiss stays.'],
    };
  return {
    lines: [`${type} dialog: ${quote(cut(message, 1_000))}${offered ? ` = ${quote(cut(offered, 200))}` : ''}`],
    remarks: [
      isHumans
        ? "The dialog is the human's to answer."
        : `${type === 'alert' ? 'An' : 'A'} ${type} is open: answer it with accept or dismiss.`,
    ],
  };
}

/** Nothing can be read from a page behind a dialog, so the earlier steps' changes stay owed. Its address is known. */
function stoppedBatchView(tab: ViewedTab, { call, result }: LookInput, dialog: OpenDialog): View {
  const { lines = [], remarks = [] } = dialogView(dialog);
  const count = call?.request.tool === 'act' && result?.status === 'ok' ? call.request.actions.length : 0;
  const owed = count > 1 ? [`${stepsRan(count)}. Their changes are told once the dialog is answered.`] : [];
  return {
    lines: [...[newAddress(tab) ?? []].flat(), ...lines],
    remarks: [...owed, ...remarks],
    data: { hasDialog: true },
  };
}

/** The tab's address, if the caller has not been told it and did not give it as `asked`. */
export function newAddress(tab: ViewedTab, asked?: string): string | undefined {
  const { url } = tab.tree.main;
  const isKnown = url === tab.knownUrl || url === asked;
  tab.knownUrl = url;
  return isKnown ? undefined : `${tab.id} ${escapeText(cut(url, 200))}`;
}

/** Chrome's own page of errors is no content. It fails a navigate, but a click that led there did its part. */
function errorPageView({ id, tree, logs }: ViewedTab, call: LookInput['call']): View {
  const lines = [`${id} ${escapeText(cut(tree.main.url, 200))}`];
  const cause = logs.document && loadFailure(logs.document.error, mayHaveArrived(logs.document));
  if (cause && call?.request.tool === 'navigate' && call.request.url) return { lines, failure: cause };
  return { lines, remarks: [cause?.advice ?? 'The page has no content to show.'] };
}

/** Whoever has set a size is checking the layout, which the outline does not show. */
async function overflowOf({ standing: { overrides }, tree }: ViewedTab): Promise<string | undefined> {
  const found = (overrides.viewport ?? overrides.device) && (await tree.main.call('overflow'));
  if (!found) return undefined;
  return `! the page overflows sideways, to ${found.width} px${found.by.length > 0 ? `: ${escapeText(found.by.join(', '))}` : ''}`;
}

/** The outline or the delta, with what came and went. */
async function observe(tab: ViewedTab, { call, result }: LookInput, signal: AbortSignal): Promise<View> {
  const { perceiver } = tab;
  if (tab.tree.main.unreachable) return errorPageView(tab, call);
  const [snapshot, overflow] = await Promise.all([perceiver.snapshot(), overflowOf(tab)]);
  // An abandoned look must not count as seen.
  signal.throwIfAborted();
  const { lines: extras, problems } = printMessages(tab, snapshot);
  const request = call?.request;
  const navigated = request?.tool === 'navigate' && !request.close;
  const endsInGoto = request?.tool === 'act' && request.actions.at(-1)?.do === 'goto';
  tab.knownUrl = tab.tree.main.url;
  const { lines, changes, elements } = perceiver.render(snapshot, {
    full: (navigated || endsInGoto) && result?.status === 'ok',
    afresh: navigated && request.url === undefined,

    spent:
      estimateTokens(printNotices(perceiver.notices).join('\n')) + estimateTokens(extras.join('\n')) + tab.tools.tokens,
  });
  const tools = tab.tools.report(snapshot.frames)[elements === undefined ? 'changed' : 'whole'];
  const botChecks = snapshot.bot ? botChecksOf(tab, snapshot.bot) : [];
  const overflows = overflow && (elements !== undefined || overflow !== tab.knownOverflow) ? [overflow] : [];
  tab.knownOverflow = overflow;
  const remarks = [...(snapshot.pdf ? [IS_PDF] : []), ...botChecks.slice(0, 1).map(botRemark)];
  const outline = elements === undefined ? undefined : { frames: snapshot.frames.length, elements };
  return {
    lines: snapshot.pdf ? lines.slice(0, 1) : [...lines, ...tools, ...extras, ...overflows],
    remarks,
    changes,
    title: snapshot.title,
    data: { outline, problems, ...(botChecks.length > 0 && { botChecks }) },
  };
}

/** What stays of the outline or delta beside the result of a batch's last step. */
async function glance(tab: ViewedTab, { notes = [] }: LookInput): Promise<View> {
  const [messages, evidence] = await Promise.all([takeMessages(tab, false), tab.tree.main.call('botEvidence')]);
  // With no capture, the page cannot tell that a text has only moved to where the query found it.
  const transientText = messages.transientText.filter((text) => !notes.some(({ shown }) => shown?.includes(text)));
  const { lines, problems } = printMessages(tab, { ...messages, transientText });
  const botChecks = botChecksOf(tab, evidence);
  const remarks = botChecks.slice(0, 1).map(botRemark);
  return { lines, remarks, data: { problems, ...(botChecks.length > 0 && { botChecks }) } };
}

/** A page that was not to load, and had no request to hold, is on its way out. */
const isBarred = (tab: ViewedTab) => tab.tree.main.url.startsWith('http') && !tab.mayLoad(tab.tree.main.url);

/** Why the tab has no page for a batch to go on with. */
export function checkArrival(tab: ViewedTab): Failure | undefined {
  if (isBarred(tab)) return BLOCKED;
  const { document } = tab.logs;
  return tab.tree.main.unreachable && document ? loadFailure(document.error, mayHaveArrived(document)) : undefined;
}

/** A `navigate` was cut short by a dialog, or the page asks before it is left. */
function isKeptFromLeaving({ work, tree }: ViewedTab, { call, result, dialog }: LookInput): boolean {
  if (call?.request.tool !== 'navigate' || !isInput(call.request) || call.result) return false;
  return !result || (result.status === 'ok' && dialog?.type === 'beforeunload' && !work.loaded?.has(tree.main.id));
}

async function viewOf(tab: ViewedTab, input: LookInput, signal: AbortSignal): Promise<View> {
  const { call, result, dialog } = input;
  const request = call && !call.result && call.request.tool in QUERIES ? call.request : undefined;
  const isLog = request?.tool === 'read' && (request.what === 'console' || request.what === 'network');
  if (tab.gate.holdsPage) return { failure: request && !isLog ? PAGE_IS_HELD : undefined };
  // A page that sends synchronously answers nothing while its request waits.
  if (result?.status === 'handoff' && result.handoff.request) return {};
  if (dialog && isKeptFromLeaving(tab, input))
    return { ...dialogView(dialog), failure: NOT_LEFT, data: { awaitsLeave: dialog.type === 'beforeunload' } };
  if (dialog && result?.status === 'failed' && result.failure === NOT_LEFT)
    return { ...dialogView(dialog), data: { awaitsLeave: dialog.type === 'beforeunload' } };
  if (dialog && call?.request.tool === 'act') return stoppedBatchView(tab, input, dialog);
  if (dialog && !isLog)
    return { ...dialogView(dialog), failure: request && failure('dialog-open', 'A dialog blocks the page.') };
  // With no dialog here, the one in the way is another tab's.
  if (codeOf(result) === 'dialog-open' && tab.dialogElsewhere()) return {};
  if (isUnresponsive(result)) return {};
  if (isBarred(tab)) return codeOf(result) === BLOCKED.code ? {} : { failure: BLOCKED };
  if (request) return QUERIES[request.tool as keyof typeof QUERIES](tab, request as never, signal);
  if (NOTHING_TO_SEE.has(codeOf(result))) return {};
  return endsInQuery(result) && !tab.tree.main.unreachable ? glance(tab, input) : observe(tab, input, signal);
}

/** What a tab shows at the end of a call. */
export async function look(tab: ViewedTab, input: LookInput, signal: AbortSignal): Promise<View> {
  const { call, result, dialog } = input;
  const unfinished = tab.isUnfinished();
  // Nobody reads the reply to a cancelled call, so it must not use up any news.
  if (codeOf(result) === 'cancelled') return {};
  const [seen] = await Promise.all([viewOf(tab, input, signal), awaitNews(tab)]);
  const { lines: shown = [], remarks: said = [], ...view } = seen;
  signal.throwIfAborted();
  const notices = takeNotices(tab);
  // What still loads around a PDF is Chrome's viewer, and what was given up on has been stopped.
  const gaveUp = result?.status === 'failed' && result.failure === NO_ANSWER;
  const isOver = gaveUp || result?.status === 'handoff' || isUnresponsive(result) || said.includes(IS_PDF);
  const stillLoading = (input.stillLoading || unfinished || view.isPartial) && !isOver;
  const form = gaveUp && tab.logs.document && mayHaveArrived(tab.logs.document) ? tab.logs.document : undefined;
  const problems = [...notices.problems, ...(view.data?.problems ?? []), ...notices.pending];
  const lines = [...shown, ...(codeOf(result) === 'unreachable' ? [] : notices.lines)];
  const acted = (call?.request.tool === 'act' || call?.request.tool === 'ask') && !endsInQuery(result);
  const unchanged = acted && lines.length === 0 && said.length === 0 && result?.status === 'ok';
  const mayBeAsking = stillLoading && !tab.kernel.link.owned && tab.logs.awaitsLocalNetwork(tab.tree.main.url);
  const remarks = [
    ...said,
    ...(mayBeAsking ? [MAY_BE_ASKING] : []),
    ...(form ? [MAYBE_RECEIVED] : []),
    ...(stillLoading && !dialog ? ['still loading'] : unchanged ? ['no change'] : []),
  ];
  const data = (view.data || problems.length > 0 || notices.writes.length > 0) && {
    ...view.data,
    ...(notices.writes.length > 0 && { writes: notices.writes }),
    problems: problems.length > 0 ? problems : undefined,
  };
  return { ...view, lines, remarks, data: data || undefined, tab: tab.id, url: tab.tree.main.url };
}
