import { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import type { TaskOptions } from './contract.ts';
import { type Endpoint, resolveEndpoint } from './providers.ts';

const count = (name: string, least: number) => {
  const error = `${name} must be a whole number, at least ${least}.`;
  return z.int({ error }).min(least, { error });
};

const taskSchema = z.object({
  task: z
    .string({ error: 'There is no task. Say in words what to do.' })
    .trim()
    .min(1, 'The task is empty. Say in words what to do.')
    .max(LIMITS.stepCharacters, `The task is over the limit of ${LIMITS.stepCharacters} characters. Shorten it.`),
  maxSteps: count('The step limit', 1).default(50),
  maxTokens: count('The token limit', 1).default(2_000_000),
  context: count('The context size', 4_000).optional(),
});

export type Plan = Required<z.infer<typeof taskSchema>> & { endpoint: Endpoint };

/** Checks the options and fills in the defaults, before a browser is started. Throws a ReinsError. */
export function planTask(options: TaskOptions): Plan {
  const { data, error } = taskSchema.safeParse(options);
  if (!data) throw new ReinsError('bad-arguments', error.issues.map(({ message }) => message).join(' '));
  const endpoint = resolveEndpoint(options);
  return { ...data, task: data.task.toWellFormed(), endpoint, context: data.context ?? endpoint.provider.context };
}
