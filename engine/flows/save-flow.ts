import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Failure, failure, isFailure, messageOf, ReinsError } from '../../core/failure.ts';
import { plural } from '../../core/text.ts';
import { draftFlow, printFlow } from '../../flow/draft.ts';
import type { Line } from '../../trace/read-trace.ts';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import type { EngineOptions } from '../contract.ts';
import { boundsOf, writablePath } from '../live/folder-bounds.ts';

const AGAIN = 'The task has not ended: call done again';

/** Writes a task's flow to a new file, and gives the words that tell of it. `events` is undefined for a task that was too long to keep. */
export async function saveFlow(
  name: string,
  events: Line[] | undefined,
  options: EngineOptions,
): Promise<string | Failure> {
  if (!events) return failure('bad-file', `The task is too long to be saved as a flow. ${AGAIN} without save.`);
  const path = await writablePath(name, boundsOf(options));
  if (isFailure(path)) return { ...path, advice: `${path.advice} ${AGAIN}.` };
  try {
    const lines = draftFlow(await rerunStepsOf('The task', events));
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, printFlow(lines), { flag: 'wx', mode: 0o600 });
    return `Saved ${plural(lines.filter((line) => !('comment' in line)).length, 'step')} as a flow, its checks included, in ${path}. \`reins rerun\` runs it with no model.`;
  } catch (error) {
    if (error instanceof ReinsError) return failure('bad-file', `${error.advice} ${AGAIN} without save.`);
    const exists = error instanceof Error && 'code' in error && error.code === 'EEXIST';
    return failure(
      'bad-file',
      `${path} ${exists ? 'exists' : `cannot be written (${messageOf(error)})`}. ${AGAIN} with another name.`,
    );
  }
}
