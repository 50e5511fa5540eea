import type { Landmark, StepRecord } from '../core/activity.ts';
import { namesNoElement, VERBS, type Verb } from '../core/steps.ts';
import { namedIn, pointOf } from '../core/target.ts';
import type { Place, StepData, TraceEventBody } from './events.ts';
import { withoutUser } from './urls.ts';

export function isVerb(name: string): name is Verb {
  return VERBS.some((verb) => verb === name);
}

/** The caller's own selector says most to the caller. */
function placeOf(landmark: Landmark | undefined, target: string | undefined): Place {
  const selector = target?.startsWith('css=') ? target.slice('css='.length) : landmark?.selector;
  const { row, name, knownBy, ariaName = name, isFramed } = landmark ?? {};
  const asked = namedIn(target);
  const isOtherwise =
    asked && landmark && (asked.name !== name || (asked.row ?? '') !== (knownBy === 'row' ? row : ''));
  const place = {
    ...{ selector, row: row || undefined },
    ...(isOtherwise && { asked: target }),
    ...((knownBy === 'selector' || (knownBy === 'name' && row)) && { known_by: knownBy }),
    ...(ariaName !== name && { aria_name: ariaName }),
    ...(isFramed && { framed: true }),
  };
  const sought = name ? undefined : asked;
  // What is only read is not inspected.
  if (!landmark && sought) return { role: sought.role, name: sought.name, row: sought.row };
  // Plain text has no name of its own, and is found again by the words that found it.
  if (sought?.name) return { ...place, asked: target, name: sought.name };
  return { ...place, role: landmark?.role, name };
}

function argumentsOf({ step, drop, secret, redacted = secret !== undefined }: StepRecord): Partial<StepData> {
  const { text, values, to, x, y } = step;
  if (redacted) return { redacted, secret };
  if (step.do === 'type') return { redacted, value: text };
  if (step.do === 'goto') return { text: withoutUser(text ?? '') };
  if (step.do === 'drag') return drop ? { drop: placeOf(drop, to) } : { to: pointOf(to) && to, x, y };
  return { text, values, to, x, y };
}

/** A step's own event, and `submit` after it when it sent a form. */
export function stepEvents(record: StepRecord, page: { tab: string; url?: string }): TraceEventBody[] {
  const { step, target, submitted: form_selector, onlySubmitted, incomplete } = record;
  const data = {
    ...page,
    ...(namesNoElement(step) ? { target: step.target } : placeOf(target, onlySubmitted ? undefined : step.target)),
    ...argumentsOf(record),
    ...(target && !step.target && { untargeted: true }),
    ...(incomplete && { incomplete }),
  };
  const own: TraceEventBody = { event_type: step.do, data };
  if (form_selector === undefined) return [own];
  if (onlySubmitted) return [{ event_type: 'submit', data: { form_selector, by: step.do, ...data } }];
  return [own, { event_type: 'submit', data: { form_selector, ...page } }];
}
