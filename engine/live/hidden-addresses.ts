import { SECRET_MARK } from '../../core/page-api.ts';
import { keepNewest } from './keep-newest.ts';

const ADDRESS = /(?:https?:\/\/|(?<![\w/])\/)[^\s"'<>()]+/g;
const MOST_KEPT = 1_000;

/**
 * The addresses that pages gave and that were shown with a mark in them. One that the caller gives back whole opens as
 * the page wrote it. The secret then goes nowhere but where the page would have sent it.
 */
export class HiddenAddresses {
  /** Null where several addresses look the same. */
  readonly #originals = new Map<string, string | null>();

  note(text: string, base: string | undefined, scrub: (address: string) => string): void {
    for (const [found] of text.matchAll(ADDRESS)) {
      const hidden = scrub(found);
      const [shown, original] = [hidden, found].map((address) => URL.parse(address, base)?.href);
      if (!shown || !original || !hidden.includes(SECRET_MARK)) continue;
      const known = this.#originals.get(shown);
      this.#originals.set(shown, known === undefined || known === original ? original : null);
    }
    keepNewest(this.#originals, MOST_KEPT);
  }

  originalOf(shown: string): string | undefined {
    return this.#originals.get(shown.replaceAll(encodeURI(SECRET_MARK), SECRET_MARK)) ?? undefined;
  }
}
