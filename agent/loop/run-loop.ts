import { messageOf } from '../../core/failure.ts';
import type { AgentResult, TaskOptions } from './contract.ts';
import { converse, type Meter } from './converse.ts';
import type { HumanOptions } from './human.ts';
import { openModel } from './model.ts';
import { planTask } from './plan.ts';
import { Stop } from './stop.ts';
import { createToolRunner } from './tool-runner.ts';

type LoopOptions = TaskOptions & HumanOptions;

/**
 * Lets a model carry out one task on an engine, which it leaves open. Rejects with a ReinsError when the options are
 * wrong or the browser does not start. After that, however the task ends, it ends its trace and resolves.
 */
export async function runLoop(options: LoopOptions): Promise<AgentResult> {
  const { engine, signal, onProgress } = options;
  const plan = planTask(options);
  const [model] = await Promise.all([openModel(plan.endpoint, options), engine.start()]);
  const meter: Meter = { steps: 0, usage: { input: 0, output: 0, cached: 0 } };
  const begins = { task: plan.task, model: options.model };
  try {
    const tools = createToolRunner({ ...options, begins });
    const { status, summary: said = '', save } = await converse({ plan, model, tools, meter, onProgress });
    const saving = save ? await engine.call('done', { status, summary: said, save }) : undefined;
    if (saving?.status !== 'ok') await engine.call('done', { status, summary: said });
    const told = saving?.text
      .split('\n')
      .at(-1)
      ?.replace(/^failed 1: bad-file\.(.*) The task has not ended.*/, 'No flow was saved.$1');
    const summary = [said, told].filter(Boolean).join('\n');
    return { status, reason: status === 'success' ? 'completed' : 'gave_up', summary, ...meter };
  } catch (error) {
    const cause = signal?.aborted ? new Stop('cancelled', 'The task was cancelled.') : error;
    const reason = cause instanceof Stop ? cause.reason : undefined;
    const summary = messageOf(cause).slice(0, 2_000).toWellFormed();
    await engine.call('done', { status: 'failed', summary }, { reason, begins });
    if (!reason) throw error;
    return { status: 'failed', reason, summary, ...meter };
  }
}
