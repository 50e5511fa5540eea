import { cut, squeeze } from '../../core/text.ts';
import type { Control } from '../../core/view.ts';
import { accessibleName, NAME_LENGTH } from '../aria/accessible-name.ts';
import { describeControl } from '../aria/control.ts';
import { controlRole } from '../aria/control-role.ts';
import { roleOf } from '../aria/roles.ts';
import type { Rows } from '../aria/row-label.ts';
import { flatChildren } from '../dom/flat-tree.ts';
import { type Hovers, ON_HOVER } from '../dom/hover.ts';
import type { Visibility } from '../dom/visibility.ts';

interface HoverControl {
  control: Control;
  visibility: Visibility;
}

/** The controls in what a hover would show. Its other text stays out until it is seen. */
export function controlsOnHover(visibility: Visibility, hovers: Hovers, rows: Rows): HoverControl[] {
  const { element, style } = visibility;
  const role = controlRole(visibility, roleOf(element));
  if (!role)
    return [...flatChildren(element)].flatMap((child) => {
      const inner = child instanceof Element ? hovers.reveal(child, visibility) : undefined;
      return inner ? controlsOnHover(inner, hovers, rows) : [];
    });
  const control = { ...describeControl(visibility, role, rows), note: ON_HOVER };
  // Text that is hidden by `visibility` names nothing, but it will once it is shown.
  const words = style.visibility === 'visible' || accessibleName(element, role).trim() ? '' : element.textContent;
  return [{ control: { ...control, name: cut(squeeze(words ?? ''), NAME_LENGTH) || control.name }, visibility }];
}
