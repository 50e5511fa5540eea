import type { ObservedValueOf } from 'rxjs';
import { z } from 'zod';
import type { DialogFacts } from '../core/gate.ts';
import type { Answer, Handoff } from '../core/handoff.ts';
import { LIMITS } from '../core/limits.ts';
import type { HumanInput, LiveView } from '../engine/contract.ts';

/** An open handoff. Its id repeats across engines, its key does not. */
export interface Listed {
  key: string;
  /** Names the engine, when the process has had more than one. */
  source?: string;
  handoff: Handoff;
}

export type Frame = ObservedValueOf<LiveView['frames$']>;

const text = z.string().max(LIMITS.stepCharacters);
const point = { x: z.number(), y: z.number() };

export const answerSchema: z.ZodType<Answer> = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.enum(['approve', 'allow', 'refuse', 'takeover', 'done']) }),
  z.object({ outcome: z.literal('text'), text }),
  z.object({ outcome: z.literal('credentials'), username: text, password: text }),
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
  z.object({ type: z.literal('dialog'), accept: z.boolean(), text: text.optional() }),
]);

export const fromPageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), key: z.string(), answer: answerSchema }),
  /** Films the tab of this handoff, or with no key, none. */
  z.object({ type: z.literal('watch'), key: z.string().optional() }),
  z.object({ type: z.literal('input'), input: inputSchema }),
]);

export type FromPage = z.infer<typeof fromPageSchema>;

export type ToPage =
  | { type: 'handoffs'; handoffs: Listed[] }
  | { type: 'frame'; key: string; frame: Frame }
  | { type: 'dialog'; key: string; dialog?: DialogFacts }
  | { type: 'notice'; text: string };
