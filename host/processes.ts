import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

type Words = [program: string, ...args: string[]];

interface ProcessRules {
  /** Prints a process's command line. */
  describe(pid: number): Words;
  /** For a process that does not answer, the mildest first. */
  rousing: NodeJS.Signals[];
  /** Ends a process with those that it started. Where this is absent, they are a process group. */
  endTree?(pid: number): Words;
}

export function processRules(platform: NodeJS.Platform): ProcessRules {
  if (platform === 'win32') {
    const query = (pid: number) =>
      `[Console]::OutputEncoding = [Text.Encoding]::UTF8; (Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CommandLine`;
    return {
      describe: (pid) => ['powershell', '-NoProfile', '-Command', query(pid)],
      rousing: ['SIGKILL'],
      endTree: (pid) => ['taskkill', '/pid', `${pid}`, '/T', '/F'],
    };
  }
  return {
    // A slim Linux image has no ps.
    describe: (pid) =>
      platform === 'linux' ? ['cat', `/proc/${pid}/cmdline`] : ['ps', '-ww', '-o', 'args=', '-p', `${pid}`],
    rousing: ['SIGCONT', 'SIGKILL'],
  };
}

export const PROCESSES = processRules(process.platform);

const run = ([program, ...args]: Words) => promisify(execFile)(program, args, { windowsHide: true });

/** Its words with spaces between them and no quotes. Undefined if it is gone, or a sandbox forbids asking. */
export function commandLineOf(pid: number, platform = process.platform): Promise<string | undefined> {
  return run(processRules(platform).describe(pid)).then(
    ({ stdout }) => stdout.replaceAll('\0', ' ').replaceAll('"', '').trim(),
    () => undefined,
  );
}

/** Ends a process and those that it started. Without `endTree`, it must have been started `detached`. */
export async function endProcessTree(pid: number): Promise<void> {
  if (PROCESSES.endTree) await run(PROCESSES.endTree(pid));
  else process.kill(-pid);
}
