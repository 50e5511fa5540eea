import { resolveNode } from '../../cdp/frame-tree.ts';
import { type Dispatched, GONE, retryable, type Text } from '../../core/action.ts';
import { failure, notApplied } from '../../core/failure.ts';
import { cut } from '../../core/text.ts';
import { escapeText, quote } from '../../policy/fence.ts';
import type { GatedAction, InputContext, Planned, Planning, Sent } from '../context.ts';
import { pressChord, typeText } from '../keyboard/keyboard.ts';
import { keyFor } from '../keyboard/keys.ts';
import { enter, textOf, withKeys } from '../keyboard/typing.ts';
import { focusedElement } from '../pointer/hit-target.ts';
import { NOT_DELIVERED } from '../pointer/pointer.ts';

/** In a field, the rest of a longer text goes in at once, since each key costs two round trips. */
const MOST_KEYS = 200;

const ON_CONTROL = failure(
  'wrong-kind',
  'The focus is on a control that takes no text. Click where the text belongs, or give a target.',
);
const NO_FIELD = failure('wrong-kind', 'A secret is typed only into a field, and the focus is in none.');

const graphemes = new Intl.Segmenter();

/** The focus may not be where the caller thinks, so the reply names what had it. */
function typed({ plan, inspection: { landmark } }: GatedAction): Dispatched {
  const shown = plan.entry && landmark && `typed into ${escapeText(landmark.role)} ${quote(cut(landmark.name, 30))}`;
  return { notes: [{ text: 'Typed at the focus; nothing was read back.', shown }] };
}

/** Plans `type` with no target. Each of its strokes meets the gate by itself, at whatever then has the focus. */
export async function planKeys({ tab, action }: Planning): Promise<Planned> {
  if (action.strokes) return action.strokes;
  const focused = await focusedElement(tab.tree);
  const frame = focused && tab.tree.frameOf(focused);
  if (!frame) return retryable(GONE);
  const { node, kind } = await frame.call('keyTarget', false);
  // What a click has opened may take the focus only a moment later.
  if (kind === 'control') return retryable(ON_CONTROL);
  const entry = kind === 'surface' ? undefined : 'line';
  return { method: 'keys', gesture: { verb: 'type' }, element: frame.addressOf(node), entry, open: true };
}

/** The page script types it, in the field that the gate judged and nowhere else. */
function typeSealed(context: InputContext, gated: GatedAction, text: Text): Promise<Sent> {
  return withKeys(context, gated, (field) => enter(context, gated, field, text).then(() => typed(gated)));
}

/** A sheet opens its editor at the first key, so the focus may move on, but never to a secret field or a control. */
async function typePlain(context: InputContext, gated: GatedAction, text: string): Promise<Sent> {
  const { frame, node: judged } = resolveNode(context, gated.plan.element);
  const characters = [...graphemes.segment(text)].map(({ segment }) => segment);
  const stopped = (count: number) =>
    notApplied(`The focus moved away after ${count} of ${characters.length} characters. Look at the page.`);
  try {
    for (const [count, character] of characters.entries()) {
      const focus = await context.operation.race(frame.call('keyTarget', true));
      if (!focus || (focus.missed && count > 0)) return stopped(focus ? count - 1 : count);
      const { node, kind } = focus;
      if (count === 0 ? node !== judged : kind === 'secret' || kind === 'control') return stopped(count);
      if (kind === 'field' && count >= MOST_KEYS) {
        await typeText(context, characters.slice(count).join(''));
        break;
      }
      // Only a field takes an insertion, so elsewhere a character that has no key is sent as if it had one.
      const isKeyless = kind === 'surface' && !keyFor(character) && [...character].length === 1;
      const key = { key: character, code: '', keyCode: 0, text: character };
      await (isKeyless ? pressChord(context, { key, modifiers: [] }) : typeText(context, character));
    }
    const outcome = await context.operation.race(frame.call('disarm').catch(() => undefined));
    if (outcome === 'missed') return stopped(characters.length - 1);
    return outcome === 'nothing' ? NOT_DELIVERED : typed(gated);
  } finally {
    if (frame.knownWorld) frame.tell('disarm');
  }
}

/** Sends one run of text to the focus. Nothing is cleared, and nothing is read back. */
export async function typeAtFocus(context: InputContext, gated: GatedAction): Promise<Sent> {
  const { plan, inspection } = gated;
  if (!inspection.typed) return GONE;
  const text = textOf(inspection.typed, plan.entry);
  if (typeof text === 'string') return typePlain(context, gated, text);
  return plan.entry ? typeSealed(context, gated, text) : NO_FIELD;
}
