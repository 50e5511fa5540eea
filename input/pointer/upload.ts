import { filter, firstValueFrom, Subject, takeUntil } from 'rxjs';
import type { CdpEventOf } from '../../cdp/connection.ts';
import { resolveNode } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Dispatched, GONE, type Plan } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { within } from '../../core/clock.ts';
import { type Failure, failure, isFailure, notApplied } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import { cut } from '../../core/text.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { sendInput } from '../operation.ts';
import { clickOn } from './pointer.ts';

type Chooser = CdpEventOf<'Page.fileChooserOpened'>;

const NO_CHOOSER = failure(
  'wrong-kind',
  'The element was clicked, but opened no file chooser. Upload to the file input or to the button that opens it.',
);
const UNREADABLE = failure(
  'unsupported',
  "The page got an empty file: the browser cannot read this machine's files, as in a container or behind a tunnel.",
);
const CHECK = 'Check its type and size against what the page takes.';

const theFiles = ({ files = [] }: Plan) => (files.length === 1 ? 'the file' : 'the files');

async function giveFiles(
  { operation }: InputContext,
  { plan }: GatedAction,
  frame: PageFrame,
  input: { objectId?: string; backendNodeId?: number },
): Promise<Dispatched> {
  const files = (plan.files ?? []).map(({ path }) => path);
  await sendInput({ session: frame.session, operation }, 'DOM.setFileInputFiles', { ...input, files });
  return { notes: [], upload: { frame: frame.id, doc: frame.doc, node: 0 } };
}

/** Gives files to an input without touching it. */
export async function setFiles(context: InputContext, gated: GatedAction): Promise<Dispatched> {
  const { frame, node } = resolveNode(context, gated.plan.element);
  const { objectId } = await frame.callWithNodes('element', [{ value: node }]);
  await frame.callWithNodes('watchUpload', [{ objectId }]);
  return giveFiles(context, gated, frame, { objectId });
}

/** Clicks what opens a file chooser, and answers the chooser. */
export async function uploadViaChooser(context: InputContext, gated: GatedAction): Promise<Sent> {
  const over$ = new Subject<void>();
  const opened$ = context.events$.pipe(
    filter((event): event is Chooser => event.method === 'Page.fileChooserOpened'),
    takeUntil(over$),
  );
  const opening = firstValueFrom(opened$, { defaultValue: undefined });
  try {
    const clicked = await clickOn(context, gated);
    if (isFailure(clicked)) return clicked;
    const chooser = await within(context.clock, WAITS.target, opening);
    if (!chooser) return NO_CHOOSER;
    const { mode, frameId, backendNodeId } = chooser.params;
    if (mode === 'selectSingle' && (gated.plan.files?.length ?? 0) > 1)
      return failure('bad-file', 'This chooser takes one file.');
    const frame = context.tree.get(frameId);
    if (!frame || backendNodeId === undefined) return GONE;
    await frame.adopt('watchUpload', [backendNodeId]);
    return await giveFiles(context, gated, frame, { backendNodeId });
  } finally {
    over$.next();
  }
}

/**
 * Reads back what the page made of the files. Many a page empties the input after taking them, so an empty one is a
 * refusal only where nothing else came of it.
 */
export async function verifyUpload(context: InputContext, plan: Plan, { upload }: Dispatched): Promise<Failure | Note> {
  const files = theFiles(plan);
  const outcome = upload && (await context.tree.frameOf(upload)?.call('uploadOutcome'));
  const writes = context.writes();
  const failed = writes.find(({ failure }) => failure);
  if (failed) return notApplied(`The page took ${files}, and its request then failed.`, failed.failure);
  if (!outcome) return { text: `Attached ${files}.` };
  const { isKept, isShown, sizes, complaint, takesOnly } = outcome;
  if (sizes.some((size, at) => size === 0 && plan.files?.[at]?.bytes)) return UNREADABLE;
  if (takesOnly && writes.length === 0)
    return notApplied(`The input does not take that kind of file. ${CHECK}`, `it takes: ${cut(takesOnly, 200)}`);
  if (complaint) return notApplied(`The page complained of ${files}. ${CHECK}`, cut(complaint, 300));
  if (isKept) return { text: `Attached ${files}.` };
  if (isShown || writes.length > 0) return { text: `The page took ${files}.` };
  return notApplied(`The page dropped ${files}, and showed and sent nothing. ${CHECK}`);
}
