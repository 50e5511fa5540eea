import { resolveNode } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Dispatched, isSecret, type Text, type Typed } from '../../core/action.ts';
import { type Failure, isFailure, notApplied, ReinsError } from '../../core/failure.ts';
import type { Entry, KeyedField, ReadBack } from '../../core/page-api.ts';
import { cut } from '../../core/text.ts';
import type { GatedAction, InputContext, Sent } from '../context.ts';
import { sendInput } from '../operation.ts';
import { clickOn, NOT_DELIVERED, NOTHING_MORE } from '../pointer/pointer.ts';
import { endInsertion, forEntry, pressKey, typeText } from './keyboard.ts';

const LONGEST_SPLIT = 40;
const NO_FOCUS = notApplied('The field did not take the focus, so nothing was typed. See what the click opened.');
const CUT_SHORT = notApplied(
  'The field went away or lost the focus before all of the text was typed. Look at the page.',
);

const NOT_AS_GIVEN = notApplied(
  'The editor does not hold the text as given. It may be read-only, or have changed the text.',
);
const UNREAD: Dispatched = {
  notes: [{ text: 'The keys were sent to the terminal. Nothing was cleared or read back.' }],
};

/** A step's text, with the line breaks that its field takes. */
export function textOf(typed: Typed, entry: Entry | undefined): Text {
  return 'text' in typed ? forEntry(typed.text, entry) : { handle: typed.handle, entry };
}

export function notKept({ value }: Pick<ReadBack, 'value'>): Failure {
  const evidence = value === undefined ? undefined : `the field holds: ${cut(value, 300) || '(nothing)'}`;
  return notApplied('The field did not keep the text as given. Check its format or its length.', evidence);
}

type Focused = KeyedField & { frame: PageFrame };

export async function selectAll(
  context: InputContext,
  { inspection, plan }: GatedAction,
  { frame, node }: Focused,
): Promise<void> {
  await pressKey(context, 'a', [inspection.mac ? 'Meta' : 'Control']);
  // An editor learns of a selection a moment later.
  if (plan.entry === 'editor') await Promise.all([frame.call('selectContext', node), frame.call('nextFrame')]);
}

/** Puts the text in the place of the selection. */
export async function enter(
  context: InputContext,
  { plan }: GatedAction,
  { frame, node, split, windowed, phone }: Focused,
  text: Text,
): Promise<void> {
  context.operation.signal.throwIfAborted();
  if (typeof text !== 'string') {
    if (await context.unseen.call(frame, 'typeSecret', node, text)) return;
    throw new ReinsError(CUT_SHORT.code, CUT_SHORT.advice);
  }
  if (text === '') return void (await pressKey(context, 'Delete'));
  if (split && text.length <= LONGEST_SPLIT) {
    // A page may pass the focus on only as it renders.
    for (const character of text) await typeText(context, character).then(() => frame.call('nextFrame'));
    return;
  }
  // The plus key may open a list of countries. A whole number, as autofill gives it, picks its country.
  const isWhole = plan.entry === 'editor' || (phone && /^\+\d/.test(text));
  if (!isWhole) return typeText(context, text);
  // Keys would set off an editor's shortcuts, and even an inserted bracket or quote its habit of closing it.
  const needsPaste = windowed || /\n|^[^\p{L}\p{N}\s]$/u.test(text);
  if (!needsPaste || !(await frame.call('paste', node, text))) await sendInput(context, 'Input.insertText', { text });
  await endInsertion(context);
}

/** An editor that draws only some of its lines is read back by selecting them all. */
export async function readByCopying(
  context: InputContext,
  gated: GatedAction,
  field: Focused,
  text: Text | null,
): Promise<Sent> {
  const compare = async () => {
    await selectAll(context, gated, field);
    return context.unseen.call(field.frame, 'copies', field.node, text);
  };
  // An editor that is about to format the pasted text gives that up as the caret moves.
  await pressKey(context, 'ArrowLeft');
  let held = await compare();
  if (held === 'respaced') {
    // One that has done so already made it an edit of its own.
    const command = gated.inspection.mac ? 'Meta' : 'Control';
    await pressKey(context, 'z', [command]);
    held = await compare();
    if (held !== 'same') await pressKey(context, 'Z', [command, 'Shift']);
  }
  await pressKey(context, 'ArrowRight');
  return held === 'same' ? NOTHING_MORE : NOT_AS_GIVEN;
}

/** Has every other frame swallow keys, in case one of them takes the focus. Gives the way to end that. */
function guardOtherFrames({ tree }: InputContext, frame: PageFrame): () => void {
  const others = tree.all.filter((other) => other !== frame && other.knownWorld);
  for (const other of others) other.tell('armAgainstKeys');
  return () => {
    for (const other of others) if (other.knownWorld) other.tell('disarm');
  };
}

/** What the field should now hold, if it holds anything, or the outcome if `write` has read it back itself. */
type Written = { expected: Text | undefined } | Dispatched | Failure;

/** Focuses a field as a person does, and runs `write` while the page swallows any key that would land elsewhere. */
export async function withKeys(
  context: InputContext,
  gated: GatedAction,
  write: (field: Focused) => Promise<Written>,
): Promise<Sent> {
  const { operation } = context;
  const { frame, node } = resolveNode(context, gated.plan.element);
  const { doc } = frame;
  // A program in a terminal may take a click as input.
  const needsNoClick = gated.plan.open || gated.plan.entry === 'terminal';
  if (needsNoClick && !(await frame.call('focus', node))) return NO_FOCUS;
  let releaseOthers: (() => void) | undefined;
  const arm = async (afterClick = false) => {
    // The node's number means another element in the next document.
    if (operation.signal.aborted || frame.doc !== doc) return null;
    releaseOthers ??= guardOtherFrames(context, frame);
    return frame.call('armKeys', { node, secret: isSecret(gated.inspection.typed), afterClick });
  };
  let arming: ReturnType<typeof arm> | undefined;
  let disarming: Promise<string | undefined> | undefined;
  const disarm = () => {
    if (!disarming) releaseOthers?.();
    disarming ??= frame.call('disarm').catch(() => undefined);
    return disarming;
  };
  // Sealed text is typed by the page script, which stops as its guard goes.
  operation.signal.addEventListener('abort', disarm, { once: true });
  try {
    const armEarly = () => {
      arming = arm(true);
      arming.catch(() => {});
    };
    const clicked = needsNoClick || (await clickOn(context, gated, armEarly));
    if (isFailure(clicked)) return clicked;
    // Some fields take the focus, or hand it on, only as they render.
    const armed = (await (arming ?? arm())) ?? (await frame.call('nextFrame').then(() => arm()));
    if (!armed) return NO_FOCUS;
    const field = { ...armed, frame };
    const written = await write(field).catch((error) => (operation.signal.aborted ? CUT_SHORT : Promise.reject(error)));
    if (isFailure(written) || 'notes' in written) return written;
    const { expected } = written;
    if (expected === undefined) {
      const ending = disarm();
      context.finish();
      const outcome = await operation.race(ending);
      return outcome === 'missed' ? CUT_SHORT : outcome === 'nothing' ? NOT_DELIVERED : UNREAD;
    }
    if (frame.doc !== doc) return NOTHING_MORE;
    const reading = context.unseen
      .call(frame, 'holds', armed.node, expected, gated.plan.method === 'replace')
      .catch(() => null);
    const ending = Promise.all([reading, disarm()]);
    context.finish();
    const [early = null, outcome] = (await operation.race(ending)) ?? [];
    if (outcome === 'missed' && !early) return CUT_SHORT;
    if (outcome === 'nothing' && early?.matches === false && expected !== '') return NOT_DELIVERED;
    if (field.windowed && gated.plan.method === 'fill') return await readByCopying(context, gated, field, expected);
    return { notes: [], field: { element: { frame: frame.id, doc, node: armed.node }, expected, early } };
  } finally {
    operation.signal.removeEventListener('abort', disarm);
    void disarm();
  }
}
