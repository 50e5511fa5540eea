import { squeeze } from '../../core/text.ts';
import { accessibleName } from '../aria/accessible-name.ts';
import { fieldValue } from '../aria/control.ts';
import type { Visibility } from '../dom/visibility.ts';

function levelOf(element: Element): string | undefined {
  const native = element instanceof HTMLProgressElement || element instanceof HTMLMeterElement;
  if (!native) return fieldValue(element);
  return element.hasAttribute('value') ? `${element.value} of ${element.max}` : undefined;
}

/** What stands in the text for a gauge, or for a picture that is more than an ornament. */
export function pictureText({ element, box }: Visibility, role: string | undefined, isRow = false): string {
  if (role === 'progressbar' || role === 'meter')
    return [squeeze(accessibleName(element, role)) || role, levelOf(element)].filter(Boolean).join(': ');
  const name = role === 'img' && (box.height >= 40 || isRow) ? squeeze(accessibleName(element, role)) : '';
  return name && `image: ${name}`;
}

/** The links of an image map, which have no boxes of their own. */
export function areasOf(element: Element): Element[] {
  if (!(element instanceof HTMLImageElement) || !element.useMap) return [];
  const map = [...document.querySelectorAll('map')].find(({ name }) => `#${name}` === element.useMap);
  return [...(map?.querySelectorAll('area[href]') ?? [])];
}
