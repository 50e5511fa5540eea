import { type ChildProcess, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { pipeTransport } from '../transports/pipe-transport.ts';
import type { Transport } from '../transports/transport.ts';
import { type Profile, REMOVAL, removeFolders, socketFolderOf } from './profile.ts';
import { REFUSES_DEBUGGING } from './start-failure.ts';

/** Chrome leaves by itself when its pipe closes. A kept profile gets longer, to write its cookies. */
const GRACE_MS = { temporary: 1_000, kept: 5_000 };
const LOG_CHARACTERS = 4_000;
const GROUPS = process.platform !== 'win32';

/** The browsers whose profile must go if this process exits without closing them. */
const temporary = new Set<ChromeProcess>();
process.on('exit', () => {
  for (const chrome of temporary) chrome.abandon();
});

/** A running Chrome. When it or its pipe ends, so do the other, its helper processes and a temporary profile. */
export class ChromeProcess {
  readonly transport: Transport;
  readonly #child: ChildProcess;
  readonly #profile: Profile;
  #log = '';
  /** Once it has answered, a page can get words into its log. */
  #isStarting = true;

  constructor({ executable, flags, profile }: { executable: string; flags: string[]; profile: Profile }) {
    this.#profile = profile;
    // In a group of its own, Chrome is not hit by the terminal's Ctrl-C, and can be ended with all its helpers.
    const child = spawn(executable, flags, { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'], detached: GROUPS });
    this.#child = child;
    if (profile.temporary) temporary.add(this);
    child.stderr?.setEncoding('utf8').on('data', (text: string) => this.#note(text));
    child.on('error', (error) => this.#note(error.message));

    const fromBrowser = child.stdio[4] as Readable;
    const pipe = pipeTransport({ toBrowser: child.stdio[3] as Writable, fromBrowser });
    fromBrowser.once('data', () => {
      this.#isStarting = false;
    });
    const exited = new Promise<void>((resolve) => child.on('exit', resolve).on('error', () => resolve()));
    exited.then(() => fromBrowser.destroy());
    const gone = pipe.closed.then(() => this.#clearUp(exited));
    this.transport = { ...pipe, close: () => pipe.close().then(() => gone) };
  }

  get pid(): number {
    return this.#child.pid ?? 0;
  }

  /** The end of what it has written to stderr. */
  get log(): string {
    return this.#log;
  }

  /** Clears up with no waiting, as an exit handler must. */
  abandon(): void {
    this.#kill();
    try {
      for (const folder of this.#leavings()) rmSync(folder, REMOVAL);
    } catch {
      // The next start sweeps it.
    }
  }

  async #clearUp(exited: Promise<void>): Promise<void> {
    const impatience = setTimeout(() => this.#kill(), this.#profile.temporary ? GRACE_MS.temporary : GRACE_MS.kept);
    // The link to the socket goes early in Chrome's exit, so it is read first.
    const leavings = this.#leavings();
    await exited;
    clearTimeout(impatience);
    this.#kill();
    await removeFolders(leavings);
    temporary.delete(this);
    this.#child.stderr?.destroy();
  }

  /** A kept profile's socket may be that of another browser, which took the profile first. */
  #leavings(): string[] {
    const { path, temporary } = this.#profile;
    return temporary ? [...socketFolderOf(path), path] : [];
  }

  #kill(): void {
    try {
      if (GROUPS && this.pid) process.kill(-this.pid, 'SIGKILL');
      else this.#child.kill('SIGKILL');
    } catch {
      // Nothing of the group is left.
    }
  }

  #note(text: string): void {
    this.#log = (this.#log + text).slice(-LOG_CHARACTERS);
    if (this.#isStarting && REFUSES_DEBUGGING.test(this.#log)) void this.transport.close();
  }
}
