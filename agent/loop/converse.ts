import type { RequestOf } from '../../core/requests.ts';
import type { AgentResult, TaskOptions } from './contract.ts';
import { Conversation } from './conversation.ts';
import { type Model, Overflow, type Turn } from './model.ts';
import type { Plan } from './plan.ts';
import { PROMPTS } from './prompts.ts';
import { Stop } from './stop.ts';
import type { ToolRunner } from './tool-runner.ts';

/** The rest of the context is room for the notes, and for error in the estimate. */
const NEAR_FULL = 0.75;
/** Providers also limit a request's bytes and its number of images. */
const MOST_IMAGES = 20;
const ANSWERS_WITHOUT_A_CALL = 3;
const LOGGED_CALLS = 30;

export type Meter = Pick<AgentResult, 'steps' | 'usage'>;

interface Parts extends Pick<TaskOptions, 'onProgress'> {
  plan: Plan;
  model: Model;
  tools: ToolRunner;
  /** Kept up to date, so that it is right however the task ends. */
  meter: Meter;
}

const overLimit = (unit: 'step' | 'token', limit: number) =>
  new Stop(`${unit}_limit`, `The task was not finished in ${limit} ${unit}s. Raise --max-${unit}s to go on longer.`);

/** Asks the model and runs its calls until it calls `done`. Any other ending is a thrown Stop. */
export async function converse({ plan, model, tools, meter, onProgress }: Parts): Promise<RequestOf<'done'>> {
  const begin = async (notes?: string) =>
    new Conversation(plan.endpoint.provider, { task: plan.task, notes, outline: await tools.outline() });
  let conversation = await begin();

  /** Undefined when the history has outgrown the model. */
  async function ask(): Promise<Turn | undefined> {
    if (meter.steps >= plan.maxSteps) throw overLimit('step', plan.maxSteps);
    if (meter.usage.input + meter.usage.output >= plan.maxTokens) throw overLimit('token', plan.maxTokens);
    try {
      const turn = await model(conversation.messages);
      const cost = conversation.count(turn);
      for (const part of ['input', 'output', 'cached'] as const) meter.usage[part] += cost[part];
      if (turn.finish === 'content-filter') throw new Stop('model_error', `The model refused. ${turn.text}`.trim());
      return turn;
    } catch (error) {
      if (error instanceof Overflow && !conversation.fresh) return undefined;
      throw error;
    }
  }

  async function compact(notes?: string): Promise<void> {
    conversation = await begin(notes || PROMPTS.callLog(tools.log.slice(-LOGGED_CALLS)));
    onProgress?.({ type: 'compacted' });
  }

  for (let idle = 0; ; ) {
    if (!conversation.fresh && (conversation.tokens > plan.context * NEAR_FULL || conversation.images >= MOST_IMAGES)) {
      conversation.tell(PROMPTS.takeNotes);
      const turn = await ask();
      // Words that come with a call are a preamble, not notes.
      await compact(turn?.calls.length === 0 ? turn.text : undefined);
    }
    const turn = await ask();
    if (!turn) {
      await compact();
      continue;
    }
    const step = ++meter.steps;
    if (turn.text) onProgress?.({ type: 'said', step, text: turn.text });

    // The arguments of a call that was cut off can be valid and still not be what was meant.
    if (turn.calls.length === 0 || turn.finish === 'length') {
      if (++idle === ANSWERS_WITHOUT_A_CALL) {
        const last = turn.text ? `Its last words: ${turn.text}` : 'Check that it can use tools.';
        throw new Stop('model_error', `The model gave ${idle} answers in a row with no usable tool call. ${last}`);
      }
      if (turn.text && turn.calls.length === 0) conversation.keep(turn);
      conversation.tell(turn.finish === 'length' ? PROMPTS.cutOff : PROMPTS.noCall);
      continue;
    }
    idle = 0;
    const outcome = await tools.run(turn.calls, step);
    if ('done' in outcome) return outcome.done;
    conversation.keep(turn);
    conversation.answer(outcome.results);
  }
}
