import type { Action, Method } from '../../core/action.ts';
import { type Failure, isFailure } from '../../core/failure.ts';
import type { Gesture } from '../../core/gate.ts';
import type { AimOptions, Intent, Prepared } from '../../core/page-api.ts';
import { isClick, type Verb } from '../../core/steps.ts';
import type { InputTab, Planned, Planning } from '../context.ts';
import { parseChord, parseModifiers } from '../keyboard/keys.ts';

/** Motion that has not ended after this many looks is taken to be endless, and is clicked through. */
const LOOKS_AT_MOTION = 14;

/** How a verb is carried out unless its element turns out to be unusual. The others are aimed once they are planned. */
const USUAL_METHODS: Partial<Record<Verb, Method>> = {
  click: 'click',
  dblclick: 'click',
  rightclick: 'click',
  hover: 'hover',
  type: 'fill',
  replace: 'replace',
  check: 'toggle',
  uncheck: 'toggle',
};

export function aimOptions(
  method: Method,
  { action: { x, y }, attempts, lastAttempt }: Omit<Planning, 'tab'>,
): AimOptions {
  const offset = method !== 'drag' && x !== undefined && y !== undefined ? { x, y } : undefined;
  const patient = !lastAttempt && attempts < LOOKS_AT_MOTION;
  return { offset, patient, lenient: method === 'hover', grabs: method === 'drag' };
}

/** What a step does to its element, with the keys that it names. */
export function gestureOf({ do: verb, text }: Pick<Action, 'do' | 'text'>): Gesture | Failure {
  if (verb === 'press') {
    const chord = parseChord(text ?? '');
    return isFailure(chord) ? chord : { verb, key: chord.key.key, modifiers: chord.modifiers };
  }
  const modifiers = isClick(verb) ? parseModifiers(text) : [];
  return isFailure(modifiers) ? modifiers : { verb, ...(modifiers.length > 0 && { modifiers }) };
}

/** What the call that finds an action's element is to do besides: aim, inspect and arm. That saves a round trip each. */
export function intentOf(planning: Planning, gesture: Gesture): Intent {
  const { tab, action } = planning;
  const method = USUAL_METHODS[action.do];
  if (!method) return { gesture };
  tab.memory.isArmed = true;
  return {
    gesture,
    aim: aimOptions(method, planning),
    onField: method !== 'click' && method !== 'hover',
  };
}

/** The plan with the point that was prepared, if it has turned out as intended. */
export function withPrepared(planned: Planned, { do: verb }: Action, { ready }: Prepared): Planned {
  if (!ready || !('method' in planned)) return planned;
  const { node, point, inspected } = ready;
  const fits = planned.method === USUAL_METHODS[verb] && planned.element?.node === node;
  return fits ? { ...planned, aimed: { point, local: point, inspected } } : planned;
}

/** Gives the page its mouse back, when a prepared action is held or does not click after all. */
export function disarm({ memory, tree }: InputTab): void {
  if (memory.isArmed && tree.main.knownWorld) tree.main.tell('disarm');
  memory.isArmed = false;
}
