import type { Move, Obstacle, Plan, Spot } from '../../core/action.ts';
import { failure } from '../../core/failure.ts';
import type { Abilities, Verbatim } from '../../core/page-api.ts';
import { listOf } from '../../core/steps.ts';
import { cut } from '../../core/text.ts';
import { reach } from '../operation.ts';
import { type Planned, type Planning, passing } from './plan.ts';

/** A list gets this many looks to show the option before it is scrolled or filtered. */
const LOOKS_BEFORE_SEARCH = 3;
/** Suggestions get this many looks, about 1.5 s, which leaves time to put the field's text back. */
const LOOKS_AT_SUGGESTIONS = 17;

function noOption(choices: string[]): Obstacle {
  if (choices.length === 0)
    return failure('no-option', 'The list showed no such option. See what it opened, and click the option.');
  return failure(
    'no-option',
    'The list has no single enabled option with that label. Use one of its own.',
    `options: ${cut(choices.slice(0, 200).join(' | '), 1_200)}`,
  );
}

const shown = (labels: Verbatim[]) => labels.map(({ verbatim }) => verbatim);

/** Types a page's own text, with whatever the scrubber has hidden of it. */
const typing = (at: Spot, { verbatim, handle }: Verbatim): Move => ({ do: 'type', at, text: verbatim, sealed: handle });

/** The options that the caller has named as they were shown, with a mark in them. Undefined unless each is the only one. */
function asShown(choices: Verbatim[], labels: string[]): { labels: Verbatim[] } | undefined {
  const found = labels.map((label) => choices.filter(({ verbatim }) => verbatim === label));
  return found.every((alike) => alike.length === 1) ? { labels: found.flat() } : undefined;
}

/** A native list is set in one move. A custom one is opened and then clicked in, and each click meets the gate. */
export async function planSelect({
  tab,
  move,
  spot,
  abilities,
}: Planning & { spot: Spot; abilities: Abilities }): Promise<Planned> {
  const { frame, node } = reach(tab, spot);
  const labels = listOf(move);
  if (abilities.select || abilities.datalist) {
    const matched = await frame.call('matchOptions', abilities.field, labels);
    if ('single' in matched) return failure('bad-arguments', 'This list takes exactly one option.');
    if ('standIn' in matched) {
      const sought = matched.labels.some(({ handle }) => handle !== undefined) ? labels : shown(matched.labels);
      return planCustom(tab, frame.spot(matched.standIn), sought, {
        whole: matched.multiple,
        alone: !matched.multiple,
        canFilter: false,
      });
    }
    const found = 'choices' in matched ? (asShown(matched.choices, labels) ?? matched) : matched;
    if ('choices' in found) return passing(noOption(shown(found.choices)));
    if (abilities.datalist) return found.labels.map((label) => typing(spot, label));
    return {
      method: 'choose',
      gesture: { verb: 'select', options: shown(found.labels) },
      options: found.labels,
      spot: { ...spot, node: abilities.field },
    };
  }
  const now = await frame.call('describe', node);
  const isToggle = abilities.checked !== undefined && abilities.expanded === undefined;
  const isLink = now?.control.role === 'link' && abilities.expanded === undefined && !now.control.href?.includes('#');
  return planCustom(tab, spot, labels, {
    whole: move.values !== undefined && !move.at,
    alone: !move.values,
    canFilter: abilities.entry === 'line' && !abilities.readonly,
    mustBeOpen: isLink || isToggle || abilities.submits,
  });
}

interface Manner {
  /** The labels are all that the list is to hold. */
  whole: boolean;
  /** The step has this one label. */
  alone: boolean;
  canFilter: boolean;
  /** A click on the control would do something other than open a list. */
  mustBeOpen?: boolean;
}

async function planCustom(
  tab: Planning['tab'],
  owner: Spot,
  labels: string[],
  { whole, alone, canFilter, mustBeOpen }: Manner,
): Promise<Planned> {
  const { frame, node } = reach(tab, owner);
  const [label, ...rest] = labels;
  const { opener } = await frame.call('beginChoice', node, label ?? '');
  if (opener !== undefined && mustBeOpen) return failure('wrong-kind', 'That is no list: use click.');
  const moves: Move[] = opener === undefined ? [] : [{ do: 'click', at: { ...owner, node: opener } }];
  if (label !== undefined) moves.push({ do: 'click', option: { owner, label, canFilter, alone }, partOf: owner });
  if (rest.length > 0) moves.push({ do: 'select', at: owner, values: rest });
  if (whole) moves.push({ do: 'select', only: { owner, labels, dropped: [] }, partOf: owner });
  return moves;
}

const closing = (owner: Spot): Move => ({ do: 'press', text: 'Escape', partOf: owner });
const nothingAt = (spot?: Spot): Plan => ({ method: 'none', gesture: { verb: 'wait' }, spot });

export async function planOption(
  { tab, move, attempts, impatient }: Planning,
  option: NonNullable<Move['option']>,
): Promise<Planned> {
  const { owner, label, canFilter, alone, held } = option;
  const { frame, node } = reach(tab, owner);
  const searches = attempts >= LOOKS_BEFORE_SEARCH || impatient;
  const found = await frame.call('findOption', { owner: node, label, search: searches && !canFilter });
  if ('kept' in found) return found.blocks && alone ? [closing(owner)] : nothingAt(owner);
  if ('node' in found) return { method: 'pick', gesture: { verb: 'click' }, spot: frame.spot(found.node) };
  if ((impatient || attempts >= LOOKS_AT_SUGGESTIONS) && held)
    return [typing(held.field, held.text), { do: 'select', fails: noOption(found.choices) }];
  const field = canFilter ? node : found.searchBox;
  if (!searches || held || field === undefined) return passing(noOption(found.choices));
  const at = { ...owner, node: field };
  const text = await frame.call('textIn', field);
  return [
    // A suggestion such as "Paris, France" is found by its name alone.
    { do: 'type', at, text: label.split(/,\s|\s\(/)[0] || label },
    { ...move, option: { ...option, canFilter: false, held: { field: at, text } } },
  ];
}

/** `values` are all that a list holds afterwards, as in a native one. A list that is in the way is then closed. */
export async function planOnly({ tab, move, attempts }: Planning, only: NonNullable<Move['only']>): Promise<Planned> {
  const { owner, labels, dropped, last } = only;
  const frame = tab.tree.frameOf(owner);
  const left = await frame?.call('leftOver', owner.node, labels);
  if (!frame || !left) return nothingAt();
  const thenLook = (first: Move, now: Partial<typeof only>) => [first, { ...move, only: { ...only, ...now } }];
  if ('blocks' in left)
    return left.blocks && last !== 'closed' ? thenLook(closing(owner), { last: 'closed' }) : nothingAt();
  if ('lacking' in left)
    return passing(
      failure('not-applied', 'The list does not show every option as chosen.', `not shown: ${cut(left.lacking, 300)}`),
    );
  const { extra, dropper, opener } = left;
  if (opener !== undefined && !last) return thenLook({ do: 'click', at: frame.spot(opener) }, { last: 'opened' });
  const isOpening = opener !== undefined && attempts < LOOKS_BEFORE_SEARCH;
  if (dropper !== undefined && !isOpening && !dropped.includes(extra))
    return thenLook({ do: 'click', at: frame.spot(dropper) }, { dropped: [...dropped, extra], last: undefined });
  return passing(
    failure(
      'not-applied',
      'The list keeps an option that was not asked for. Drop it another way, such as a click on it and Backspace.',
      `still chosen: ${cut(extra, 300)}`,
    ),
  );
}
