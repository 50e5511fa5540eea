import { readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ReinsError } from '../../core/failure.ts';
import { commandLineOf } from '../../host/processes.ts';

/** On Linux and macOS, a link to `HOST-PID`. Windows locks a file instead, and Chrome then declines to start. */
const LOCK = 'SingletonLock';
const BROWSER_COMMAND = /chrom|edge|brave|--user-data-dir/i;

/** A host that restarts its server starts the new one while the old one's browser is still leaving. */
const PATIENCE = { tries: 10, ms: 100 };

/** The browser that has the profile open. A lock left by a crash on this machine has no holder. */
export async function holderOf(
  profile: string,
  platform: NodeJS.Platform = process.platform,
): Promise<{ host: string; pid: number } | undefined> {
  const [, host, pid] = /^(.+)-(\d+)$/.exec(await readlink(join(profile, LOCK)).catch(() => '')) ?? [];
  if (!host) return undefined;
  const holder = { host, pid: Number(pid) };
  return host !== hostname() || (await runsBrowser(holder.pid, platform)) ? holder : undefined;
}

/** A second Chrome on a held profile opens a tab in the first, and kills it if it is slow to answer. */
export async function assertUnlocked(profile: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    const holder = await holderOf(profile);
    if (!holder) return;
    if (tries === PATIENCE.tries) {
      throw new ReinsError(
        'no-browser',
        `The profile ${profile} is in use by the browser with process id ${holder.pid} on ${holder.host}. ` +
          `Close it or choose another --profile. If it no longer runs, delete ${join(profile, LOCK)}.`,
      );
    }
    await delay(PATIENCE.ms);
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** After a crash the number may belong to a zombie or, after a reboot, to any program. */
async function runsBrowser(pid: number, platform: NodeJS.Platform): Promise<boolean> {
  const command = await commandLineOf(pid, platform);
  // A process that cannot be named is taken for a browser.
  return command === undefined ? isAlive(pid) : BROWSER_COMMAND.test(command);
}
