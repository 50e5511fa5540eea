/** How an element is found again in another run. */
import type { Landmark } from '../../core/activity.ts';
import { folded } from '../../core/text.ts';
import type { Control } from '../../core/view.ts';
import { closest, rootOf } from '../dom/flat-tree.ts';
import { selectorOf } from '../dom/selector.ts';
import { isShown } from '../dom/visibility.ts';
import { accessibleName } from './accessible-name.ts';
import { describe } from './control.ts';
import { roleOf } from './roles.ts';
import { Rows } from './row-label.ts';

/** With more look-alikes than this, a control is one of a list's, whose rows tell them apart. */
const MOST_IN_FEW_ROWS = 12;
const MOST_COMPARED = 100;
const DIALOGS = 'dialog,[role=dialog],[role=alertdialog]';

/** Every step pays for this, so only elements with the same tag and text are looked at more closely. */
function knownBy(element: Element, { role, name, row }: Control, ariaName: string): Landmark['knownBy'] {
  const text = element.textContent.trim();
  // A click takes links to one address for one choice.
  const address = element.closest('tr,li')
    ? undefined
    : /^(?!#|javascript:).+/.exec(element.getAttribute('href') ?? '')?.[0];
  const leadsAlike = (other: Element) => address !== undefined && other.getAttribute('href') === address;
  const alike = [...(rootOf(element)?.querySelectorAll(CSS.escape(element.localName)) ?? [])].filter(
    (other) =>
      other !== element &&
      other.childElementCount === element.childElementCount &&
      !leadsAlike(other) &&
      other.getAttribute('type') === element.getAttribute('type') &&
      other.textContent.trim() === text,
  );
  if (row && text && alike.length > MOST_IN_FEW_ROWS) return 'row';
  const [rows, dialog] = [new Rows(), closest(element, DIALOGS)];
  const twins = alike
    .slice(0, MOST_COMPARED)
    .filter((other) => accessibleName(other) === ariaName && isShown(other) && (!dialog || dialog.contains(other)))
    .slice(0, MOST_IN_FEW_ROWS)
    .flatMap((other) => describe(other, rows) ?? [])
    .filter((other) => other.role === role && other.name === name);
  const pieces = row.split(' | ');
  const isElsewhere = (twin: Control) =>
    twin.row && !pieces.every((piece) => twin.rowText.split(' | ').includes(piece));
  if (twins.length > 0) return row && row !== name && twins.every(isElsewhere) ? 'row' : 'selector';
  // A line of a form or a menu says no more than its control does. A record is named even while it is the only one.
  const [first = ''] = pieces;
  return folded(name).includes(folded(first)) && !(row && element.closest('td')) ? 'name' : 'row';
}

export function landmarkOf(element: Element, control: Control): Landmark {
  const { role, name, row } = control;
  const ariaName = accessibleName(element);
  return {
    ...{ role, name, row, selector: selectorOf(element) },
    knownBy: knownBy(element, control, ariaName),
    ariaName: roleOf(element) === role ? ariaName : '',
    isFramed: window !== top,
  };
}
