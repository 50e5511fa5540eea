import type { PageApi } from '../../core/page-api.ts';
import { deepQuery, shadowOf } from '../dom/flat-tree.ts';
import { isTextControl } from '../dom/native-fields.ts';
import { guardsSecret, hasHeldSecret } from './secrets.ts';

/** A script could spell out whatever the redactor would hide in this text, letter by letter. */
export const exposedText: PageApi['exposedText'] = () => {
  const elements = deepQuery('*');
  const fields = elements.filter(isTextControl).filter(({ value }) => value !== '');
  if (fields.some(guardsSecret) || hasHeldSecret()) return null;
  const trees = [document.documentElement, ...elements.flatMap((element) => shadowOf(element) ?? [])];
  return [
    location.href,
    document.referrer,
    ...performance.getEntries().map(({ name }) => name),
    ...fields.map(({ value }) => value),
    ...trees.flatMap((tree) => [tree instanceof Element ? tree.outerHTML : tree.innerHTML, tree.textContent]),
  ].join('\n');
};
