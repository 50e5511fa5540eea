import type { PageApi } from '../../core/page-api.ts';
import { deepElementAt, elementOf, lineage } from '../dom/flat-tree.ts';
import { visibilityOf } from '../dom/visibility.ts';

const FRACTIONS = [0.5, 0.2, 0.8];
/** Of the viewport. A smaller pane is plain to see as a part of the page. */
const LEAST_SHARE = 0.25;

const areaOf = ({ clientWidth, clientHeight }: Element) => clientWidth * clientHeight;

function panesInView(): Element[] {
  const hits = FRACTIONS.flatMap((x) => FRACTIONS.flatMap((y) => deepElementAt(innerWidth * x, innerHeight * y) ?? []));
  return [...new Set(hits.flatMap((hit) => [...lineage(hit)]))]
    .filter((pane) => areaOf(pane) >= innerWidth * innerHeight * LEAST_SHARE)
    .sort((a, b) => areaOf(b) - areaOf(a));
}

export const mainPane: PageApi['mainPane'] = (node) => {
  const own = node === null ? undefined : elementOf(node);
  const scrolls = (pane: Element) =>
    pane.scrollHeight > pane.clientHeight + 4 &&
    (pane === document.scrollingElement ? window !== top : visibilityOf(pane)?.scrollable);
  const pane = (own ? [own] : panesInView()).find(scrolls);
  if (!pane) return null;
  const { scrollTop, clientHeight: height, scrollHeight: whole } = pane;
  // A chat that is laid out from the bottom counts its offset from the end, below zero.
  const isReversed = getComputedStyle(pane).flexDirection === 'column-reverse';
  return { top: Math.round(scrollTop + (isReversed ? whole - height : 0)), height, whole };
};
