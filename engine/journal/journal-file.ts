import {
  closeSync,
  createReadStream,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { SIGNATURE } from '../../core/journal-signature.ts';
import { writeLine } from '../../trace/trace-file.ts';

/** Some 30,000 steps on ordinary pages. A journal that nobody watches must not fill the disk. */
const MOST_BYTES = 1_000_000_000;

const create = (path: string) => openSync(path, 'wx', 0o600);

function isJournal(path: string): boolean {
  const start = Buffer.alloc(SIGNATURE.length);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString() === SIGNATURE;
}

/** A host that restarts Reins after a crash must not wipe out the journal of that crash. */
function makeWay(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return;
  if (!found.isFile() || (found.size > 0 && !isJournal(path))) throw new Error('it exists and is not a journal');
  let number = 1;
  while (existsSync(`${path}.${number}`)) number++;
  if (found.size > 0) renameSync(path, `${path}.${number}`);
  else rmSync(path);
}

/** A file of lines that only its owner can read. Each is written through at once, so a killed process loses none. */
export class JournalFile {
  readonly #path: string;
  #descriptor: number;
  #length = 0;

  constructor(
    path: string,
    private readonly mostBytes = MOST_BYTES,
  ) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    makeWay(path);
    this.#descriptor = create(path);
    this.#path = realpathSync(path);
  }

  /** Throws when the line does not fit, and leaves the file ending with the line before it. */
  append(line: string): void {
    if (this.#length + Buffer.byteLength(line) >= this.mostBytes)
      throw new Error(`it has reached the limit of ${this.mostBytes / 1e6} MB`);
    this.#length = writeLine(this.#descriptor, line, this.#length);
  }

  /** Passes every line through `edit`, those that are appended meanwhile too. If it fails, the file stays as it is. */
  async rewrite(edit: (line: string) => string | undefined): Promise<void> {
    const draftPath = join(dirname(this.#path), `.${basename(this.#path)}.${process.pid}`);
    const draft = create(draftPath);
    let [read, written] = [0, 0];
    try {
      while (read < this.#length) {
        const input = createReadStream(this.#path, { start: read, end: this.#length - 1 });
        read = this.#length;
        for await (const line of createInterface({ input })) {
          const edited = edit(line);
          if (edited !== undefined) written = writeLine(draft, edited, written);
        }
      }
      if (statSync(this.#path).ino !== fstatSync(this.#descriptor).ino) throw new Error('it has been moved');
      renameSync(draftPath, this.#path);
    } catch (error) {
      closeSync(draft);
      rmSync(draftPath, { force: true });
      throw error;
    }
    closeSync(this.#descriptor);
    this.#descriptor = draft;
    this.#length = written;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
