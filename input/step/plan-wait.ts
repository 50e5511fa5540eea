import { type NodeAddress, type Obstacle, retryable } from '../../core/action.ts';
import { failure, isFailure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import { parseTarget, refOf } from '../../core/target.ts';
import { cut, folded, squeeze } from '../../core/text.ts';
import { isVisible, locateTarget } from '../../perception/locate.ts';
import { askFrames } from '../../perception/snapshot/each-frame.ts';
import type { InputTab, Planned, Planning } from '../context.ts';

const PATIENCE = `${WAITS.waitStep / 1_000} s`;

const notYet = (advice: string, evidence?: string) => retryable(failure('timeout', advice, evidence));
const NOT_THERE = notYet(`The target did not appear within ${PATIENCE}.`);

/** What is waited for may well change its name. */
const locate = (tab: InputTab, target: string) => locateTarget(tab, target, { has: () => true });

async function shows(tab: InputTab, text: string): Promise<boolean> {
  return (await askFrames(tab, (frame) => frame.call('showsText', text))).some(({ answer }) => answer.found);
}

/** Whether the page has the text, or the element if the text is a target. */
async function isThere(tab: InputTab, text: string): Promise<boolean> {
  const target = parseTarget(text);
  if (isFailure(target)) return shows(tab, text);
  const element = await locate(tab, text);
  if (!isFailure(element)) return isVisible(tab, element);
  return element.code === 'ambiguous' || (target.by === 'name' && !target.role && shows(tab, target.name));
}

/** Why an element does not hold the text. It is compared here, where secrets are scrubbed and so cannot be guessed. */
async function lacking(tab: InputTab, element: NodeAddress, text: string): Promise<Obstacle | undefined> {
  const frame = tab.tree.frameOf(element);
  const [described, lines = []] = await Promise.all([
    frame?.call('describe', element.node),
    frame?.call('allLines', element.node),
  ]);
  if (!described) return NOT_THERE;
  const { name, value = '', states } = described.control;
  const content = lines
    .flatMap(({ parts }) => parts.map((part) => (typeof part === 'string' ? part : `${part.name} ${part.value ?? ''}`)))
    .join(' ');
  const words = [name, value, content].map(squeeze);
  const sought = folded(text);
  // A state counts only whole, since `unchecked` holds `checked`.
  const isInState = sought.split(' ').every((word) => states.includes(word));
  if (isInState || words.some((each) => folded(each).includes(sought))) return undefined;
  const now = [cut(squeeze(content) || squeeze(`${name} ${value}`), 300) || '(no text)', ...states].join(', ');
  return notYet(`The target is there, but did not hold that text within ${PATIENCE}.`, `it holds: ${now}`);
}

/** The element, once it is there and holds the text. With no text, several that match will do. */
async function awaited(tab: InputTab, target: string, text?: string): Promise<NodeAddress | Obstacle | undefined> {
  const element = await locate(tab, target);
  if (!isFailure(element))
    return (await isVisible(tab, element)) ? (text && (await lacking(tab, element, text))) || element : NOT_THERE;
  if (element.code === 'ambiguous' && !text) return undefined;
  return element.retryable ? { ...NOT_THERE, shown: element.shown } : element;
}

export async function planWait({ tab, action: { target, text, to } }: Planning): Promise<Planned> {
  const element = target ? await awaited(tab, target, text) : undefined;
  if (isFailure(element)) return element;
  if (!target && text && !(await shows(tab, text)) && (isFailure(parseTarget(text)) || !(await isThere(tab, text))))
    return notYet(`The text did not appear within ${PATIENCE}.`);
  if (to && (await isThere(tab, to))) return notYet(`It was still there after ${PATIENCE}.`);
  // A trace needs other words for a ref. Any other target says best what was waited for.
  return { method: 'none', gesture: { verb: 'wait' }, element: refOf(target) ? element : undefined };
}
