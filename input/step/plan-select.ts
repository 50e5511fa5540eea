import { resolveNode } from '../../cdp/frame-tree.ts';
import { type Action, type NodeAddress, type Obstacle, type Plan, retryable } from '../../core/action.ts';
import { failure, notApplied } from '../../core/failure.ts';
import type { Verbatim } from '../../core/page-api.ts';
import { listOf } from '../../core/steps.ts';
import { cut } from '../../core/text.ts';
import type { InputTab, Planned, Planner, Planning } from '../context.ts';

/** A list gets this many looks to show the option before it is scrolled or filtered. */
const LOOKS_BEFORE_SEARCH = 3;

type Option = NonNullable<Action['option']>;
type Only = NonNullable<Action['only']>;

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
        canFilter: false,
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
    canFilter: abilities.entry === 'line' && !abilities.readonly,
    mustBeOpen: isLink || isToggle || abilities.submits,
  });
};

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
  tab: InputTab,
  owner: NodeAddress,
  labels: string[],
  { whole, alone, canFilter, mustBeOpen }: Manner,
): Promise<Planned> {
  const { frame, node } = resolveNode(tab, owner);
  const [label, ...rest] = labels;
  const { opener } = await frame.call('beginChoice', node, label ?? '');
  if (opener !== undefined && mustBeOpen) return failure('wrong-kind', 'That is no list: use click.');
  const actions: Action[] = opener === undefined ? [] : [{ do: 'click', at: { ...owner, node: opener } }];
  if (label !== undefined) actions.push({ do: 'click', option: { owner, label, canFilter, alone }, partOf: owner });
  if (rest.length > 0) actions.push({ do: 'select', at: owner, values: rest });
  if (whole) actions.push({ do: 'select', only: { owner, labels, dropped: [] }, partOf: owner });
  return actions;
}

const closing = (owner: NodeAddress): Action => ({ do: 'press', text: 'Escape', partOf: owner });
const nothingAt = (element?: NodeAddress): Plan => ({ method: 'none', gesture: { verb: 'wait' }, element });

export async function planOption({ tab, action, attempts, lastAttempt }: Planning, option: Option): Promise<Planned> {
  const { owner, label, canFilter, alone, filtered } = option;
  const { frame, node } = resolveNode(tab, owner);
  const searches = attempts >= LOOKS_BEFORE_SEARCH || lastAttempt;
  const found = await frame.call('findOption', { owner: node, label, search: searches && !canFilter });
  if ('kept' in found) return found.blocks && alone ? [closing(owner)] : nothingAt(owner);
  if ('node' in found)
    return { method: 'clickOption', gesture: { verb: 'click' }, element: frame.addressOf(found.node) };
  const field = canFilter ? node : found.searchBox;
  if (!searches || filtered || field === undefined) return retryable(noOption(found.choices));
  const at = { ...owner, node: field };
  const undo = typing(at, await frame.call('textIn', field));
  return [
    // A suggestion such as "Paris, France" is found by its name alone.
    { do: 'type', at, text: label.split(/,\s|\s\(/)[0] || label, undo },
    { ...action, option: { ...option, canFilter: false, filtered: true }, undo },
  ];
}

/** `values` are all that a list holds afterwards, as in a native one. A list that is in the way is then closed. */
export async function planOnly({ tab, action, attempts }: Planning, only: Only): Promise<Planned> {
  const { owner, labels, dropped, last } = only;
  const frame = tab.tree.frameOf(owner);
  const left = await frame?.call('diffSelection', owner.node, labels);
  if (!frame || !left) return nothingAt();
  const thenLook = (first: Action, now: Partial<typeof only>) => [first, { ...action, only: { ...only, ...now } }];
  if ('blocks' in left)
    return left.blocks && last !== 'closed' ? thenLook(closing(owner), { last: 'closed' }) : nothingAt();
  if ('lacking' in left)
    return retryable(
      notApplied('The list does not show every option as chosen.', `not shown: ${cut(left.lacking, 300)}`),
    );
  const { extra, dropper, opener } = left;
  if (opener !== undefined && !last) return thenLook({ do: 'click', at: frame.addressOf(opener) }, { last: 'opened' });
  const isOpening = opener !== undefined && attempts < LOOKS_BEFORE_SEARCH;
  if (dropper !== undefined && !isOpening && !dropped.includes(extra))
    return thenLook({ do: 'click', at: frame.addressOf(dropper) }, { dropped: [...dropped, extra], last: undefined });
  return retryable(
    notApplied(
      'The list keeps an option that was not asked for. Drop it another way, such as a click on it and Backspace.',
      `still chosen: ${cut(extra, 300)}`,
    ),
  );
}
