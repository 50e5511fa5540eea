import { z } from 'zod';
import type { Outcome } from '../core/activity.ts';
import { isEndReason } from '../core/end-reasons.ts';
import { ReinsError } from '../core/failure.ts';
import type { Problem } from '../core/reply.ts';
import type { Step } from '../core/steps.ts';
import { refOf } from '../core/target.ts';
import { type Place, placeSchema, stepDataSchema } from './events.ts';
import { followHeldSteps, type HeldStep } from './held-steps.ts';
import { problemSchema } from './problems.ts';
import { isSkip, type Line, readTrace, type Skip } from './read-trace.ts';
import { isVerb } from './step-events.ts';
import { describeEvent } from './timeline.ts';
import { lostSecrets } from './urls.ts';

const text = z.string().optional();
const navSchema = z.object({
  tab: text,
  from_url: z.string(),
  to_url: z.string(),
  trigger: text,
  requested: text,
  new_tab: z.boolean().optional(),
});

export interface ActStep {
  kind: 'step';
  /** Less its elements, which `place` and `drop` stand for. */
  step: Step;
  place: Place;
  drop?: Place;
  /** The name of the secret to type. */
  secret?: string;
  /** The handoff at which a human gave that secret. */
  fromHuman?: HeldStep;
  mustSubmit: boolean;
  /** The page that it was taken on, and the others that it led to, redirects by script included. */
  url?: string;
  ledTo?: string[];
  /** It reached the page and then failed in the recording too. */
  mayFail?: boolean;
  /** It broke off in the recording, and so may fail in any way. */
  incomplete?: boolean;
  /** It went to the focus, or to a point. */
  untargeted?: boolean;
  outcome?: Outcome;
  /** The tab that it opened. */
  opens?: string;
}

/**
 * One thing that a rerun does. `tab` is the recording's id; `says` holds a page's text. A navigation `mayAct` if it
 * was redirected or sent a write, as a link that signs in does.
 */
export type RerunStep = { line: number; says: string; tab?: string } & (
  | ActStep
  | { kind: 'navigate'; url: string; newTab?: boolean; mayAct?: boolean }
  | { kind: 'close' }
  | { kind: 'human' }
);

function refuse(line: number, why: string): ReinsError {
  return new ReinsError('bad-file', `The trace cannot be rerun because of line ${line}: ${why}. Nothing was done.`);
}

function checked<Data>(schema: z.ZodType<Data>, { data, line }: Line): Data {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw refuse(line, `its ${parsed.error.issues[0]?.path.join('.')} is missing or of the wrong type`);
}

/** A secret that was typed with no name goes by its field's: "Card number" is CARD_NUMBER. */
function secretNameOf({ name = '' }: Place): string {
  return (
    name
      .toUpperCase()
      .match(/[A-Z0-9]+/g)
      ?.join('_') ?? 'SECRET'
  );
}

function actStep(event: Line, answered: HeldStep | undefined): RerunStep | undefined {
  const data = checked(stepDataSchema, event);
  const { by, tab, url, target, value, text = value, values, to, x, y, drop, redacted, secret, incomplete } = data;
  const place = data.untargeted && x !== undefined ? {} : placeSchema.parse(data);
  const verb = isVerb(event.event_type) ? event.event_type : by;
  // A ref means nothing in another run, and each step waits for its own target anyway.
  if (!verb || (verb === 'wait' && (refOf(text) || refOf(to)))) return undefined;
  if (redacted && verb !== 'type' && verb !== 'accept')
    throw refuse(event.line, `the text of its ${verb} was secret, and is not in the trace`);
  return {
    kind: 'step',
    line: event.line,
    says: `${event.event_type} ${describeEvent(event)}`,
    tab,
    url,
    step: { do: verb, ...(target && { target }), text, values, to, x, y },
    place,
    drop,
    secret: redacted ? (secret ?? secretNameOf(place)) : undefined,
    fromHuman: redacted && !secret ? answered : undefined,
    mustSubmit: by !== undefined,
    incomplete,
    untargeted: data.untargeted,
  };
}

function navigateStep(line: number, url: string, more: { tab?: string; newTab?: boolean }): RerunStep {
  if (lostSecrets(url)) throw refuse(line, 'its address held a secret, which is not in the trace');
  return { kind: 'navigate', line, says: `nav ${url}`, url, ...more };
}

const isElsewhere = (from: string, to: string) => from.replace(/#.*/s, '') !== to.replace(/#.*/s, '');

/** Adds what an event asks of a rerun, or what it tells of the step before it. */
function addEvent(steps: RerunStep[], event: Line, held: ReturnType<typeof followHeldSteps>): void {
  const { event_type: type, data, line } = event;
  const last = steps.at(-1);
  const step = last?.kind === 'step' ? last : undefined;
  if (type === 'nav') {
    const { tab, from_url, to_url, trigger = 'navigate', requested = to_url, new_tab } = checked(navSchema, event);
    if (trigger === 'navigate') steps.push(navigateStep(line, requested, { tab, newTab: new_tab }));
    const latest = steps.at(-1);
    if (latest?.kind === 'navigate' && isElsewhere(URL.parse(latest.url)?.href ?? '', to_url)) latest.mayAct = true;
    if (!step || step.tab !== tab) return;
    step.url ??= from_url;
    const followsStep = trigger === 'action' || (trigger === 'page' && step.ledTo);
    if (followsStep && isElsewhere(from_url, to_url)) step.ledTo = [...(step.ledTo ?? []), to_url];
  } else if (type === 'goto') {
    const { tab, url, text = '' } = checked(stepDataSchema, event);
    // A tab that had shown no page was opened for this step.
    steps.push(navigateStep(line, text, { tab, newTab: url === undefined && last !== undefined }));
  } else if (isVerb(type) || type === 'submit') {
    const recorded = actStep(event, held.takeAnswered());
    if (recorded) steps.push(recorded);
  } else if (type === 'tab_close') {
    steps.push({
      kind: 'close',
      line,
      says: 'tab_close',
      tab: typeof data.tab === 'string' ? data.tab : undefined,
    });
  } else if (type === 'handoff_end' && data.outcome === 'done') {
    steps.push({ kind: 'human', line, says: 'a human took over' });
  } else if (type === 'write' && last?.kind === 'navigate') last.mayAct = true;
  else if (type === 'error' && data.code === 'not-applied' && step) step.mayFail = true;
}

/** Adds what a line carries about the step before it. */
function addNews(steps: RerunStep[], { came_of_step: outcome, replies = [] }: Line): void {
  const step = steps.at(-1);
  if (step?.kind !== 'step') return;
  step.outcome = outcome ?? step.outcome;
  const isNew = (tab: unknown) =>
    steps.every((each) => each.tab !== tab && (each.kind !== 'step' || each.opens !== tab));
  for (const { tool, tab } of replies) if (tool === 'act' && typeof tab === 'string' && isNew(tab)) step.opens = tab;
}

export interface Recording {
  steps: RerunStep[];
  skips: Skip[];
  problems: Problem[];
  /** Why making every step may still not do the task. They hold a page's text. */
  caveats: string[];
}

/** What a recorded task did. A trace with a hole in it is refused: the steps after the hole may depend on it. */
export async function rerunStepsOf(
  path: string,
  entries: AsyncIterable<Line | Skip> | Line[] = readTrace(path),
): Promise<Recording> {
  const steps: RerunStep[] = [];
  const skips: Skip[] = [];
  const problems: Problem[] = [];
  const held = followHeldSteps();
  let hole: Skip | undefined;
  let last: Line | undefined;
  for await (const entry of entries) {
    if (isSkip(entry)) {
      skips.push(entry);
      if (entry.lost) hole ??= entry;
    } else if (hole) throw refuse(hole.line, hole.why);
    else {
      held.add(entry);
      addNews(steps, entry);
      addEvent(steps, entry, held);
      if (entry.event_type === 'page_error') problems.push(checked(problemSchema, entry));
      last = entry;
    }
  }
  if (last && last.event_type !== 'session_end') {
    skips.push({ line: last.line, why: 'the recording breaks off here, before the end of its task', lost: true });
  }
  const [first] = steps;
  if (!first)
    throw new ReinsError('bad-file', `${path} holds no navigation and no step, so there is nothing to rerun.`);
  // A task may begin on the page where the one before it ended.
  if (first.kind === 'step') {
    const url = first.url ?? steps.flatMap((recorded) => (recorded.kind === 'step' && recorded.url) || [])[0];
    if (!url) throw refuse(first.line, 'it does not say on which page the task began');
    steps.unshift(navigateStep(first.line, url, { tab: first.tab }));
  }
  const { status, reason } = last?.event_type === 'session_end' ? last.data : {};
  const failure =
    status === 'failed' ? [`The recorded task had failed${isEndReason(reason) ? ` (${reason})` : ''}.`] : [];
  return { steps, skips, problems, caveats: [...held.leftOut(), ...failure] };
}
