/** Compares what a custom list holds with all that it should hold. */

import type { PageApi } from '../../core/page-api.ts';
import { numberOf } from '../dom/flat-tree.ts';
import { chosenAmong, isInTheWay, lastChosen, listOf, names, namesOf, openerOf, optionsOf } from './custom.ts';
import { bestMatch } from './option-label.ts';
import { textOf } from './options.ts';
import { type Chip, chipsOf, display } from './shown-value.ts';

/** A chip that only counts others: "+ 2", "+2 more". */
const COUNT = /^\+\s*\d/;

const kindOf = ({ element }: Chip) => `${element.localName} ${element.classList[0]}`;

/** The chips that no label names, and the labels that have no chip. Undefined if the chips do not tell the choice. */
function compareChips(control: Element, labels: string[]): { extra: Chip[]; lacking: string[] } | undefined {
  const all = chipsOf(control);
  if (all.some(({ label }) => COUNT.test(label))) return undefined;
  // A chip may leave out the remark of its option.
  const wanted = labels.map(
    (label) =>
      bestMatch(all, label, (chip) => [chip.label]) ?? all.find((chip) => bestMatch([label], chip.label, (it) => [it])),
  );
  const kinds = wanted.flatMap((chip) => (chip ? kindOf(chip) : []));
  const chips = all.filter((chip) => (kinds.length > 0 ? kinds.includes(kindOf(chip)) : chip.inside));
  if (kinds.length === 0 && chips.length <= labels.length) return undefined;
  return { extra: chips.filter((chip) => !wanted.includes(chip)), lacking: labels.filter((_, at) => !wanted[at]) };
}

export const diffSelection: PageApi['diffSelection'] = (node, labels) => {
  const control = listOf(node);
  if (!control) return { blocks: false };
  const options = optionsOf(control);
  const { chosen, several } = options.length > 0 ? chosenAmong(options, control) : lastChosen();
  const wanted = labels.map((label) => bestMatch(options, label, namesOf));
  const marked = several ? options.find((option) => chosen.includes(textOf(option)) && !wanted.includes(option)) : null;
  if (marked) return { extra: textOf(marked), dropper: numberOf(marked) };
  const opener = options.length > 0 ? undefined : numberOf(openerOf(node) ?? control);
  const chips = compareChips(control, labels);
  const [chip] = chips?.extra ?? [];
  const [lacking] = chips?.lacking ?? [];
  if (lacking !== undefined) return { lacking };
  if (chip)
    return { extra: chip.label, opener, dropper: chip.inside && chip.remover ? numberOf(chip.remover) : undefined };
  if (chips || opener === undefined) return { blocks: isInTheWay(control, options) };
  // The list has closed. What it last marked is still chosen, unless the new choice took its place.
  const asked = labels.map((label) => bestMatch(chosen, label, (it) => [it]));
  const extra = chosen.find((label) => !asked.includes(label) && (several || names(display(control), label)));
  return extra === undefined ? { blocks: false } : { extra, opener };
};
