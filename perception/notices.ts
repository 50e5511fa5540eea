import type { Observable, Subscription } from 'rxjs';
import type { Problem } from '../core/reply.ts';
import { cut } from '../core/text.ts';
import { estimateTokens } from '../core/tokens.ts';
import { escapeText, quote } from '../policy/fence.ts';
import type { Notice } from '../streams/notices.ts';

const MOST_PROBLEMS = 20;

/** How each kind is printed, and how many of it one reply tells. */
const KINDS: Record<Notice['kind'], { most: number; print(text: string): string }> = {
  status: { most: 1, print: (text) => `the page answered ${escapeText(text)}` },
  blocked: { most: 2, print: (text) => `not loaded, as its origin is not allowed: ${escapeText(cut(text, 120))}` },
  alert: { most: 3, print: (text) => `alert dialog, closed: ${quote(cut(text, 500))}` },
  download: { most: 5, print: (text) => `download: ${escapeText(text.replace(/\s/g, ' '))}` },
  unasked: { most: 1, print: (text) => `download refused, as no click asked for it: ${quote(cut(text, 100))}` },
  tab: { most: 1, print: () => 'the link opens in a tab of its own: navigate {tab: "list"} shows it' },
  chooser: { most: 1, print: () => 'this opens a file chooser: use upload on it' },
  stopped: { most: 1, print: (text) => `a script ${text}, and was stopped` },
  unstopped: { most: 1, print: (text) => `a script ${text}, and cannot be stopped here: go on in a new tab` },
  request: { most: 3, print: (text) => `failed request: ${escapeText(text)}` },
  exception: { most: 2, print: (text) => `uncaught: ${escapeText(cut(text, 200))}` },
};

/** What has happened beside the page's content since the caller was last told. */
export class NoticeBuffer {
  readonly #notes = new Map<Notice['kind'], { texts: Set<string>; more: number }>();
  #problems: { kind: Notice['kind']; problem: Problem }[] = [];
  readonly #subscription: Subscription;

  constructor(notices$: Observable<Notice>) {
    this.#subscription = notices$.subscribe((notice) => this.add(notice));
  }

  add({ kind, text, problem }: Notice): void {
    if (problem && this.#problems.length < MOST_PROBLEMS) this.#problems.push({ kind, problem });
    const kept = this.#notes.get(kind) ?? { texts: new Set<string>(), more: 0 };
    this.#notes.set(kind, kept);
    if (kind === 'status') kept.texts.clear();
    if (kind === 'status' && !text) return;
    if (kept.texts.size < KINDS[kind].most) kept.texts.add(text);
    else if (!kept.texts.has(text)) kept.more++;
  }

  drop(...kinds: Notice['kind'][]): void {
    for (const kind of kinds) this.#notes.delete(kind);
    this.#problems = this.#problems.filter(({ kind }) => !kinds.includes(kind));
  }

  has(kind: Notice['kind']): boolean {
    return this.#notes.has(kind);
  }

  /** What the notes will take from a reply's budget. */
  get tokens(): number {
    return estimateTokens(this.#lines().join('\n'));
  }

  take(): string[] {
    const lines = this.#lines();
    this.#notes.clear();
    return lines;
  }

  takeProblems(): Problem[] {
    return this.#problems.splice(0).map(({ problem }) => problem);
  }

  #lines(): string[] {
    return [...this.#notes].flatMap(([kind, { texts, more }]) =>
      [...texts].map(
        (text, i) => `! ${KINDS[kind].print(text)}${more > 0 && i === texts.size - 1 ? ` (and ${more} more)` : ''}`,
      ),
    );
  }

  close(): void {
    this.#subscription.unsubscribe();
  }
}
