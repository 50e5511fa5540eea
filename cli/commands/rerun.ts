import { callsThatWait } from '../../agent/loop/human.ts';
import type { Settings } from '../../core/settings.ts';
import type { Engine } from '../../engine/contract.ts';
import { rerun as runSteps, type Stop } from '../../engine/embed/rerun.ts';
import { loadSecrets } from '../../engine/live/settings-file.ts';
import { type RerunStep, rerunStepsOf } from '../../trace/rerun-steps.ts';
import { askHere } from '../ask-here.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import { printable } from '../print-lines.ts';
import { stopSignal } from '../signals.ts';

const say = (line: string) => process.stdout.write(`${printable(line)}\n`);

/** At a terminal the rerun waits for its human. Unattended, it stops at a handoff. */
function attended(engine: Engine): Engine['call'] {
  if (!process.stdin.isTTY) return engine.call;
  return callsThatWait({ engine, onHandoff: askHere(engine.handoffControl) });
}

function remedyFor(rerunStep: RerunStep | undefined): string {
  if (rerunStep?.kind === 'human') return '';
  if (rerunStep?.kind === 'step' && rerunStep.fromHuman) return `, or give "${rerunStep.secret}" in a --secrets file`;
  return ', or lift the gate with --allow';
}

function report({ number, why, reply, page }: Stop, rerunSteps: RerunStep[]): void {
  say(`Stopped at step ${number} of ${rerunSteps.length}: ${why}.`);
  if (reply?.status === 'handoff') say(`Rerun it at a terminal to be asked${remedyFor(rerunSteps[number - 1])}.`);
  for (const line of [reply?.text ?? [], page ? ['The page now:', page] : []].flat().join('\n').split('\n')) say(line);
}

export async function rerun(
  { path, privatePaths }: { path: string; privatePaths: string[] },
  settings: Settings,
): Promise<number> {
  const { rerunSteps, skips, problems, caveats } = await rerunStepsOf(path);
  for (const { line, why } of skips) say(`note: line ${line}: ${why}`);
  const secrets = Object.keys(loadSecrets(settings.secrets));
  const engine = await openAttendedEngine({
    settings,
    quiet: !process.stdin.isTTY,
    privatePaths: [...privatePaths, path],
    task: `rerun of ${path}`,
  });

  async function run(): Promise<number> {
    const stop = await runSteps(rerunSteps, {
      call: attended(engine),
      secrets,
      settings,
      problems,
      onStep: ({ says }, number) => say(`${number}/${rerunSteps.length} ${says}`),
    });
    if (stop) report(stop, rerunSteps);
    else say(`Done: ${rerunSteps.length} of ${rerunSteps.length} steps.`);
    for (const caveat of caveats) say(caveat);
    return stop ? 1 : 0;
  }

  try {
    return await Promise.race([run(), stopSignal()]);
  } finally {
    await engine.close();
  }
}
