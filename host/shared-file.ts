import { readdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import signalExit from 'signal-exit';

// The lock library would end the process at a signal, ahead of whoever closes the browser. Its locks go stale instead.
signalExit.unload();

/** A lock that its holder has stopped renewing is taken over after `stale`. The others wait for longer than that. */
const LOCKING = { stale: 4_000, retries: { retries: 200, factor: 1, minTimeout: 40, maxTimeout: 80, randomize: true } };

const lockPathOf = (path: string) => join(dirname(path), `.${basename(path)}.lock`);

/** Keeps a file for this process until the result is called. It waits only for the lock of a killed one to go stale. */
export function holdLock(path: string): Promise<() => Promise<void>> {
  const retries = { ...LOCKING.retries, retries: 100 };
  // A machine that sleeps lets the lock go stale, which is no reason to end the run.
  const taking = lock(path, {
    ...LOCKING,
    retries,
    realpath: false,
    lockfilePath: lockPathOf(path),
    onCompromised() {},
  });
  return taking.then((release) => () => release().catch(() => {}));
}

/**
 * Replaces a private file that other processes also write, under a lock and in one step. The lock and the draft are
 * dotfiles, which are never uploaded.
 */
export async function updateSharedFile(path: string, contents: () => string): Promise<void> {
  const [folder, prefix] = [dirname(path), `.${basename(path)}.`];
  const drafts = `${prefix}draft-`;
  let lost: Error | undefined;
  const release = await lock(path, {
    ...LOCKING,
    realpath: false,
    lockfilePath: lockPathOf(path),
    onCompromised: (error) => (lost = error),
  });
  try {
    // A killed writer leaves its draft. One that was only slow, and lost the lock, then has none to put in place.
    for (const name of await readdir(folder))
      if (name.startsWith(drafts)) await rm(join(folder, name), { force: true });
    const draft = join(folder, drafts + crypto.randomUUID());
    await writeFile(draft, contents(), { flag: 'wx', mode: 0o600, flush: true });
    if (lost) throw lost;
    await rename(draft, path);
  } finally {
    if (!lost) await release();
  }
}
