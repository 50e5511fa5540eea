import type { TaskOptions } from '../../agent/loop/contract.ts';
import { planTask } from '../../agent/loop/plan.ts';
import { runLoop } from '../../agent/loop/run-loop.ts';
import { tellHuman } from '../../console/tell-human.ts';
import { ReinsError } from '../../core/failure.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import type { Invocation } from '../command-table.ts';
import { printLines } from '../print-lines.ts';
import { lastLine, oneLine, progressLine } from '../run-progress.ts';
import { stopSignal } from '../signals.ts';
import { askHere } from '../terminal-handoff.ts';

const say = (line: string) => void process.stderr.write(`${line}\n`);

function taskOf({ operands: [task = ''], values }: Invocation): TaskOptions {
  const { model, baseUrl } = values;
  if (!model) throw new ReinsError('bad-arguments', 'Name the model with --model PROVIDER/MODEL.');
  const [maxSteps, maxTokens, context] = [values.maxSteps, values.maxTokens, values.context].map((word) =>
    word === undefined ? undefined : Number(word),
  );
  return { task, model, baseUrl, maxSteps, maxTokens, context };
}

/** Only the model's summary goes to stdout. */
export async function run(invocation: Invocation): Promise<number> {
  const task = taskOf(invocation);
  planTask(task);
  const engine = await openAttendedEngine({
    name: invocation.values.model,
    settings: invocation.settings,
    privatePaths: invocation.privatePaths,
  });
  const stopped = new AbortController();
  let signalCode: number | undefined;
  void stopSignal().then((code) => {
    signalCode = code;
    stopped.abort();
  });
  try {
    const result = await runLoop({
      ...task,
      engine,
      signal: stopped.signal,
      onHandoff: askHere(engine.handoffControl),
      onProgress: (progress) => say(progressLine(progress)),
    });
    const byModel = result.reason === 'completed' || result.reason === 'gave_up';
    if (!byModel) tellHuman(oneLine(result.summary));
    else if (result.summary) await printLines(result.summary.replaceAll('\t', '  ').split(/\r?\n/));
    // A model that never answered has nothing to count, and its error stays the only line.
    if (result.usage.input > 0) say(lastLine(result));
    return result.status === 'success' ? 0 : (signalCode ?? 1);
  } finally {
    await engine.close();
  }
}
