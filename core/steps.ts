import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { OVERRIDES } from './overrides.ts';

export const VERBS = [
  'goto',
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
  'find',
  'read',
  'eval',
  'set',
  'mock',
  'collect',
  'call',
] as const;

export type Verb = (typeof VERBS)[number];

export type ClickVerb = Extract<Verb, `${string}click`>;
export const isClick = (verb: Verb): verb is ClickVerb => verb.endsWith('click');

export type QueryVerb = Extract<Verb, 'find' | 'read'>;
export const isQuery = (verb: Verb | undefined): verb is QueryVerb => verb === 'find' || verb === 'read';

/** The step looks at the page as the earlier ones have left it, and the reply holds what it found. */
export const hasResult = (verb: Verb | undefined): boolean =>
  isQuery(verb) || verb === 'eval' || verb === 'collect' || verb === 'call';

/** What `read` can give instead of a page's text. */
export const READINGS = ['table', 'console', 'network', 'storage'] as const;
export type Reading = (typeof READINGS)[number];

/** A step has no `what`, so a `read` step names it as its target. */
export const readingOf = ({ do: verb, target }: Pick<Step, 'do' | 'target'>): Reading | undefined =>
  READINGS.find((what) => verb === 'read' && what === target);

/** Its target is a setting, a request, a page's tool or a log. */
export const namesNoElement = (step: Pick<Step, 'do' | 'target'>): boolean =>
  ['set', 'mock', 'call'].includes(step.do) || readingOf(step) !== undefined;

/** The verbs that are planned and meet the gate. The others are the tools of the same job, as steps. */
export type ActionVerb = Exclude<Verb, 'goto' | QueryVerb>;
export const isAction = (verb: Verb | undefined): verb is ActionVerb =>
  verb !== undefined && verb !== 'goto' && !isQuery(verb);

/** What `goto` and `navigate` take in place of an address. */
export const HISTORY_WORDS: ReadonlySet<string> = new Set(['back', 'forward', 'reload']);

/** `{{NAME}}` in a text to type. */
export const NAMED_SECRETS = /\{\{([\w.-]+)\}\}/g;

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
  return values?.some(Boolean) || (values && !text) ? values : [text ?? ''];
}

type Need = readonly [met: (step: Step) => boolean, what: string];

const hasPoint = (step: Step) => step.x !== undefined && step.y !== undefined;
const target: Need = [(step) => Boolean(step.target), 'target'];
const place: Need = [(step) => Boolean(step.target) || hasPoint(step), 'target, or x and y'];
const wholePoint: Need = [(step) => (step.x === undefined) === (step.y === undefined), 'both x and y, or neither'];
const choice: Need = [(step) => step.text !== undefined || step.values !== undefined, 'text or values'];

type Field = Exclude<keyof Step, 'do'>;

/** What a step must have, and the fields that its verb reads. Any other is refused: the step would do less than asked. */
type Form = { needs: readonly Need[]; uses(step: Step): readonly Field[] };

const form = (uses: Field[], ...needs: Need[]): Form => ({ needs, uses: () => uses });
const pointing = form(['target', 'x', 'y', 'text'], place, wholePoint);
const listing: Form = {
  needs: [target, choice],
  uses: ({ text, values }) =>
    values?.some(Boolean) && values.join() !== text ? ['target', 'values'] : ['target', 'text', 'values'],
};
const hasWords = (step: Step) => Boolean(step.text?.trim());
const hasCondition = (step: Step) => Boolean(step.target || step.text || step.to);
const hasWay = (step: Step) => (step.text ? DIRECTIONS.some((way) => way === step.text) : Boolean(step.target));

const FORMS: Record<Verb, Form> = {
  goto: form(['text'], [hasWords, 'text: an address, or back, forward, reload']),
  click: pointing,
  dblclick: pointing,
  rightclick: pointing,
  hover: form(['target', 'x', 'y'], place, wholePoint),
  type: form(['target', 'text'], [({ target, text }) => (target ? text !== undefined : Boolean(text)), 'text']),
  replace: form(['target', 'text', 'to'], target, [({ text, to }) => Boolean(text) && to !== undefined, 'text and to']),
  press: form(['target', 'text'], [(step) => Boolean(step.text), 'text, a key such as Enter or Control+a']),
  select: listing,
  check: form(['target'], target),
  uncheck: form(['target'], target),
  scroll: form(['target', 'text'], [hasWay, `text (${DIRECTIONS.join(', ')}) or a target`]),
  drag: {
    needs: [target, [(step) => Boolean(step.to) || step.x !== undefined || step.y !== undefined, 'to, or x and y']],
    uses: ({ to }) => (to ? ['target', 'to'] : ['target', 'x', 'y']),
  },
  upload: listing,
  wait: form(['target', 'text', 'to'], [hasCondition, 'target or text (to appear), or to (to be gone)']),
  accept: form(['text']),
  dismiss: form([]),
  find: form(['text'], [hasWords, 'text, the words to look for']),
  read: form(['target', 'text']),
  eval: form(['target', 'text'], [hasWords, 'text, a JavaScript expression']),
  set: form(['target', 'text'], [(step) => Boolean(step.target), `target: ${OVERRIDES.join(', ')}`]),
  mock: {
    needs: [[(step) => !step.target || hasWords(step) || Boolean(step.to), 'text (a status, or abort) or to (a body)']],
    uses: ({ target }) => (target ? ['target', 'text', 'to'] : ['target']),
  },
  collect: form(['target', 'text', 'values', 'to'], [hasWords, 'text, the name of a .csv or .json file']),
  call: form(['target', 'text'], target),
};

/** Some hosts fill each field that the model left out with an empty value. */
const isGiven = (value: Step[Field]) => (Array.isArray(value) ? value.some(Boolean) : Boolean(value));

const FIELDS = fields.keyof().options.filter((field) => field !== 'do');

export function unusedFields(step: Step): Field[] {
  const used = FORMS[step.do].uses(step);
  return FIELDS.filter((field) => isGiven(step[field]) && !used.includes(field));
}

function flawOf(step: Step): string | undefined {
  const unmet = FORMS[step.do].needs.find(([met]) => !met(step));
  if (unmet) return `${step.do} needs ${unmet[1]}`;
  const [unused] = unusedFields(step);
  return unused && `${step.do} does not use ${unused} here, only ${FORMS[step.do].uses(step).join(', ') || 'do'}`;
}

/**
 * Such a host gives itself away by an empty field that the verb does not use. Its other empty fields then mean nothing
 * either, unless the step needs them: a click is not for the corner at 0,0, and a prompt keeps its default.
 */
export function withoutFillers(step: Step): Step {
  const used = FORMS[step.do].uses(step);
  if (FIELDS.every((field) => step[field] === undefined || used.includes(field))) return step;
  const groups: Field[][] = [['x', 'y'], ['target'], ['to'], ['values'], ['text']];
  return groups.reduce((kept, group) => {
    const less = Object.fromEntries(Object.entries(kept).filter(([field]) => !group.some((each) => each === field)));
    return group.some((field) => isGiven(kept[field])) || flawOf({ ...less, do: step.do })
      ? kept
      : { ...less, do: step.do };
  }, step);
}

export const stepSchema = fields.superRefine((step, context) => {
  const message = flawOf(step);
  if (message) context.addIssue({ code: 'custom', message });
});
