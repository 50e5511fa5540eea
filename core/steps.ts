import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const VERBS = [
  'click',
  'dblclick',
  'rightclick',
  'hover',
  'type',
  'replace',
  'press',
  'select',
  'check',
  'uncheck',
  'scroll',
  'drag',
  'upload',
  'wait',
  'accept',
  'dismiss',
] as const;

export type Verb = (typeof VERBS)[number];

export const DIRECTIONS = ['up', 'down', 'left', 'right', 'top', 'bottom'] as const;
export type Direction = (typeof DIRECTIONS)[number];

const TOO_LONG = `is over the limit of ${LIMITS.stepCharacters} characters a step; split it`;
const text = z.string().max(LIMITS.stepCharacters, TOO_LONG);

const fields = z.strictObject({
  do: z.enum(VERBS),
  target: text.optional(),
  text: text.optional(),
  values: z
    .array(text)
    .refine((all) => all.join('').length <= LIMITS.stepCharacters, TOO_LONG)
    .optional(),
  to: text.optional(),
  x: z.number().optional(),
  y: z.number().optional(),
});

export type Step = z.infer<typeof fields>;

/** The labels or paths of a step. Some hosts send an empty list for a field that the model left out. */
export function listOf({ text, values }: Pick<Step, 'text' | 'values'>): string[] {
  return values?.length || (values && !text) ? values : [text ?? ''];
}

type Need = readonly [met: (step: Step) => boolean, what: string];

const hasPoint = (step: Step) => step.x !== undefined && step.y !== undefined;
const target: Need = [(step) => Boolean(step.target), 'target'];
const place: Need = [(step) => Boolean(step.target) || hasPoint(step), 'target, or x and y'];
const wholePoint: Need = [(step) => (step.x === undefined) === (step.y === undefined), 'both x and y, or neither'];
const choice: Need = [(step) => step.text !== undefined || step.values !== undefined, 'text or values'];

const NEEDS: Record<Verb, readonly Need[]> = {
  click: [place, wholePoint],
  dblclick: [place, wholePoint],
  rightclick: [place, wholePoint],
  hover: [place, wholePoint],
  type: [target, [(step) => step.text !== undefined, 'text']],
  replace: [target, [(step) => Boolean(step.text) && step.to !== undefined, 'text and to']],
  press: [[(step) => Boolean(step.text), 'text, a key such as Enter or Control+a']],
  select: [target, choice],
  check: [target],
  uncheck: [target],
  scroll: [
    [
      (step) => (step.text ? DIRECTIONS.some((direction) => direction === step.text) : Boolean(step.target)),
      `text (${DIRECTIONS.join(', ')}) or a target`,
    ],
  ],
  drag: [target, [(step) => Boolean(step.to) || step.x !== undefined || step.y !== undefined, 'to, or x and y']],
  upload: [target, choice],
  wait: [[(step) => Boolean(step.text) || Boolean(step.to), 'text (to appear) or to (to be gone)']],
  accept: [],
  dismiss: [],
};

type Field = Exclude<keyof Step, 'do'>;

const POINTING: readonly Field[] = ['target', 'x', 'y', 'text'];
const listing = ({ text, values }: Step): Field[] =>
  values?.length && values.join() !== text ? ['target', 'values'] : ['target', 'text', 'values'];

/** The fields that a verb reads. Any other is refused, since its step would do less than was asked. */
const USES: Record<Verb, (step: Step) => readonly Field[]> = {
  click: () => POINTING,
  dblclick: () => POINTING,
  rightclick: () => POINTING,
  hover: () => ['target', 'x', 'y'],
  type: () => ['target', 'text'],
  replace: () => ['target', 'text', 'to'],
  press: () => ['target', 'text'],
  select: listing,
  check: () => ['target'],
  uncheck: () => ['target'],
  scroll: () => ['target', 'text'],
  drag: ({ to }) => (to ? ['target', 'to'] : ['target', 'x', 'y']),
  upload: listing,
  wait: () => ['text', 'to'],
  accept: () => ['text'],
  dismiss: () => [],
};

/** Some hosts fill each field that the model left out with an empty value. */
const isGiven = (value: Step[Field]) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

export function unusedFields(step: Step): Field[] {
  const used = USES[step.do](step);
  const all = fields.keyof().options.filter((field) => field !== 'do');
  return all.filter((field) => isGiven(step[field]) && !used.includes(field));
}

function flawOf(step: Step): string | undefined {
  const unmet = NEEDS[step.do].find(([met]) => !met(step));
  if (unmet) return `${step.do} needs ${unmet[1]}`;
  const [unused] = unusedFields(step);
  return unused && `${step.do} does not use ${unused} here, only ${USES[step.do](step).join(', ') || 'do'}`;
}

export const stepSchema = fields.superRefine((step, context) => {
  const message = flawOf(step);
  if (message) context.addIssue({ code: 'custom', message });
});
