import { isFailure } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { parseRequest, type RequestOf } from '../../core/requests.ts';
import type { CallOptions } from '../../engine/contract.ts';
import type { TaskOptions } from './contract.ts';
import { isObject, type ToolResult } from './conversation.ts';
import { describeCall } from './describe-call.ts';
import { callsThatWait, type HumanOptions } from './human.ts';
import type { ToolCall } from './model.ts';
import { PROMPTS } from './prompts.ts';
import { countRepeats } from './repetition.ts';
import { Stop } from './stop.ts';

/** The count of repeats that draws a warning. The next one ends the task. */
const WARN_AT = 2;

export type ToolRunner = ReturnType<typeof createToolRunner>;

export function createToolRunner(
  options: HumanOptions & Pick<TaskOptions, 'onProgress' | 'signal'> & Pick<CallOptions, 'begins'>,
) {
  const { onProgress, signal, begins } = options;
  const callAndWait = callsThatWait(options);
  const repeatsOf = countRepeats();
  const log: string[] = [];

  async function callEngine(tool: string, args: unknown): Promise<Reply> {
    signal?.throwIfAborted();
    const reply = await callAndWait(tool, args, { signal, begins });
    signal?.throwIfAborted();
    if (reply.status === 'handoff') {
      throw new Stop(
        'human_unanswered',
        `The task needs a human (${reply.handoff?.kind}), and onHandoff gave no answer.`,
      );
    }
    if (reply.code === 'browser-closed' || reply.code === 'no-browser') {
      throw new Stop('browser_lost', 'The browser closed before the task was finished.');
    }
    return reply;
  }

  async function runOne(call: ToolCall, step: number): Promise<ToolResult> {
    const description = describeCall(call.toolName, call.input);
    onProgress?.({ type: 'call', step, text: description });
    const reply: Reply =
      isObject(call.input) || call.input === null
        ? await callEngine(call.toolName, call.input)
        : { status: 'failed', code: 'bad-arguments', text: PROMPTS.notJson, changes: [] };
    onProgress?.({ type: 'reply', step, reply });
    log.push(`${description.slice(0, 200).toWellFormed()}: ${reply.text.split('\n', 1)[0]}`);
    const result = { ...reply, call };
    const repeats = repeatsOf(result);
    if (repeats > WARN_AT) throw new Stop('agent_loop', `The model kept repeating itself: ${log.at(-1)}`);
    return repeats === WARN_AT ? { ...result, text: `${reply.text}\n${PROMPTS.repeating}` } : result;
  }

  return {
    /** Each call so far, with the engine's first line. */
    log,
    /** The current page in full. */
    outline: async () => (await callEngine('navigate', {})).text,
    /** Runs one answer's calls in order, up to the first that does not succeed, or a `done`. */
    async run(
      calls: readonly ToolCall[],
      step: number,
    ): Promise<{ results: ToolResult[] } | { done: RequestOf<'done'> }> {
      const results: ToolResult[] = [];
      for (const call of calls) {
        // A `done` that was written before its step failed would report a false success.
        if (results.some(({ status }) => status !== 'ok')) {
          results.push({ call, status: 'failed', text: PROMPTS.skipped });
          continue;
        }
        const request = parseRequest(call.toolName, call.input);
        if (!isFailure(request) && request.tool === 'done') return { done: request };
        results.push(await runOne(call, step));
      }
      return { results };
    },
  };
}
