import type { Verb } from '../core/steps.ts';
import { printTarget } from '../core/target.ts';
import type { Place } from './events.ts';

/** These have no name, and their row is their own leading text. */
export const TEXT_ROLES = ['paragraph', 'listitem', 'row'];

/** The target that finds a recorded place again. */
export function targetOf({ role, name = '', row, selector }: Place): string | undefined {
  if (!role && !name) return selector && `css=${selector}`;
  return printTarget({ role, name, row });
}

/** Another way to a place that was not found, where that cannot lead to another record's control. */
export function detourTo(place: Place, verb: Verb): Place | undefined {
  const { role = '', name, row, selector = '' } = place;
  // A row that is only the control's own name comes and goes with the layout.
  if (name) return row === name ? { ...place, row: undefined } : undefined;
  if (row) return TEXT_ROLES.includes(role) ? { name: row } : undefined;
  // A selector that ends in a tag or a position may by now find anything, which only a scroll can afford.
  const isTelling = /(#[\w-]+|\])$/.test(selector) || verb === 'scroll';
  return selector && isTelling ? { selector } : undefined;
}
