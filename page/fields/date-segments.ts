import type { PageApi } from '../../core/page-api.ts';
import { closest, elementOf, numberOf } from '../dom/flat-tree.ts';
import { entryOf } from './fields.ts';

const ISO =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?[T ]?(?:(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;
const UNIT = /year|month|day|hour|minute|second/;
const HALF_DAY = /dayperiod|meridiem|am\/pm/;
/** Where a segment's label is in another language, its highest value tells its unit. */
const UNIT_BY_MOST: Record<string, string> = { 9999: 'year', 12: 'month', 31: 'day', 23: 'hour', 59: 'minute' };

function unitOf(segment: Element): string | undefined {
  const told = (segment.getAttribute('data-type') ?? segment.getAttribute('aria-label') ?? '').toLowerCase();
  return HALF_DAY.test(told)
    ? 'half'
    : (UNIT.exec(told)?.[0] ?? UNIT_BY_MOST[segment.getAttribute('aria-valuemax') ?? '']);
}

/** A date field that is drawn as one spin button for each unit has them in the order of its locale. */
export const segments: PageApi['segments'] = (node, text) => {
  const element = elementOf(node);
  const given = ISO.exec(text.trim())?.groups;
  const inside = (group: Element) =>
    [...group.querySelectorAll('[role=spinbutton]')].filter((each) => entryOf(each) === 'segment');
  const group = element && closest(element, (next) => inside(next).length > 1);
  if (!given || !group) return null;
  const all = inside(group);
  const values = { ...given };
  if (given.hour && all.some((segment) => unitOf(segment) === 'half')) {
    values.hour = String(Number(given.hour) % 12 || 12).padStart(2, '0');
    values.half = Number(given.hour) < 12 ? 'a' : 'p';
  }
  // A range has two of each unit. The date meant is the one that begins at or before the target.
  const starts = all.flatMap((segment, i) => (all[0] && unitOf(segment) === unitOf(all[0]) ? i : []));
  const from = starts.findLast((start) => start <= all.indexOf(element)) ?? 0;
  const own = all.slice(
    from,
    starts.find((start) => start > from),
  );
  const parts = own.flatMap((segment) => {
    const value = values[unitOf(segment) ?? ''];
    return value ? { node: numberOf(segment), text: value } : [];
  });
  return parts.length === Object.values(values).filter(Boolean).length ? parts : null;
};
