import { ReinsError } from '../../core/failure.ts';
import { rerun as runSteps, type Stop } from '../../engine/embed/rerun.ts';
import { loadSecrets } from '../../engine/live/settings-file.ts';
import { isRecording } from '../../trace/read-trace.ts';
import { type RerunStep, rerunStepsOf } from '../../trace/rerun-steps.ts';
import type { Invocation } from '../command-table.ts';
import { FLOW_FLAGS } from '../flow-flags.ts';
import { attended, withEngine } from '../own-engine.ts';
import { say } from '../print-lines.ts';

function remedyFor(recorded: RerunStep | undefined): string {
  if (recorded?.kind === 'human') return '';
  if (recorded?.kind === 'step' && recorded.fromHuman) return `, or give "${recorded.secret}" in a --secrets file`;
  return ', or lift the gate with --allow';
}

function report({ number, why, reply, page }: Stop, steps: RerunStep[]): void {
  say(`Stopped at step ${number} of ${steps.length}: ${why}.`);
  if (reply?.status === 'handoff') say(`Rerun it at a terminal to be asked${remedyFor(steps[number - 1])}.`);
  for (const line of [reply?.text ?? [], page ? ['The page now:', page] : []].flat().join('\n').split('\n')) say(line);
}

export async function rerun(invocation: Invocation): Promise<number> {
  const {
    operands: [path = ''],
    settings,
    privatePaths,
    values,
    lists,
  } = invocation;
  if (!(await isRecording(path))) return (await import('./rerun-flow.ts')).rerunFlow(invocation);
  const flag = Object.keys({ ...values, ...lists }).find((name) =>
    Object.keys(FLOW_FLAGS).some((usage) => usage.startsWith(`--${name} `)),
  );
  if (flag)
    throw new ReinsError(
      'bad-arguments',
      `--${flag} is for a flow, and ${path} is a trace. \`reins flow\` makes a flow of it.`,
    );
  const { steps, skips, problems, caveats } = await rerunStepsOf(path);
  for (const { line, why } of skips) say(`note: line ${line}: ${why}`);
  const secrets = Object.keys(loadSecrets(settings.secrets));
  const options = {
    name: 'Rerun',
    settings,
    quiet: !process.stdin.isTTY,
    privatePaths: [...privatePaths, path],
    task: `rerun of ${path}`,
  };
  return withEngine(options, async (engine) => {
    const stop = await runSteps(steps, {
      call: attended(engine, settings),
      secrets,
      settings,
      problems,
      onStep: ({ says }, number) => say(`${number}/${steps.length} ${says}`),
    });
    if (stop) report(stop, steps);
    else say(`Done: ${steps.length} of ${steps.length} steps.`);
    for (const caveat of caveats) say(caveat);
    return stop ? 1 : 0;
  });
}
