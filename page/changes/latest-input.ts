import { listen } from '../dom/listen.ts';
import { onChange } from './mutations.ts';

const MOST_KEPT = 100;

/** What has followed the latest press of a button or a key. A document that has had none is new as a whole. */
export const sinceInput: { changed?: Set<Element>; isInvalid: boolean } = { isInvalid: false };

export function watchLatestInput(): void {
  const begin = () => Object.assign(sinceInput, { changed: new Set(), isInvalid: false });
  for (const input of ['pointerdown', 'keydown']) listen(input, begin, true);
  listen('invalid', () => Object.assign(sinceInput, { isInvalid: true }), true);
  onChange((element, kind) => {
    const { changed } = sinceInput;
    // A changed class shows a hidden message, and says nothing of all that a large element holds.
    if (!changed || (kind !== 'added' && element.childElementCount > 3)) return;
    changed.delete(element);
    changed.add(element);
    for (const oldest of changed) if (changed.size <= MOST_KEPT || !changed.delete(oldest)) break;
  });
}
