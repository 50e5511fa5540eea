import { ReinsError } from '../../core/failure.ts';
import { type Browser, launch, partsOf } from '../../engine/embed/embed.ts';
import type { LaunchOptions } from '../../engine/embed/embed-options.ts';
import type { AgentResult, TaskOptions } from './contract.ts';
import { planTask } from './plan.ts';

/** Either `browser`, which is left open, or the options of `launch` for one that lasts as long as the task. */
export interface AgentOptions extends TaskOptions, Omit<LaunchOptions, 'task' | 'model' | 'inspect'> {
  browser?: Browser;
}

async function runIn(browser: Browser, task: TaskOptions): Promise<AgentResult> {
  const parts = partsOf(browser);
  const { runLoop } = await import('./run-loop.ts');
  // No console is open here, so only `onHandoff` can answer a handoff.
  return runLoop({ ...task, engine: { ...parts.backend, handoffControl: undefined }, onHandoff: parts.askHuman });
}

/**
 * Lets a model carry out a task. Rejects with a `ReinsError` when an option is wrong or the browser does not start;
 * every other ending is a result.
 */
export async function runAgent(options: AgentOptions): Promise<AgentResult> {
  const { browser, task, model, baseUrl, apiKey, maxSteps, maxTokens, context, signal, onProgress, ...settings } =
    options;
  const taskOptions = { task, model, baseUrl, apiKey, maxSteps, maxTokens, context, signal, onProgress };
  planTask(taskOptions);
  if (browser) {
    // A limit such as `origins` must not be dropped in silence.
    const stray = Object.keys(settings).join(', ');
    if (stray) throw new ReinsError('bad-arguments', `With browser, give ${stray} to launch() or connect() instead.`);
    return runIn(browser, taskOptions);
  }
  if ('inspect' in settings) throw new ReinsError('bad-arguments', 'Give inspect to launch(), and pass its browser.');
  const own = await launch(settings);
  try {
    return await runIn(own, taskOptions);
  } finally {
    await own.close();
  }
}
