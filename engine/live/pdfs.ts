import { LIMITS } from '../../core/limits.ts';
import { keepNewest } from './keep-newest.ts';

const MOST_KEPT = 8;

/** The PDFs that tabs have shown, by loader: each one's bytes until it is first read, and then its text. */
export class Pdfs {
  readonly #kept = new Map<string, Uint8Array | string[]>();

  keep(loader: string, content: Uint8Array | string[]): void {
    if (!Array.isArray(content) && content.length > LIMITS.pdfBytes) return;
    this.#kept.set(loader, content);
    keepNewest(this.#kept, MOST_KEPT);
  }

  /** `fromPage` gives the bytes of one that came with no response, or before the tab was attached to. */
  async textOf(loader: string, fromPage: () => Promise<Uint8Array>, signal: AbortSignal): Promise<string[]> {
    const content = this.#kept.get(loader) ?? (await fromPage());
    if (Array.isArray(content)) return content;
    const { extractPages } = await import('./pdf-text.ts');
    const pages = await extractPages(content, signal);
    if (loader) this.keep(loader, pages);
    return pages;
  }
}
