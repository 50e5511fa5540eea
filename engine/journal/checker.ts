import { setImmediate as macrotask } from 'node:timers/promises';
import { config } from 'rxjs';
import { messageOf } from '../../core/failure.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import type { Kernel, KernelOptions } from '../kernel/kernel.ts';
import { type Entry, lineOf } from './entries.ts';
import { tappedKernel } from './tap.ts';

/** Two effects as JSON. A side is absent where it did nothing. */
interface Difference {
  recorded?: string;
  replayed?: string;
}

/** The mark may have passed through a URL's encoding. */
const withPlainMarks = (line: string) => line.replaceAll(encodeURIComponent(SECRET_MARK), SECRET_MARK);

/** Where a secret was taken out, the replay has the mark in some form, or a word of its own that equals the secret. */
function fitsAroundMarks(recorded: string, replayed: string): boolean {
  const [first = '', ...rest] = withPlainMarks(recorded).split(SECRET_MARK);
  let from = first.length;
  for (const piece of rest) {
    const found = replayed.indexOf(piece, from + 1);
    if (found < 0) return false;
    from = found + piece.length;
  }
  return replayed.startsWith(first) && replayed.endsWith(rest.at(-1) ?? '');
}

/**
 * RxJS throws a subscriber's error from a timer, which would end the process. A journal that was edited, or that another
 * version wrote, can cause one, and must only diverge. The setting is changed for no longer than `work` runs.
 */
function throwingAtOnce(work: () => void): void {
  const before = config.useDeprecatedSynchronousErrorHandling;
  config.useDeprecatedSynchronousErrorHandling = true;
  try {
    work();
  } finally {
    config.useDeprecatedSynchronousErrorHandling = before;
  }
}

/** Gives a fresh kernel a journal's inputs, and holds what it does against the journal's effects. */
export class Checker {
  readonly #kernel: Kernel | undefined;
  /** What the kernel has done that the journal has yet to confirm. */
  readonly #unconfirmed: string[] = [];

  constructor(options: KernelOptions) {
    try {
      this.#kernel = tappedKernel(options, (entry) => 'in' in entry || this.#unconfirmed.push(lineOf(entry)));
    } catch (error) {
      this.#unconfirmed.push(lineOf({ fault: messageOf(error) }));
    }
  }

  async check({ scrubbed, ...entry }: Entry): Promise<Difference | undefined> {
    const replayed = this.#unconfirmed.shift();
    if ('in' in entry || 'end' in entry) {
      if (replayed !== undefined) return { replayed };
      if ('end' in entry) return undefined;
      try {
        throwingAtOnce(() => this.#kernel?.accept(entry.in, entry.at));
      } catch {
        // The tap has noted the fault, and the journal must have it too.
      }
      return macrotask(undefined);
    }
    const recorded = lineOf(entry);
    const agrees = recorded === replayed || (scrubbed && replayed && fitsAroundMarks(recorded, replayed));
    return agrees ? undefined : { recorded, replayed };
  }
}
