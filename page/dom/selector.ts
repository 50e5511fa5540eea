import { rootOf } from './flat-tree.ts';

/** Attributes that outlast a re-render, the steadiest first. */
const NAMING_ATTRIBUTES = ['data-testid', 'name', 'action', 'aria-label'];
const LONGEST_VALUE = 80;

function nameOf(element: Element): string | undefined {
  // A form's `id` property may be one of its fields.
  const id = element.getAttribute('id');
  if (!id) return undefined;
  const selector = `#${CSS.escape(id)}`;
  return rootOf(element)?.querySelectorAll(selector).length === 1 ? selector : undefined;
}

function stepTo(element: Element): string {
  const tag = CSS.escape(element.localName);
  // A form's `children` property may be one of its fields.
  const siblings = [...(element.parentNode?.childNodes ?? [])].filter(
    (each): each is Element => each instanceof Element && each.localName === element.localName,
  );
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(attribute);
    // A query string may carry a session's token.
    if (!value || value.length > LONGEST_VALUE || /[?\p{Cc}]/u.test(value)) continue;
    if (siblings.some((each) => each !== element && each.getAttribute(attribute) === value)) continue;
    return `${tag}[${attribute}="${value.replace(/["\\]/g, '\\$&')}"]`;
  }
  return siblings.length > 1 ? `${tag}:nth-of-type(${siblings.indexOf(element) + 1})` : tag;
}

/** A CSS selector that finds the element in its own document or shadow root. */
export function selectorOf(element: Element): string {
  const steps: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    const name = nameOf(at);
    steps.unshift(name ?? stepTo(at));
    if (name || at === at.ownerDocument.body) break;
  }
  return steps.join(' > ');
}
