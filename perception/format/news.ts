import type { PageFrame } from '../../cdp/page-frame.ts';
import type { Note } from '../../core/call.ts';
import type { Write } from '../../core/page-request.ts';
import type { Problem } from '../../core/reply.ts';
import { cut } from '../../core/text.ts';
import { originOf } from '../../core/url.ts';
import { escapeText } from '../../policy/fence.ts';
import { type Notice, problemOf } from '../../streams/notices.ts';
import { NO_NOTICES, printNotices, withNotice, withPlaces } from '../notices.ts';
import type { QueriedTab } from '../queries/queries.ts';
import { FRAME_PATIENCE, type Snapshot } from '../snapshot/snapshot.ts';
import { printControl } from './print.ts';
import { printWrites } from './receipts.ts';

/** What the `!` lines need of a tab. */
export interface NewsTab extends QueriedTab {
  work: { round: number; frame?: PageFrame };
  takeDownloads(): Notice[];
  receipts: { readAnswers(): Promise<void>; take(): Write[] };
}

/** The `!` lines of a reply, and the same for programs. */
interface News {
  lines: string[];
  problems: Problem[];
}

type Messages = Pick<Snapshot, 'transientText' | 'invalid'>;

const LEFT_UNANSWERED =
  'A request of an earlier step had no answer yet when its page was left. Check what came of it before you repeat it.';

/** The toasts that have gone, and the browser's validation messages. */
export function printMessages(
  { perceiver }: NewsTab,
  { transientText, invalid }: Messages,
  lead = 'came and went',
): News {
  const gone = transientText.slice(-3);
  const complaints = invalid.slice(0, 5).map(({ control, message, ...line }) => {
    const bare = { ...control, value: undefined, states: [], note: undefined };
    return `! ${printControl(bare, perceiver.refFor(control, line), 'short')}: ${escapeText(cut(message, 200))}`;
  });
  return {
    lines: [...gone.map((text) => `! ${lead}: ${escapeText(cut(text, 200))}`), ...complaints],
    problems: invalid.map(({ control, message }) => ({
      kind: 'invalid',
      text: cut(`${control.name}: ${message}`, 200),
    })),
  };
}

/** The messages of the page and of the frame last acted in, with no capture: what else has changed stays owed. */
export async function takeMessages({ tree, clock, work }: NewsTab, isLeaving: boolean): Promise<Messages> {
  const ask = async (owner: PageFrame) => {
    const { doc } = owner;
    const { transientText, invalid } = await owner.call('takeMessages', isLeaving);
    return { transientText, invalid: invalid.map((each) => ({ ...each, owner, doc })) };
  };
  const children = (work.frame?.lineage ?? []).filter((frame) => frame.parent && tree.get(frame.id) === frame);
  const answers = await Promise.all([
    ask(tree.main),
    ...children.map((frame) => frame.unlessSilent(clock, FRAME_PATIENCE, () => ask(frame)).catch(() => undefined)),
  ]);
  return {
    transientText: answers.flatMap((answer) => answer?.transientText ?? []),
    invalid: answers.flatMap((answer) => answer?.invalid ?? []),
  };
}

/** Waits a moment for what the `!` lines say beyond the bare event: a server's error, and an exception's place. */
export async function awaitNews({ receipts, logs, perceiver }: NewsTab): Promise<void> {
  await Promise.all([receipts.readAnswers(), perceiver.notices.texts.exception && logs.console.catchUp('places')]);
}

/** What has happened beside the page's content since the caller was last told. */
export function takeNotices(tab: NewsTab): News & { pending: Problem[]; writes: Write[] } {
  const origin = originOf(tab.tree.main.url);
  const untold = withPlaces(tab.perceiver.takeNotices(), (text) => tab.logs.console.placeOf(text, origin));
  const writes = tab.receipts.take();
  return {
    lines: [
      ...printWrites(writes, origin),
      ...[untold, tab.takeDownloads().reduce(withNotice, NO_NOTICES)].flatMap(printNotices),
    ],
    writes,
    problems: untold.problems.map(({ problem }) => problem),
    pending: tab.logs.takePendingWrites(tab.work.round).map(problemOf),
  };
}

/** What a batch would never learn of the page that its `goto` is about to leave. */
export async function partingNews(tab: NewsTab, hasActed: boolean, signal: AbortSignal): Promise<Note[]> {
  const said = hasActed && !tab.tree.main.unreachable && (await takeMessages(tab, true).catch(() => undefined));
  await awaitNews(tab);
  signal.throwIfAborted();
  const { pending, writes, ...notices } = takeNotices(tab);
  const all = said ? [printMessages(tab, said, 'before the goto'), notices] : [notices];
  const shown = all.flatMap(({ lines }) => lines).join('\n');
  return [
    ...(shown ? [{ shown, writes, problems: all.flatMap(({ problems }) => problems) }] : []),
    ...(hasActed && pending.length > 0 ? [{ text: LEFT_UNANSWERED, problems: pending }] : []),
  ];
}
