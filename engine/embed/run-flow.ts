import { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import type { FlowOptions, FlowResult } from '../flows/flow-run.ts';
import { describeIssue } from '../live/settings-file.ts';
import { callsAwaitingHuman } from './calls-awaiting-human.ts';
import { type Browser, partsOf } from './embed.ts';

const path = z.string().min(1);
const values = z.record(z.string(), z.string());

/** A misspelt `out` must not pass for none, or a second run would do every row again. */
const optionsSchema = z.strictObject({
  flow: path,
  set: values.optional(),
  each: z.union([path, z.array(values)], 'give the path of a CSV file, or rows whose values are strings').optional(),
  ...{ base: path.optional(), out: path.optional(), junit: path.optional() },
  ...{ repeat: z.array(z.int()).optional(), from: z.int().optional() },
  signal: z.instanceof(AbortSignal).optional(),
  onRow: z.custom((value) => typeof value === 'function', 'must be a function').optional(),
});

/**
 * Runs a flow, and leaves the browser open. Rejects with a `ReinsError`, before anything is done, when an option or a
 * file is wrong or something is missing. How the rows ended is in the result.
 */
export async function runFlow(browser: Browser, options: FlowOptions): Promise<FlowResult> {
  const parts = partsOf(browser);
  const { error } = optionsSchema.safeParse(options);
  if (error)
    throw new ReinsError(
      'bad-arguments',
      `The options of runFlow(): ${describeIssue(error.issues, Object.keys(optionsSchema.shape))[1]}`,
    );
  const run = await (await import('../flows/flow-run.ts')).FlowRun.open(options, parts.settings);
  try {
    return await run.run(parts.backend, callsAwaitingHuman(parts.backend, parts.askHuman).finish);
  } finally {
    await run.close();
  }
}
