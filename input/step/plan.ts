import { resolveNode } from '../../cdp/frame-tree.ts';
import type { Action, ActionInput, Method, NodeAddress, Obstacle } from '../../core/action.ts';
import { GONE, retryable } from '../../core/action.ts';
import { failure, isFailure } from '../../core/failure.ts';
import type { Gesture } from '../../core/gate.ts';
import type { Abilities } from '../../core/page-api.ts';
import { type ActionVerb, isAction, listOf } from '../../core/steps.ts';
import { pointOf, refOf } from '../../core/target.ts';
import type { Point } from '../../core/view.ts';
import type { Located } from '../../perception/candidates.ts';
import { isVisible, locateTarget } from '../../perception/locate.ts';
import { unchangedRefs } from '../../perception/locate-ref.ts';
import { imageScale } from '../../perception/queries/screenshot.ts';
import { HUMANS_DIALOG, type InputTab, type Planned, type Planner, type Planning } from '../context.ts';
import { planCollect } from '../direct/collect.ts';
import { planMock } from '../direct/mock.ts';
import { planOverride } from '../direct/override.ts';
import { planCall } from '../direct/page-tool.ts';
import { planScript } from '../direct/script.ts';
import { elementAt, focusedElement, obstacleFor } from '../pointer/hit-target.ts';
import { planOnly, planOption, planSelect } from './plan-select.ts';
import { planWait } from './plan-wait.ts';
import { gestureOf, intentOf, withPrepared } from './prepare.ts';
import { planKeys } from './type-at-focus.ts';

const NO_DIALOG = failure(
  'no-dialog',
  'No confirm or prompt is open. A dialog that is part of the page has buttons to click.',
);

const plan = (method: Method, { do: verb }: Action, element?: NodeAddress) => ({ method, gesture: { verb }, element });
const fieldOf = (element: NodeAddress, { field }: Abilities): NodeAddress => ({ ...element, node: field });

const pointing: Planner = ({ action, element, gesture, abilities: { option } }) =>
  option && action.do === 'click' && !action.text
    ? [{ do: 'select', at: { ...element, node: option.list }, text: option.label }]
    : { method: 'click', gesture, element };

const typing: Planner = ({ action, element, abilities }) => {
  const { entry, readonly, expanded, select } = abilities;
  if (!entry)
    return failure(
      'wrong-kind',
      select
        ? 'That is a list: use select, or name the field that you mean.'
        : 'That is no field. Click it, then type with no target if it takes keys.',
    );
  // Some fields are read-only only until they have the focus, to keep autofill away.
  if (readonly && !abilities.unlocks)
    return retryable(failure('disabled', 'The field is read-only. Click it: it may open a picker.'));
  if (action.do === 'replace' && (entry === 'assigned' || entry === 'stepped'))
    return failure('wrong-kind', 'That field holds no text to replace in: use type.');
  return {
    ...plan(action.do === 'type' ? 'fill' : 'replace', action, fieldOf(element, abilities)),
    entry,
    open: expanded,
    suggests: expanded !== undefined,
  };
};

const toggling: Planner = ({ action, element, abilities }) => {
  const { checked, radio } = abilities;
  if (checked === undefined) return failure('wrong-kind', 'That is no checkbox, radio button or switch: use click.');
  if (checked === (action.do === 'check')) return { method: 'none', gesture: { verb: 'wait' }, element };
  if (radio && action.do === 'uncheck')
    return failure('wrong-kind', 'A radio button is unchecked by checking another.');
  const toggle = plan('toggle', action, fieldOf(element, abilities));
  // A mixed box becomes checked at the first click.
  return checked === 'mixed' && action.do === 'uncheck' && !action.at
    ? (['click', 'uncheck'] as const).map((verb) => ({ do: verb, at: element }))
    : toggle;
};

const scrolling: Planner = async ({ tab, action, element }) =>
  (await isVisible(tab, element)) ? plan('scroll', action, element) : obstacleFor({ miss: 'hidden' });

/** What lies at a point of the screenshot. */
async function atPixel({ tree }: InputTab, { x, y }: Point) {
  const scale = imageScale(await tree.main.call('viewport'));
  const point = { x: x / scale, y: y / scale };
  const found = await elementAt(tree, point);
  return found ? { ...found, point } : failure('bad-arguments', 'That point lies outside the viewport screenshot.');
}

const dragging: Planner = async ({ tab, action, element }) => {
  const pixel = pointOf(action.to);
  if (pixel) {
    const found = await atPixel(tab, pixel);
    return isFailure(found) ? found : { ...plan('drag', action, element), dropAt: found.point };
  }
  if (action.to) {
    const drop = await locateTarget(tab, action.to, tab.memory.renamable);
    if (isFailure(drop)) return drop;
    if (drop.doc === element.doc && drop.node === element.node)
      return failure('bad-arguments', 'target and to are the same element.');
    return (await isVisible(tab, drop))
      ? { ...plan('drag', action, element), drop }
      : retryable(failure('hidden', 'The place to drop on is not visible. Open what holds it first.'));
  }
  // A drag that goes nowhere is a click, and must meet the gate as one.
  return Math.hypot(action.x ?? 0, action.y ?? 0) < 1
    ? failure('bad-arguments', 'drag needs x or y other than 0.')
    : plan('drag', action, element);
};

const uploading: Planner = async ({ tab, action, element, abilities }) => {
  if (!tab.isLocal)
    return failure('unsupported', 'The browser runs on another machine, and cannot read files from this one.');
  if (abilities.entry === 'line' || abilities.select || abilities.checked !== undefined)
    return failure('wrong-kind', 'That takes no files. Upload to the file input or to the button that opens it.');
  if (abilities.disabled) return obstacleFor({ miss: 'disabled' });
  const files = await tab.resolveUploads(listOf(action));
  if (isFailure(files)) return files;
  if (abilities.file === 'one' && files.length > 1) return failure('bad-file', 'This input takes one file.');
  return abilities.file
    ? { ...plan('setFiles', action, fieldOf(element, abilities)), files }
    : { method: 'uploadViaChooser', gesture: { verb: 'click' }, element, files };
};

const pressing: Planner = ({ action, element, gesture, abilities: { submitter, entry, field } }) => {
  const node = (gesture.key === 'Enter' ? submitter : undefined) ?? (entry && action.target ? field : element.node);
  return { method: 'press', gesture, element: { ...element, node } };
};

/** The verbs that are planned with no element in hand. */
const OWN_PLANNERS = {
  wait: planWait,
  eval: planScript,
  set: planOverride,
  mock: planMock,
  collect: planCollect,
  call: planCall,
} satisfies Partial<Record<ActionVerb, (planning: Planning, stopped: AbortSignal) => Planned | Promise<Planned>>>;

const hasOwnPlanner = (verb: ActionVerb): verb is keyof typeof OWN_PLANNERS => verb in OWN_PLANNERS;

const PLANNERS: Record<Exclude<ActionVerb, keyof typeof OWN_PLANNERS | 'accept' | 'dismiss'>, Planner> = {
  click: pointing,
  dblclick: pointing,
  rightclick: pointing,
  hover: ({ action, element }) => plan('hover', action, element),
  type: typing,
  replace: typing,
  press: pressing,
  select: planSelect,
  check: toggling,
  uncheck: toggling,
  scroll: scrolling,
  drag: dragging,
  upload: uploading,
};

async function planPoint({ tab, action }: Planning, gesture: Gesture): Promise<Planned> {
  const found = await atPixel(tab, { x: action.x ?? 0, y: action.y ?? 0 });
  if (isFailure(found)) return found;
  const { element, point, local } = found;
  return { method: action.do === 'hover' ? 'hover' : 'click', gesture, element, aimed: { point, local } };
}

/** Finds an action's target and decides how the action is to be made. It sends no input. */
export async function planAction(tab: InputTab, input: ActionInput, stopped: AbortSignal): Promise<Planned> {
  const { action, dialog, steps, index, from, attempts } = input;
  const planning = { ...input, tab };
  if (!isAction(action.do)) throw new Error(`${action.do} sends no input, and has no plan.`);
  if (dialog?.isHumans) return HUMANS_DIALOG;
  if (action.do === 'accept' || action.do === 'dismiss') return dialog ? plan('answer', action) : retryable(NO_DIALOG);
  if (dialog) return failure('dialog-open', 'A dialog blocks the page. Answer it with accept or dismiss.');
  tab.interceptChoosers();
  const isFirst = !steps.slice(from, index).some((step) => isAction(step.do));
  if (isFirst && attempts === 0 && !action.at && !action.partOf && action.recordsStep === undefined) {
    const later = steps.slice(index + 1).flatMap(({ target, to }) => [refOf(target) ?? [], refOf(to) ?? []].flat());
    tab.memory.renamable = await unchangedRefs(tab, [...new Set(later)]);
  }
  if (hasOwnPlanner(action.do)) return OWN_PLANNERS[action.do](planning, stopped);
  if (action.option) return planOption(planning, action.option);
  if (action.only) return planOnly(planning, action.only);
  if (action.do === 'type' && !action.at && !action.target) return planKeys(planning);
  const gesture = gestureOf(action);
  if (isFailure(gesture)) return gesture;
  if (!action.at && !action.target && action.do !== 'press')
    return action.do === 'scroll' ? plan('scroll', action) : planPoint(planning, gesture);
  // Nobody would disarm a page that is prepared after the batch has moved on.
  stopped.throwIfAborted();
  const intent = intentOf(planning, gesture);
  const found: Located | Obstacle | undefined =
    action.at ??
    (await (action.target ? locateTarget(tab, action.target, tab.memory.renamable, intent) : focusedElement(tab.tree)));
  if (!found || isFailure(found)) return found ?? retryable(GONE);
  stopped.throwIfAborted();
  const { prepared: early, ...element } = found;
  const prepared = early ?? (await resolveNode(tab, element).frame.call('prepare', element.node, intent));
  if (!prepared) return retryable(GONE);
  const planned = await PLANNERS[action.do]({ ...planning, element, gesture, abilities: prepared.abilities });
  return withPrepared(planned, action, prepared);
}
