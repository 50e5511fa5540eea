import { filter, firstValueFrom, Subject, takeUntil } from 'rxjs';
import type { CdpEventOf } from '../../cdp/connection.ts';
import { resolveNode } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Dispatched, GONE, type Plan } from '../../core/action.ts';
import type { Note } from '../../core/call.ts';
import { within } from '../../core/clock.ts';
import { type Failure, failure, isFailure, notApplied } from '../../core/failure.ts';
import type { Upload } from '../../core/gate.ts';
import { WAITS } from '../../core/limits.ts';
import { cut } from '../../core/text.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { type Sender, sendInput, unending } from '../operation.ts';
import { clickOn } from './pointer.ts';

type Chooser = CdpEventOf<'Page.fileChooserOpened'>;

const NO_CHOOSER = failure(
  'wrong-kind',
  'The element was clicked, but opened no file chooser and took no drop. Upload to the file input, its button or its drop zone.',
);
const UNREADABLE = failure(
  'unsupported',
  "The page got an empty file: the browser cannot read this machine's files, as in a container or behind a tunnel.",
);
const CHECK = 'Check its type and size against what the page takes.';

const PICKER_API = failure(
  'unsupported',
  "The page asks for files with showOpenFilePicker or its like, which only a person can answer. Upload to the page's " +
    'drop zone or file input if it has one, or use ask {mode: "takeover"}.',
);
const COPY_OPERATION = 1;

const isFolder = ({ holds }: Upload) => holds !== undefined;
const pathsOf = ({ files = [] }: Plan) => files.map(({ path }) => path);
const theFiles = ({ files = [] }: Plan) =>
  files.length !== 1 ? 'the files' : files.every(isFolder) ? 'the folder' : 'the file';
const givenTo = (frame: PageFrame): Dispatched => ({ notes: [], upload: frame.addressOf(0) });

/** Chrome gives an input whatever it is told to, so what a chooser would not allow is refused here. */
function misfit(kind: unknown, files: Upload[] = []): Failure | undefined {
  const refuse = (advice: string) => failure('bad-file', advice);
  if (kind === 'folder')
    return files.length === 1 && files.every(isFolder)
      ? undefined
      : refuse('This input takes one folder. Give its path.');
  if (files.some(isFolder)) return refuse('This input takes no folder. Name each file to upload.');
  return kind === 'one' && files.length > 1 ? refuse('This chooser takes one file.') : undefined;
}

async function giveFiles(
  { operation, session }: InputContext,
  { plan }: GatedAction,
  frame: PageFrame,
  { kind, ...input }: { kind: unknown; objectId?: string; backendNodeId?: number },
): Promise<Sent> {
  const refusal = misfit(kind, plan.files);
  if (refusal) return refusal;
  const given = givenTo(frame);
  // Chrome lists no folder for a tab in the background.
  if (kind === 'folder') await session.send('Page.bringToFront');
  await sendInput({ session: frame.session, operation }, 'DOM.setFileInputFiles', { ...input, files: pathsOf(plan) });
  if (kind === 'folder') await operation.race(frame.call('folderListed'));
  return given;
}

/** Gives files to an input without touching it. */
export async function setFiles(context: InputContext, gated: GatedAction): Promise<Sent> {
  const { frame, node } = resolveNode(context, gated.plan.element);
  const { objectId } = await frame.callWithNodes('element', [{ value: node }]);
  const { value: kind } = await frame.callWithNodes('watchUpload', [{ objectId }]);
  return giveFiles(context, gated, frame, { kind, objectId });
}

/** Drags the files in from outside the window, and drops them if the element agrees to take them. */
async function dropFiles(context: InputContext, { plan, aimed }: GatedAction): Promise<Sent> {
  const { element } = plan;
  const frame = element && context.tree.frameOf(element);
  if (!element || !frame || !aimed || context.operation.signal.aborted) return NO_CHOOSER;
  if (!(await frame.call('armFileDrop', element.node, aimed.local))) return NO_CHOOSER;
  const data = { items: [], files: pathsOf(plan), dragOperationsMask: COPY_OPERATION };
  const send = (type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel', sender: Sender = context) =>
    sendInput(sender, 'Input.dispatchDragEvent', { type, ...aimed.point, data });
  const given = givenTo(frame);
  let isDropped = false;
  try {
    await send('dragEnter');
    await frame.call('nextFrame');
    // The first move may only enter what the page has laid over the zone.
    for (let moves = 0; moves < 2; moves++) await send('dragOver');
    if (!(await frame.call('takesFileDrop'))) return NO_CHOOSER;
    await send('drop');
    isDropped = true;
    return (await context.operation.race(frame.call('fileDropped'))) === false ? NO_CHOOSER : given;
  } finally {
    if (!isDropped) await send('dragCancel', unending(context.session)).catch(() => {});
    frame.tell('disarmFileDrop');
  }
}

/** Clicks what opens a file chooser, and answers the chooser. What opens none may be a drop zone. */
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
    if (!chooser) return await dropFiles(context, gated);
    const { frameId, backendNodeId } = chooser.params;
    // Chrome tells of such a picker and cancels it, and CDP has no way to give it files.
    if (backendNodeId === undefined) return PICKER_API;
    const frame = context.tree.get(frameId);
    const kind = await frame?.adopt('watchUpload', [backendNodeId]);
    return frame && kind ? await giveFiles(context, gated, frame, { kind, backendNodeId }) : GONE;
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
  const given = plan.files ?? [];
  if (!given.some(isFolder) && sizes.some((size, at) => size === 0 && given[at]?.bytes)) return UNREADABLE;
  if (takesOnly && writes.length === 0)
    return notApplied(`The input does not take that kind of file. ${CHECK}`, `it takes: ${cut(takesOnly, 200)}`);
  if (complaint) return notApplied(`The page complained of ${files}. ${CHECK}`, cut(complaint, 300));
  if (isKept) return { text: `Attached ${files}.` };
  if (isShown || writes.length > 0) return { text: `The page took ${files}.` };
  return notApplied(`The page dropped ${files}, and showed and sent nothing. ${CHECK}`);
}
