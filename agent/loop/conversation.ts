import type { ModelMessage, ToolResultPart } from 'ai';
import type { Reply } from '../../core/reply.ts';
import { estimateTokens } from '../../core/tokens.ts';
import { listTools } from '../tools.ts';
import type { AgentUsage } from './contract.ts';
import type { ToolCall, Turn } from './model.ts';
import { PROMPTS } from './prompts.ts';
import type { Provider } from './providers.ts';

export type ToolResult = Pick<Reply, 'status' | 'text' | 'image'> & { call: ToolCall };

/** A guess that stands only until the provider's next count. */
const IMAGE_TOKENS = 1_600;

/** Other providers ignore it, and cache a repeated prefix unasked. */
const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

export const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Providers reject a made-up name with odd characters, and the SDK looks names up in plain objects. */
const legalName = (name: string) => (/^[\w-]{1,64}$/.test(name) && !(name in {}) ? name : 'unknown');

function resultPart({ call, status, text, image }: ToolResult): ToolResultPart {
  const part = { type: 'tool-result', toolCallId: call.toolCallId, toolName: legalName(call.toolName) } as const;
  if (!image) return { ...part, output: { type: status === 'ok' ? 'text' : 'error-text', value: text } };
  const picture = { type: 'image-data', data: image.data, mediaType: image.mimeType } as const;
  return { ...part, output: { type: 'content', value: [{ type: 'text', text }, picture] } };
}

/** A history that only grows, so that each request starts with the bytes of the one before. */
export class Conversation {
  readonly #provider: Provider;
  readonly #messages: ModelMessage[] = [{ role: 'system', content: PROMPTS.system }];
  /** Where the last answered request ended, which is where the provider's cache does. */
  #answered = 0;
  /** The provider's last count, plus an estimate of what came after it. */
  tokens = estimateTokens(PROMPTS.system + JSON.stringify(listTools()));
  images = 0;

  /** `notes` carry on from an earlier conversation. They draw on pages, so they never speak as the user. */
  constructor(provider: Provider, { task, notes, outline }: { task: string; notes?: string; outline: string }) {
    this.#provider = provider;
    if (notes === undefined) {
      this.tell(`${PROMPTS.task(task)}\n\n${PROMPTS.page(outline)}`);
      return;
    }
    this.tell(PROMPTS.task(task));
    this.#messages.push({ role: 'assistant', content: notes });
    this.tokens += estimateTokens(notes);
    this.tell(PROMPTS.page(outline));
  }

  /**
   * Marks the system prompt, which all tasks share, and the end, for the next request to read. Anthropic looks only
   * 20 blocks back from a mark, so the previous end keeps its mark too.
   */
  get messages(): ModelMessage[] {
    const marked = [0, this.#answered, this.#messages.length - 1];
    return this.#messages.map((message, at) =>
      marked.includes(at) ? { ...message, providerOptions: CACHE_MARK } : message,
    );
  }

  /** Not yet answered, so compacting would gain nothing. */
  get fresh(): boolean {
    return this.#answered === 0;
  }

  tell(text: string): void {
    this.#messages.push({ role: 'user', content: text });
    this.tokens += estimateTokens(text);
  }

  /** Notes that the messages were answered, and returns what that cost. */
  count({ usage, text, calls }: Turn): AgentUsage {
    const input = usage.input || this.tokens;
    const output = usage.output || estimateTokens(text + calls.map((call) => JSON.stringify(call.input)).join());
    this.#answered = this.#messages.length - 1;
    this.tokens = input + output;
    return { input, output, cached: usage.cached ?? 0 };
  }

  /** Appends an answer, less what providers refuse to be sent back: blank text, and arguments that are no object. */
  keep({ content }: Turn): void {
    const parts = content
      .filter((part) => part.type !== 'text' || part.text.trim())
      .map((part) =>
        part.type === 'tool-call'
          ? { ...part, toolName: legalName(part.toolName), input: isObject(part.input) ? part.input : {} }
          : part,
      );
    this.#messages.push({ role: 'assistant', content: parts });
  }

  answer(results: readonly ToolResult[]): void {
    const apart = this.#provider.textResults;
    const images = results.flatMap(({ image }) => image ?? []);
    const content = results.map((result) => resultPart(apart ? { ...result, image: undefined } : result));
    this.#messages.push({ role: 'tool', content });
    if (apart && images.length > 0) {
      const parts = images.map(({ data, mimeType }) => ({ type: 'image', image: data, mediaType: mimeType }) as const);
      this.#messages.push({ role: 'user', content: [{ type: 'text', text: PROMPTS.image }, ...parts] });
    }
    this.images += images.length;
    this.tokens += images.length * IMAGE_TOKENS + estimateTokens(results.map(({ text }) => text).join('\n'));
  }
}
