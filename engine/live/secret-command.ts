import type { ExecFileException } from 'node:child_process';
import { type Failure, failure } from '../../core/failure.ts';

export interface SecretCommand {
  words: [program: string, ...args: string[]];
  cwd: string;
}

/** Time for a person to unlock a password manager, within the time of one call. */
const COMMAND_MS = 20_000;
const MOST_BYTES = 16_000;

/** Node's own message quotes the command line and what it printed. */
function causeOf({ code, killed, signal }: ExecFileException, ms: number): string {
  if (code === 'ENOENT') return 'names a program that was not found';
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `printed more than ${MOST_BYTES / 1000} kB`;
  if (killed) return `did not finish in ${ms / 1000} s`;
  if (typeof code === 'number') return `ended with exit code ${code}`;
  return `could not run (${code ?? signal})`;
}

/** What the command prints, less its last line break. It runs with no shell and no input. */
export async function runSecretCommand(
  name: string,
  { words: [program, ...args], cwd }: SecretCommand,
  { signal, ms = COMMAND_MS }: { signal?: AbortSignal; ms?: number } = {},
): Promise<string | Failure> {
  const { execFile } = await import('node:child_process');
  const failed = (cause: string) =>
    failure(
      'bad-secret',
      `The command of the secret ${name} ${cause}, so nothing was typed. Ask the user to try it in a terminal.`,
    );
  const options = {
    cwd,
    signal,
    timeout: ms,
    killSignal: 'SIGKILL',
    maxBuffer: MOST_BYTES,
    windowsHide: true,
  } as const;
  return new Promise<string | Failure>((resolve) => {
    const child = execFile(program, args, options, (error, output) =>
      resolve(error ? failed(causeOf(error, ms)) : output.replace(/[\r\n]+$/, '') || failed('printed nothing')),
    );
    child.stdin?.end();
  }).catch((error) => failed(causeOf(error, ms)));
}
