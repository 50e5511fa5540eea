import { callsThatWait } from '../../agent/loop/human.ts';
import type { Settings } from '../../core/settings.ts';
import type { Engine } from '../../engine/contract.ts';
import { rerun as makeMoves, type Stop } from '../../engine/embed/rerun.ts';
import { loadSecrets } from '../../engine/live/settings-file.ts';
import { type Move, movesOf } from '../../trace/rerun-steps.ts';
import { askHere } from '../ask-here.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import { printable } from '../print-lines.ts';
import { stopSignal } from '../signals.ts';

const say = (line: string) => process.stdout.write(`${printable(line)}\n`);

/** At a terminal the rerun waits for its human. Unattended, it stops at a handoff. */
function attended(engine: Engine): Engine['call'] {
  if (!process.stdin.isTTY) return engine.call;
  return callsThatWait({ engine, onHandoff: askHere(engine.desk) });
}

function remedyFor(move: Move | undefined): string {
  if (move?.kind === 'human') return '';
  if (move?.kind === 'step' && move.fromHuman) return `, or give "${move.secret}" in a --secrets file`;
  return ', or lift the gate with --allow';
}

function report({ number, why, reply, page }: Stop, moves: Move[]): void {
  say(`Stopped at step ${number} of ${moves.length}: ${why}.`);
  if (reply?.status === 'handoff') say(`Rerun it at a terminal to be asked${remedyFor(moves[number - 1])}.`);
  for (const line of [reply?.text ?? [], page ? ['The page now:', page] : []].flat().join('\n').split('\n')) say(line);
}

export async function rerun(
  { path, privatePaths }: { path: string; privatePaths: string[] },
  settings: Settings,
): Promise<number> {
  const { moves, skips, problems, caveats } = await movesOf(path);
  for (const { line, why } of skips) say(`note: line ${line}: ${why}`);
  const secrets = Object.keys(loadSecrets(settings.secrets));
  const engine = await openAttendedEngine({
    settings,
    quiet: !process.stdin.isTTY,
    privatePaths: [...privatePaths, path],
    task: `rerun of ${path}`,
  });

  async function run(): Promise<number> {
    const stop = await makeMoves(moves, {
      call: attended(engine),
      secrets,
      settings,
      problems,
      onMove: ({ says }, number) => say(`${number}/${moves.length} ${says}`),
    });
    if (stop) report(stop, moves);
    else say(`Done: ${moves.length} of ${moves.length} steps.`);
    for (const caveat of caveats) say(caveat);
    return stop ? 1 : 0;
  }

  try {
    return await Promise.race([run(), stopSignal()]);
  } finally {
    await engine.close();
  }
}
