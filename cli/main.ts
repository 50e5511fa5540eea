import { complaint, EXIT, type Printout, print } from './printout.ts';
import { askWarmDaemon, mayBeTool } from './shell/daemon-client.ts';
import { readPipedSteps, STDIN } from './shell/piped-steps.ts';

/** A running daemon parses a shell command itself, so that this process loads nothing more for it. */
async function main(argv: string[]): Promise<Printout> {
  const isPiped = argv.includes(STDIN) && mayBeTool(argv, (word) => word === 'act');
  const stdin = isPiped ? await readPipedSteps(process.stdin) : undefined;
  return (
    (await askWarmDaemon(argv, stdin)) ?? (await import('./program.ts')).runProgram({ argv, cwd: process.cwd(), stdin })
  );
}

// Node ends a process that has nothing left to wait for, even with a promise pending. That is no success.
process.exitCode = EXIT.failed;
void main(process.argv.slice(2)).catch(complaint).then(print).then(process.exit);
