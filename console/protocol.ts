/** What a console's page or `reins approve` says to a process with agents, and what it hears. */
import { z } from 'zod';
import type { Answer } from '../core/handoff.ts';
import { LIMITS } from '../core/limits.ts';
import { type AgentView, COMMANDS, type Order, type PageView } from '../core/supervision.ts';
import type { Frame, HumanInput, WindowState } from '../core/takeover.ts';

/** The start of each such process's private socket. The digit is the version of these messages. */
export const SOCKET_PREFIX = 'desk2-';

const text = z.string().max(LIMITS.stepCharacters);
const point = { x: z.number(), y: z.number() };
/** Unique among all processes. */
const agent = z.string();

export const answerSchema: z.ZodType<Answer> = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.enum(['approve', 'allow', 'refuse', 'takeover', 'done']) }),
  z.object({ outcome: z.literal('text'), text }),
  z.object({ outcome: z.literal('credentials'), username: text, password: text }),
]);

const orderSchema: z.ZodType<Order> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), handoff: z.string(), answer: answerSchema }),
  z.object({ type: z.literal('show-page'), handoff: z.string() }),
  z.object({ type: z.enum(COMMANDS) }),
]);

const inputSchema: z.ZodType<HumanInput> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('mouse'),
    action: z.enum(['move', 'down', 'up']),
    ...point,
    button: z.enum(['left', 'right', 'middle', 'none']),
    clicks: z.int().min(0),
  }),
  z.object({ type: z.literal('wheel'), ...point, deltaX: z.number(), deltaY: z.number() }),
  z.object({ type: z.literal('key'), key: text, modifiers: z.array(z.enum(['Alt', 'Control', 'Meta', 'Shift'])) }),
  z.object({ type: z.literal('text'), text }),
  z.object({ type: z.enum(['copy', 'cut', 'back', 'forward', 'reload']) }),
  z.object({ type: z.enum(['show', 'close']), window: z.int() }),
  z.object({ type: z.literal('prompt'), accept: z.boolean(), text: text.optional(), password: text.optional() }),
]);

export const requestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('order'), agent, order: orderSchema }),
  /** Starts or ends the agent's masked pictures. */
  z.object({ type: z.literal('watch'), agent, on: z.boolean() }),
  /** Films the tab of this handoff, or with none, stops. */
  z.object({ type: z.literal('film'), agent, handoff: z.string().optional() }),
  /** Each frame and picture waits for this word of the one before, so that nothing piles up for a slow page. */
  z.object({ type: z.literal('shown'), agent, what: z.enum(['frame', 'picture']) }),
  z.object({ type: z.literal('input'), agent, input: inputSchema }),
  /** A person has a console open, or has closed it. */
  z.object({ type: z.literal('present'), isOpen: z.boolean() }),
  z.object({ type: z.literal('address') }),
]);

export type Request = z.infer<typeof requestSchema>;

export type Notice =
  /** All that there are. It follows the first view of each. */
  | { type: 'agents'; agents: string[]; pid?: number }
  | { type: 'view'; agent: string; view: Partial<AgentView> }
  | { type: 'picture'; agent: string; page?: PageView }
  | { type: 'frame'; agent: string; frame: Frame }
  | { type: 'window'; agent: string; window: WindowState }
  | { type: 'copied'; text: string }
  /** Whether an order was taken, or the console's address. */
  | { type: 'result'; result?: boolean | string }
  | { type: 'complaint'; text: string };
