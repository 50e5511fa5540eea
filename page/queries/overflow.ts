import type { PageApi } from '../../core/page-api.ts';
import { cut } from '../../core/text.ts';
import { flatChildren } from '../dom/flat-tree.ts';

const MOST_NAMED = 3;
const MOST_VISITED = 5_000;

const tagOf = (element: Element) =>
  cut(
    [element.localName + (element.id && `#${element.getAttribute('id')}`), ...[...element.classList].slice(0, 2)].join(
      '.',
    ),
    60,
  );

/** The outermost boxes that reach past the viewport, and that no box around them clips or scrolls. */
export const overflow: PageApi['overflow'] = () => {
  const { scrollWidth: width = 0, clientWidth = 0 } = document.scrollingElement ?? {};
  if (width <= clientWidth + 1 || !document.body) return null;
  const by: string[] = [];
  const boxes: Element[] = [document.body];
  for (const box of boxes) {
    const { right, width: own } = box.getBoundingClientRect();
    const { overflowX, position } = getComputedStyle(box);
    if (position === 'fixed') continue;
    if (right + scrollX > clientWidth + 1 && own > 0) by.push(`${tagOf(box)} (${Math.round(own)} px)`);
    else if ((overflowX === 'visible' || box === document.body) && boxes.length < MOST_VISITED)
      boxes.push(
        ...Array.from(flatChildren(box))
          .filter((node) => node instanceof Element)
          .slice(0, MOST_VISITED),
      );
  }
  return { width, by: [...new Set(by)].slice(0, MOST_NAMED) };
};
