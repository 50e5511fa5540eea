import { messageOf, ReinsError } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { VERSION } from '../../core/version.ts';
import type { Scrubber } from '../../policy/scrub.ts';
import type { KernelSettings } from '../kernel/io.ts';
import type { Kernel, KernelOptions } from '../kernel/kernel.ts';
import type { Vault } from '../live/vault.ts';
import { censoredLine, rescrubJournal } from './censor.ts';
import { type Entry, JOURNAL_FORMAT, lineOf } from './entries.ts';
import { JournalFile } from './journal-file.ts';
import { tappedKernel } from './tap.ts';

/** Writes one kernel's journal. */
export class Recorder {
  readonly #file: JournalFile;
  /** The scrubber that every line so far has passed, or is about to. */
  #applied: Scrubber;
  #rewriting = Promise.resolve();
  #stopped = false;
  #problem: string | undefined;

  constructor(private readonly options: { path: string; settings: KernelSettings; vault: Vault; mostBytes?: number }) {
    const { path, settings, vault, mostBytes } = options;
    this.#applied = vault.scrubber;
    try {
      this.#file = new JournalFile(path, mostBytes);
      this.#file.append(lineOf({ journal: 'reins', format: JOURNAL_FORMAT, engine: VERSION, settings }));
    } catch (cause) {
      const advice = `The journal cannot be kept in ${path}: ${messageOf(cause)}. Name another file.`;
      throw new ReinsError('bad-file', advice, { cause });
    }
  }

  createKernel(options: KernelOptions): Kernel {
    return tappedKernel(options, (entry) => {
      this.#write(entry);
      // Not at each key: the beginning of a password that is still being typed may be an ordinary word.
      if ('out' in entry && entry.out.kind === 'reply') this.#catchUp();
    });
  }

  /** Adds what has gone wrong with the journal since the last reply. */
  annotate(reply: Reply): Reply {
    const problem = this.#problem;
    this.#problem = undefined;
    return problem ? { ...reply, text: `${reply.text}\n${problem}` } : reply;
  }

  async close(): Promise<void> {
    this.#write({ end: true });
    this.#catchUp();
    this.#stopped = true;
    await this.#rewriting;
    this.#file.close();
  }

  #write(entry: Entry): void {
    if (this.#stopped) return;
    try {
      this.#file.append(censoredLine(entry, this.options.vault.scrubber));
    } catch (error) {
      // Nothing after a gap could be replayed.
      this.#stopped = true;
      this.#complain(`has stopped: ${messageOf(error)}. Earlier lines are kept. Start Reins again to record more`);
    }
  }

  /** Takes the secrets that have become known out of the earlier lines. */
  #catchUp(): void {
    const { scrubber } = this.options.vault;
    if (scrubber === this.#applied) return;
    this.#applied = scrubber;
    this.#rewriting = this.#rewriting
      .then(() => this.#file.rewrite(rescrubJournal(scrubber)))
      .catch((error) => this.#complain(`may hold a secret, as it could not be rewritten: ${messageOf(error)}`));
  }

  #complain(what: string): void {
    this.#problem = `The journal ${this.options.path} ${what}.`;
    process.emitWarning(this.#problem, 'ReinsJournalWarning');
  }
}
