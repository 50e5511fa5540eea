import { resolveNode } from '../../cdp/frame-tree.ts';
import { type Action, type NodeAddress, type Obstacle, type Plan, retryable } from '../../core/action.ts';
import { failure, notApplied } from '../../core/failure.ts';
import type { Gesture } from '../../core/gate.ts';
import type { Difference } from '../../core/list-api.ts';
import type { Leftovers, OptionSearch, Selection } from '../../core/list-steps.ts';
import type { Verbatim } from '../../core/page-api.ts';
import { listOf } from '../../core/steps.ts';
import { cut } from '../../core/text.ts';
import type { InputTab, Planned, Planner, Planning } from '../context.ts';

/** A list gets this many looks to show the option before it is scrolled or filtered. */
const LOOKS_BEFORE_SEARCH = 3;
/** A long list is scrolled through for this many looks, about 12 s. */
const MOST_ROUNDS = 30;
/** A list ignores Escape while the focus is elsewhere. A click on its control closes it, or brings the focus back. */
const CLOSING: Leftovers['closing'] = ['key', 'click', 'key'];

const TOO_LONG = failure(
  'no-option',
  'The list is too long to go through, and the option was not in the part that was seen. Scroll it, or type in it.',
);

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
const typing = (at: NodeAddress, { verbatim, handle }: Verbatim): Action => ({
  do: 'type',
  at,
  text: verbatim,
  sealed: handle,
});

/** The options that the caller has named as they were shown, with a mark in them. Undefined unless each is the only one. */
function asShown(choices: Verbatim[], labels: string[]): { labels: Verbatim[] } | undefined {
  const found = labels.map((label) => choices.filter(({ verbatim }) => verbatim === label));
  return found.every((alike) => alike.length === 1) ? { labels: found.flat() } : undefined;
}

/** A native list is set in one action. A custom one is opened and then clicked in, and each click meets the gate. */
export const planSelect: Planner = async ({ tab, action, element, abilities }) => {
  const { frame, node } = resolveNode(tab, element);
  const labels = listOf(action);
  if (abilities.select || abilities.datalist) {
    const matched = await frame.call('matchOptions', abilities.field, labels);
    if ('single' in matched) return failure('bad-arguments', 'This list takes exactly one option.');
    if ('standIn' in matched) {
      const sought = matched.labels.some(({ handle }) => handle !== undefined) ? labels : shown(matched.labels);
      return planCustom(tab, frame.addressOf(matched.standIn), sought, {
        whole: matched.multiple,
        alone: !matched.multiple,
      });
    }
    const found = 'choices' in matched ? (asShown(matched.choices, labels) ?? matched) : matched;
    if ('choices' in found) return retryable(noOption(shown(found.choices)));
    if (abilities.datalist) return found.labels.map((label) => typing(element, label));
    return {
      method: 'selectNative',
      gesture: { verb: 'select', options: shown(found.labels) },
      options: found.labels,
      element: { ...element, node: abilities.field },
    };
  }
  const now = await frame.call('describe', node);
  const isToggle = abilities.checked !== undefined && abilities.expanded === undefined;
  const isLink = now?.control.role === 'link' && abilities.expanded === undefined && !now.control.href?.includes('#');
  return planCustom(tab, element, labels, {
    whole: action.values !== undefined && !action.at,
    alone: !action.values,
    mustBeOpen: isLink || isToggle || abilities.submits,
  });
};

interface Manner {
  /** The labels are all that the list is to hold. */
  whole: boolean;
  /** The step has this one label. */
  alone: boolean;
  /** A click on the control would do something other than open a list. */
  mustBeOpen?: boolean;
}

async function planCustom(
  tab: InputTab,
  owner: NodeAddress,
  labels: string[],
  { whole, alone, mustBeOpen }: Manner,
): Promise<Planned> {
  const { frame, node } = resolveNode(tab, owner);
  const [label, ...rest] = labels;
  const { opener } = await frame.call('beginChoice', node, label ?? '');
  if (opener !== undefined && mustBeOpen) return failure('wrong-kind', 'That is no list: use click.');
  const actions: Action[] = opener === undefined ? [] : [{ do: 'click', at: { ...owner, node: opener } }];
  if (label !== undefined) actions.push({ do: 'click', option: { owner, label, alone }, partOf: owner });
  if (rest.length > 0) actions.push({ do: 'select', at: owner, values: rest });
  if (whole) actions.push({ do: 'select', only: { owner, labels, tried: [] }, partOf: owner });
  return actions;
}

/** A suggestion such as "Paris, France" is found by its name alone. */
const filterFor = (label: string) => label.split(/,\s|\s\(/)[0] || label;
const tidying = (only: Leftovers): Action => ({ do: 'select', only, partOf: only.owner });
const nothingAt = (element?: NodeAddress): Plan => ({ method: 'none', gesture: { verb: 'wait' }, element });

export async function planOption(planning: Planning, option: OptionSearch): Promise<Planned> {
  const { tab, action, attempts, lastAttempt } = planning;
  const { owner, label, alone, filter, rounds = 0, isFound } = option;
  const { frame, node } = resolveNode(tab, owner);
  const next = (now: Partial<OptionSearch>, undo = action.undo) => ({ ...action, option: { ...option, ...now }, undo });
  const search = attempts >= LOOKS_BEFORE_SEARCH || lastAttempt || rounds > 0;
  const found = await frame.call('findOption', { owner: node, label, search, mayFilter: !filter });
  const typed = action.undo && { text: filterFor(label), undo: action.undo };
  const after = tidying({ owner, closing: alone ? CLOSING : [], filter: typed });
  if ('kept' in found) return typed || (found.blocks && alone) ? [after] : nothingAt(owner);
  if ('node' in found) {
    const needsTidying = alone ? found.staysOpen : typed !== undefined;
    if (needsTidying && !isFound) return [next({ isFound: true }), after];
    const gesture: Gesture = { verb: 'click', ...(found.needsControlKey && !alone && { modifiers: ['Control'] }) };
    return { method: 'clickOption', gesture, element: frame.addressOf(found.node) };
  }
  if (found.unfinished) return rounds < MOST_ROUNDS ? [next({ rounds: rounds + 1 })] : TOO_LONG;
  if (found.searchBox !== undefined) {
    const at = frame.addressOf(found.searchBox);
    const undo = typing(at, await frame.call('textIn', at.node));
    return [{ do: 'type', at, text: filterFor(label), undo }, next({ filter: 'typed' }, undo)];
  }
  // A filter may match something other than the labels, such as the options' values.
  if (found.emptied && lastAttempt && action.undo)
    return [action.undo, { ...next({ filter: 'withdrawn', rounds: 1 }), undo: undefined }];
  return retryable(noOption(found.choices));
}

/** The ways to mend a difference, the best first. */
function remediesFor(difference: Difference, owner: NodeAddress): Record<string, Action | undefined> {
  const click = (node: number | undefined, text?: string): Action | undefined =>
    node === undefined ? undefined : { do: 'click', at: { ...owner, node }, text };
  if ('lacking' in difference) return { [`add ${difference.lacking}`]: click(difference.adder, 'Control') };
  const { extra, dropper, needsControlKey, chip, isSelected } = difference;
  return {
    [`drop ${extra}`]: click(dropper, needsControlKey ? 'Control' : undefined),
    [`select ${extra}`]: click(chip),
    [`delete ${extra}`]: isSelected ? { do: 'press', text: 'Backspace' } : undefined,
  };
}

function notMended(difference: Difference): Obstacle {
  if ('lacking' in difference)
    return notApplied('The list does not show every option as chosen.', `not shown: ${cut(difference.lacking, 300)}`);
  return notApplied(
    'The list keeps an option that was not asked for, and shows no way to drop it.',
    `still chosen: ${cut(difference.extra, 300)}`,
  );
}

/** `values` are all that a list holds afterwards, as in a native one. A list that is in the way is then closed. */
async function planSelection({ tab, action, attempts }: Planning, only: Selection): Promise<Planned> {
  const { owner, labels, tried, opened, rounds = 0 } = only;
  const frame = tab.tree.frameOf(owner);
  if (!frame) return nothingAt();
  const left = await frame.call('diffSelection', owner.node, labels);
  const look = (now: Partial<Selection>) => ({ ...action, only: { ...only, ...now } });
  if ('blocks' in left) return left.blocks ? [tidying({ owner, closing: CLOSING })] : nothingAt();
  if ('unfinished' in left)
    return rounds < MOST_ROUNDS
      ? [look({ rounds: rounds + 1 })]
      : notApplied('The options were picked, but the list is too long to tell whether it holds others too.');
  const opener = 'extra' in left ? left.opener : undefined;
  if (opener !== undefined && !opened) return [{ do: 'click', at: frame.addressOf(opener) }, look({ opened: true })];
  const isOpening = opener !== undefined && attempts < LOOKS_BEFORE_SEARCH;
  const [name, remedy] =
    Object.entries(remediesFor(left, owner)).find(([name, remedy]) => remedy && !tried.includes(name)) ?? [];
  return name && remedy && !isOpening
    ? [remedy, look({ tried: [...tried, name], opened: false })]
    : retryable(notMended(left));
}

async function planLeftovers({ tab }: Planning, only: Leftovers): Promise<Planned> {
  const { owner, closing, filter } = only;
  const typed = filter?.undo.at && { box: filter.undo.at.node, text: filter.text };
  const left = await tab.tree.frameOf(owner)?.call('leftAfterChoice', owner.node, typed);
  if (filter && left?.isFiltered) return [filter.undo, tidying({ owner, closing })];
  const [way, ...rest] = left?.blocks ? closing : [];
  const then = tidying({ owner, closing: rest });
  if (way === 'key') return [{ do: 'press', text: 'Escape' }, then];
  return way && left?.toggle !== undefined ? [{ do: 'click', at: { ...owner, node: left.toggle } }, then] : nothingAt();
}

export const planOnly = (planning: Planning, only: Selection | Leftovers): Promise<Planned> =>
  'labels' in only ? planSelection(planning, only) : planLeftovers(planning, only);
