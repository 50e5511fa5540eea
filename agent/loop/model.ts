import { setTimeout as delay } from 'node:timers/promises';
import {
  type AssistantContent,
  type FinishReason,
  generateText,
  jsonSchema,
  type ModelMessage,
  wrapLanguageModel,
} from 'ai';
import { listTools } from '../tools.ts';
import type { AgentUsage, TaskOptions } from './contract.ts';
import { faultOf } from './model-errors.ts';
import type { Endpoint } from './providers.ts';
import { Stop } from './stop.ts';

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  /** Unchecked. Arguments that are not JSON stay a string. */
  input: unknown;
}

/** One answer of the model. */
export interface Turn {
  text: string;
  calls: ToolCall[];
  finish: FinishReason;
  /** As it goes back into the history, with its reasoning and signatures. */
  content: Exclude<AssistantContent, string>;
  /** Some local servers count nothing. */
  usage: Partial<AgentUsage>;
}

/** The history is more than the model takes. */
export class Overflow extends Stop {}

export type Model = (messages: ModelMessage[]) => Promise<Turn>;

const RETRIES = 5;
const FIRST_WAIT_MS = 1_000;
const LONGEST_WAIT_MS = 5 * 60_000;

export async function openModel(
  endpoint: Endpoint,
  { signal, onProgress }: Pick<TaskOptions, 'signal' | 'onProgress'>,
): Promise<Model> {
  // The engine checks the arguments. Left to itself, OpenAI turns on strict mode, where no field is optional.
  const tools = Object.fromEntries(
    listTools().map(({ name, description, inputSchema }) => [
      name,
      { description, inputSchema: jsonSchema(inputSchema), strict: false },
    ]),
  );
  const fetch = endpoint.proxy && (await import('./proxy-fetch.ts')).fetchThrough(endpoint.proxy.url);
  const model = wrapLanguageModel({
    model: await endpoint.provider.load(endpoint.name, { baseURL: endpoint.url, apiKey: endpoint.key, fetch }),
    // The SDK prints warnings to the embedder's stdout, and its only switch for that is a global.
    middleware: {
      specificationVersion: 'v3',
      wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
    },
  });
  let reached = false;

  async function request(messages: ModelMessage[]): Promise<Turn> {
    const { text, toolCalls, finishReason, response, usage } = await generateText({
      ...endpoint.provider.request,
      model,
      tools,
      messages,
      allowSystemInMessages: true,
      abortSignal: signal,
      // The SDK's own retries are silent, and ignore a Retry-After of a minute or more.
      maxRetries: 0,
    });
    reached = true;
    const content = response.messages.find((message) => message.role === 'assistant')?.content;
    return {
      text: text.trim(),
      calls: toolCalls,
      finish: finishReason,
      content: Array.isArray(content) ? content : [],
      usage: { input: usage.inputTokens, output: usage.outputTokens, cached: usage.inputTokenDetails.cacheReadTokens },
    };
  }

  return async (messages) => {
    for (let retries = 0; ; retries++) {
      try {
        return await request(messages);
      } catch (error) {
        signal?.throwIfAborted();
        const { kind, cause, advice, waitMs = FIRST_WAIT_MS * 2 ** retries } = faultOf(error, endpoint);
        if (kind === 'overflow') throw new Overflow('model_error', `${cause} ${advice}`);
        // An endpoint that has never answered is more likely mistyped than down.
        reached ||= kind === 'busy';
        if (kind === 'final' || !reached || retries === RETRIES) throw new Stop('model_error', `${cause} ${advice}`);
        if (waitMs > LONGEST_WAIT_MS) {
          throw new Stop('model_error', `${cause} Try again in ${Math.ceil(waitMs / 60_000)} minutes.`);
        }
        onProgress?.({ type: 'retry', text: cause, waitMs });
        await delay(waitMs, undefined, { signal });
      }
    }
  };
}
