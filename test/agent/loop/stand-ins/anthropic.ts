import { z } from 'zod';
import { checkImage, must, object, same, toolName, toolSchema } from './rules.ts';

const cache_control = z.strictObject({ type: z.literal('ephemeral') }).optional();
const block = (type, fields) => z.strictObject({ type: z.literal(type), ...fields, cache_control });
const id = z.string().regex(/^[a-zA-Z0-9_-]+$/);
const text = block('text', { text: z.string().regex(/\S/, 'text blocks must contain non-whitespace text') });
const image = block('image', {
  source: z.strictObject({ type: z.literal('base64'), media_type: z.string(), data: z.string().max(5_000_000) }),
});
const thinking = z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() });
const toolUse = block('tool_use', { id, name: toolName, input: object });
const toolResult = block('tool_result', {
  tool_use_id: id,
  content: z.union([z.string(), z.array(z.union([text, image]))]),
  is_error: z.boolean().optional(),
});
const message = (role, ...blocks) =>
  z.strictObject({ role: z.literal(role), content: z.array(z.discriminatedUnion('type', blocks)).min(1) });

const request = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(1),
  system: z.array(text),
  tools: z.array(
    z.strictObject({
      name: toolName,
      description: z.string(),
      input_schema: toolSchema,
      strict: z.boolean().optional(),
      cache_control,
    }),
  ),
  tool_choice: z.strictObject({ type: z.literal('auto') }).optional(),
  messages: z.array(
    z.discriminatedUnion('role', [
      message('user', text, image, toolResult),
      message('assistant', text, thinking, toolUse),
    ]),
  ),
});

const ofType = (content = [], type) => content.filter((part) => part.type === type);
const LOOKBACK = 20;

const ERRORS = {
  key: [401, 'authentication_error', 'invalid x-api-key'],
  model: [404, 'not_found_error', 'model: unknown'],
  invalid: [400, 'invalid_request_error'],
  overflow: [400, 'invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'],
  quota: [400, 'invalid_request_error', 'Your credit balance is too low to access the Anthropic API.'],
  billing: [402, 'billing_error', 'Payment required'],
  rate: [429, 'rate_limit_error', 'This request would exceed your rate limit'],
  down: [529, 'overloaded_error', 'Overloaded'],
};

/** The Messages API. */
export const anthropic = {
  model: 'claude-sonnet-4-6',
  options: (url) => ({ model: 'anthropic/claude-sonnet-4-6', baseUrl: url }),
  route: ({ url, headers }, body) => url === '/v1/messages' && { model: body.model, key: headers['x-api-key'] },

  read(body, { headers, issued }) {
    must(headers['anthropic-version'] === '2023-06-01', 'anthropic-version is required');
    request.parse(body);
    const { tools, system, messages } = body;
    must(messages[0]?.role === 'user' && messages.at(-1).role === 'user', 'messages must start and end with the user');
    for (const [at, { role, content }] of messages.entries()) {
      const uses = ofType(content, 'tool_use');
      const thought = issued.get(uses[0]?.id);
      must(!thought || same(content[0], thought), 'thinking blocks must be passed back unmodified');
      if (role === 'assistant') continue;
      const asked = ofType(messages[at - 1]?.content, 'tool_use').map((use) => use.id);
      const results = ofType(content, 'tool_result');
      must(
        same(results.map((result) => result.tool_use_id).sort(), asked.sort()),
        'each tool_use needs a tool_result in the next message',
      );
      must(same(content.slice(0, results.length), results), 'tool_result blocks must come first');
    }
    const blocks = [...tools, ...system, ...messages.flatMap(({ content }) => content)];
    const marks = blocks.flatMap((part, at) => (part.cache_control ? at : []));
    must(marks.length <= 4, 'at most 4 blocks may have cache_control');
    const parts = blocks.flatMap((part) => (Array.isArray(part.content) ? part.content : part));
    return {
      tools: tools.map(({ name }) => name),
      blocks: blocks.map(({ cache_control, ...rest }) => rest),
      texts: parts.flatMap((part) => part.text ?? part.content ?? []),
      images: ofType(parts, 'image').map(({ source }) => checkImage(source.media_type, source.data)),
      // Only a marked prefix is written to the cache, and it is found only from a mark close behind it.
      writes: (at) => marks.includes(at),
      reads: (at) => marks.some((mark) => mark >= at && mark - at < LOOKBACK),
    };
  },

  write({ text, calls, refuse, cutOff }, { id, usage, issued }) {
    const thought = { type: 'thinking', thinking: '', signature: `signature${id}` };
    const uses = calls.map(([name, input], at) => ({ type: 'tool_use', id: `toolu_${id}_${at}`, name, input }));
    if (uses[0]) issued.set(uses[0].id, thought);
    return {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model: this.model,
      content: [...(uses[0] ? [thought] : []), ...(text ? [{ type: 'text', text }] : []), ...uses],
      stop_reason: (refuse && 'refusal') || (cutOff && 'max_tokens') || (uses[0] ? 'tool_use' : 'end_turn'),
      stop_sequence: null,
      usage: {
        input_tokens: 0,
        cache_creation_input_tokens: usage.input - usage.cached,
        cache_read_input_tokens: usage.cached,
        output_tokens: usage.output,
      },
    };
  },

  error(kind, said) {
    const [status, type, message] = ERRORS[kind];
    return { status, body: { type: 'error', error: { type, message: said ?? message } } };
  },
};
