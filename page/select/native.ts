import type { PageApi } from '../../core/page-api.ts';
import { squeeze } from '../../core/text.ts';
import { elementOf, numberOf } from '../dom/flat-tree.ts';
import { announce } from '../fields/fields.ts';
import { bestMatch } from './option-label.ts';

/** If the key never comes, the person at the window gets their list back. */
const LONGEST_WAIT = 10_000;

function optionsOf(node: number): HTMLOptionElement[] {
  const field = elementOf(node);
  const list = field instanceof HTMLInputElement ? field.list : field;
  if (list instanceof HTMLDataListElement) return [...list.options];
  return list instanceof HTMLSelectElement
    ? [...list.options].filter((option) => !option.matches(':disabled') && getComputedStyle(option).display !== 'none')
    : [];
}

/** What a field shows for an option: of a suggestion, that is its value. */
const labelOf = (option: HTMLOptionElement) => (option.closest('datalist') ? option.value : squeeze(option.label));

/** The custom list that keeps a native one only to hold its value, and would not learn of a change made there. */
function standInOf(list: Element | undefined): Element | undefined {
  const around = list?.matches('select[tabindex="-1"]') ? list.parentElement?.closest('[role=combobox]') : undefined;
  return around?.querySelector('[role=listbox]') ? around : undefined;
}

export const matchOptions: PageApi['matchOptions'] = (node, labels) => {
  const options = optionsOf(node);
  const found = labels.flatMap(
    (label) => bestMatch(options, label, (option) => [labelOf(option), option.value, option.label]) ?? [],
  );
  const multiple = elementOf(node)?.hasAttribute('multiple') === true;
  if (labels.length !== 1 && !multiple) return { single: true };
  const lacking = found.length < labels.length;
  const standIn = standInOf(elementOf(node));
  const exact = (texts: string[]) => texts.map((verbatim) => ({ verbatim }));
  if (standIn) return { standIn: numberOf(standIn), multiple, labels: exact(lacking ? labels : found.map(labelOf)) };
  return lacking ? { choices: exact(options.map(labelOf)) } : { labels: exact([...new Set(found)].map(labelOf)) };
};

/** An arrow key from the neighbouring option makes the browser fire its own trusted events, once. */
export const choose: PageApi['choose'] = (node, labels) => {
  const list = elementOf(node);
  if (!(list instanceof HTMLSelectElement)) return null;
  const options = optionsOf(node);
  const at = options.findIndex((option) => labelOf(option) === labels[0]);
  // A list that has lost the option since is left alone, and is then found to hold another.
  if (!list.multiple && options[at]?.selected !== false) return null;
  // An open menu would take the key, and closes as the list loses the focus.
  if (list.matches(':is(:open)')) list.blur();
  list.focus();
  const assign = () => {
    for (const option of list.options)
      option.selected = list.multiple ? labels.includes(labelOf(option)) : option === options[at];
    announce(list);
  };
  const neighbour = options[at - 1] ?? options[at + 1];
  // On macOS, and in a list that the page styles itself, an arrow key opens the menu instead.
  const opens = navigator.platform.startsWith('Mac') || getComputedStyle(list).appearance === 'base-select';
  if (!neighbour || list.multiple || list.size > 1 || !list.matches(':focus') || opens) {
    assign();
    return null;
  }
  const over = new AbortController();
  const once = { capture: true, once: true, signal: AbortSignal.any([over.signal, AbortSignal.timeout(LONGEST_WAIT)]) };
  addEventListener('keydown', () => Object.assign(neighbour, { selected: true }), once);
  addEventListener('input', () => over.abort(), once);
  // A page that cancels the key must not be left with the neighbour.
  addEventListener('keyup', assign, once);
  return at > 0 ? 'ArrowDown' : 'ArrowUp';
};

export const chosenInstead: PageApi['chosenInstead'] = (node, labels) => {
  const list = elementOf(node);
  if (!(list instanceof HTMLSelectElement)) return null;
  const chosen = [...list.selectedOptions].map(labelOf);
  return chosen.toSorted().join('\n') === labels.toSorted().join('\n') ? null : chosen;
};
