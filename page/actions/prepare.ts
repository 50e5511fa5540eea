import type { Gesture } from '../../core/gate.ts';
import type { Inspected, PageApi } from '../../core/page-api.ts';
import type { Control, Point } from '../../core/view.ts';
import { describe } from '../aria/control.ts';
import { landmarkOf } from '../aria/landmark.ts';
import { deepActiveElement, deepElementAt, elementOf, isWithin } from '../dom/flat-tree.ts';
import { isShown } from '../dom/visibility.ts';
import { abilities } from '../fields/fields.ts';
import { gateFacts } from '../gate/facts.ts';
import { takesKey } from '../secrets/secret-kind.ts';
import { aim } from './aim.ts';
import { armPointer } from './input-guard.ts';

export const describeNode: PageApi['describe'] = (node) => {
  const element = elementOf(node);
  const control = element && describe(element);
  return element && control ? { control, visible: isShown(element) } : null;
};

export const inspect: PageApi['inspect'] = ({ node, point, gesture }) => {
  const element = elementOf(node);
  return (element && inspectAs(describe(element), element, gesture, point)) ?? null;
};

function inspectAs(
  control: Control | undefined,
  element: Element,
  gesture: Gesture,
  point?: Point,
): Inspected | undefined {
  if (!control) return undefined;
  // A key goes to the focus, which may lie inside the target.
  const hit = point ? deepElementAt(point.x, point.y) : gesture.verb === 'press' ? deepActiveElement() : undefined;
  const { role, name } = control;
  return {
    facts: gateFacts(hit && isWithin(hit, element) ? hit : element, gesture, { role, name }),
    landmark: landmarkOf(element, control),
    origin: self.origin,
    mac: navigator.platform.startsWith('Mac'),
    takesKey: takesKey(element),
  };
}

/** It scrolls nothing and sends nothing, since the engine has yet to accept the element and the gate to judge it. */
export const prepare: PageApi['prepare'] = (target, { gesture, aim: options, onField }) => {
  const [described, able] = [describeNode(target), abilities(target)];
  if (!described || !able) return null;
  const node = onField ? able.field : target;
  const aimed = options && window === top ? aim(node, { ...options, inPlace: true }) : undefined;
  const point = aimed && 'point' in aimed ? aimed.point : undefined;
  const element = elementOf(node);
  const inspected =
    point && element && inspectAs(node === target ? described.control : describe(element), element, gesture, point);
  const { verb } = gesture;
  if (inspected && verb !== 'hover') armPointer(node, verb === 'dblclick', 'awaited');
  return { ...described, abilities: able, ...(point && inspected && { ready: { node, point, inspected } }) };
};
