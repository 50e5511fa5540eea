/** Makes a flow of a recorded task: the steps that did it, and a `wait` for what each save achieved. */
import { HISTORY_WORDS, isQuery, type Step } from '../core/steps.ts';
import { namedIn, printTarget } from '../core/target.ts';
import { cut, folded, squeeze } from '../core/text.ts';
import type { Place } from '../trace/events.ts';
import { TEXT_ROLES } from '../trace/places.ts';
import type { ActStep, Recording, RerunStep } from '../trace/rerun-steps.ts';
import { DIRECTIVES, type Instruction, printInstruction } from './flow.ts';

/** A line, with what the recording knows of its elements of its writes, and of the tab or the page that it opened. */
export type DraftLine =
  | (Instruction & { place?: Place; drop?: Place; opensTab?: boolean; ledTo?: string; saves?: boolean })
  | { comment: string };

type Acted = RerunStep & ActStep;

const COMMITS = ['click', 'dblclick', 'press', 'accept'];

/** A row's label ends in the words that tell it apart. A time before them moves on, and what precedes a record's number is the same in each row. */
function ownPart(row: string): string {
  const pieces = row.replace(/^(?:[^\d|]+ \| )+(?=\d+ \| )/, '').split(' | ');
  const isSteady = (piece: string) => /[\p{L}\p{N}]/u.test(piece) && !/\d:\d\d|\bago\b/.test(piece);
  return pieces.filter((piece, at) => at === pieces.length - 1 || isSteady(piece)).join(' | ');
}

/** The fewest words that find the element: the caller's own where it had some, and a selector only among twins. */
function targetOf({ role, name = '', row, selector, asked, known_by: knownBy }: Place): string | undefined {
  const own = namedIn(asked);
  if (own) return printTarget({ ...own, role: own.role ?? (folded(own.name) === folded(name) ? role : undefined) });
  const css = selector && `css=${selector}`;
  if (name && (knownBy !== 'selector' || !css))
    return printTarget({ role, name, row: knownBy || !row || row === name ? undefined : ownPart(row) });
  if (knownBy === 'selector' || !role || !row) return css;
  if (TEXT_ROLES.includes(role) || role === 'cell') return printTarget({ name: row.split(' | ').at(-1) ?? row });
  return role === 'generic' ? css : printTarget({ role, name: '…', row });
}

function stepOf({ step, place, drop, secret, untargeted }: ActStep): Step {
  const { do: verb, text, values, to, x, y } = step;
  const target = step.target ?? (untargeted && (verb !== 'type' || !secret) ? undefined : targetOf(place));
  if (verb === 'wait' && target && !text && !to && !target.startsWith('css=')) return { do: verb, text: target };
  const [only, second] = verb === 'collect' ? [] : (values ?? []);
  const choice =
    only !== undefined && second === undefined
      ? { text: only }
      : { text: values?.length && verb !== 'collect' ? undefined : text, values };
  return {
    do: verb,
    target,
    ...choice,
    ...(secret && { text: `{{${secret}}}` }),
    to: drop ? targetOf(drop) : to,
    x,
    y,
  };
}

const isAct = (recorded: RerunStep | undefined): recorded is Acted => recorded?.kind === 'step';
const isLook = (recorded: RerunStep) =>
  isAct(recorded) && (isQuery(recorded.step.do) || recorded.outcome?.looked === true);

function hasFailed({ step, outcome, mayFail, incomplete, ledTo }: ActStep): boolean {
  if (outcome?.saved === 'none') return COMMITS.includes(step.do);
  return Boolean(mayFail || incomplete) && !outcome?.saved && !ledTo;
}

/** Whether nothing rests on it: a page that was only looked at, or a scroll or hover that led to no step. */
function isDetour(recorded: RerunStep, next: RerunStep | undefined, usesHistory: boolean): boolean {
  const leaves = !next || (next.kind === 'navigate' && next.tab === recorded.tab && !HISTORY_WORDS.has(next.url));
  if (recorded.kind === 'navigate') return leaves && !recorded.mayAct && !recorded.newTab && !(usesHistory && next);
  return isAct(recorded) && leaves && ['scroll', 'hover'].includes(recorded.step.do) && !recorded.outcome;
}

function keptOf(steps: RerunStep[]): RerunStep[] {
  const usesHistory = steps.some((each) => each.kind === 'navigate' && HISTORY_WORDS.has(each.url));
  const kept: RerunStep[] = [];
  for (const [at, recorded] of [...steps.entries()].reverse()) {
    const isLast = at === 0 && kept.length === 0;
    if (isLast || !(isLook(recorded) || isDetour(recorded, kept[0], usesHistory))) kept.unshift(recorded);
  }
  // A task that did nothing but look has at least come to its page.
  return kept.every(({ kind }) => kind === 'navigate')
    ? steps.filter(({ kind }) => kind === 'navigate').slice(usesHistory ? 0 : -1)
    : kept;
}

/** How many steps sign in, and so need to run only once for a list. */
function signInLength(steps: RerunStep[]): number {
  const isSecret = (recorded: RerunStep | undefined) =>
    recorded?.kind === 'human' || (isAct(recorded) && recorded.secret !== undefined);
  const sends = (recorded: RerunStep) =>
    recorded.kind === 'human' || (isAct(recorded) && Boolean(recorded.outcome?.saved || recorded.ledTo));
  let end = steps.findIndex(isSecret);
  if (end < 0 || steps.slice(0, end).filter((each) => isAct(each) && each.outcome?.saved).length > 1) return 0;
  // A one-time code may follow the password.
  do end = steps.findIndex((recorded, at) => at >= end && sends(recorded)) + 1;
  while (end > 0 && isSecret(steps[end]));
  while (isAct(steps[end]) && (steps[end] as Acted).step.do === 'wait') end++;
  return steps.slice(end).some(isAct) ? end : 0;
}

export function draftFlow({ steps: all, caveats }: Recording): DraftLine[] {
  const steps = keptOf(all);
  const once = signInLength(steps);
  const lines: DraftLine[] = caveats.map((comment) => ({ comment }));
  const tabs = [steps[0]?.tab];
  let current = tabs[0];
  const add = (line: Exclude<DraftLine, { comment: string }>) => {
    const isWait = 'step' in line && line.step.do === 'wait';
    const said = lines.slice(-3).map((each) => 'step' in each && printInstruction(each));
    if (!isWait || !said.includes(printInstruction(line))) lines.push(line);
  };

  function switchTo({ tab = current, ...recorded }: RerunStep): void {
    const isNew = !tabs.includes(tab) && tab !== 'current';
    if (isNew) tabs.push(tab);
    const opener = lines.findLast((line) => 'step' in line && line.step.do !== 'wait');
    if (isNew && recorded.kind === 'navigate') add({ tab: 'new' });
    else if (isNew && opener) Object.assign(opener, { opensTab: true });
    else if (tab !== current && tab !== 'current') add({ tab: tabs.indexOf(tab) + 1 });
    if (tab !== 'current') current = tab;
  }

  function addAct(recorded: Acted, later: RerunStep[]): void {
    const { place, drop, outcome: { saved, shown = [], kept, gone } = {}, opens } = recorded;
    const step = stepOf(recorded);
    if (hasFailed(recorded)) {
      const isRedone = later.some((each) => isAct(each) && stepOf(each).target === step.target);
      if (!isRedone) lines.push({ comment: `Left out, as it failed: ${printInstruction({ step })}` });
      return;
    }
    if (step.target?.startsWith('css=') && place.name)
      lines.push({ comment: printTarget({ role: place.role, name: place.name }) });
    if (saved === 'some' || saved === 'none') lines.push({ comment: DIRECTIVES.expectsError });
    add({ step, place, drop, opensTab: opens !== undefined, ledTo: recorded.ledTo?.at(-1), saves: saved === 'all' });
    if (opens) current = tabs[tabs.push(opens) - 1];
    if (opens) return;
    for (const text of shown) add({ step: { do: 'wait', text }, place: { framed: place.framed } });
    if (kept) add({ step: { do: 'wait', ...kept }, place: { framed: place.framed } });
    const left = namedIn(gone);
    if (left)
      add({
        step: { do: 'wait', to: printTarget({ ...left, row: left.row && ownPart(left.row) }) },
        place: { framed: place.framed },
      });
  }

  for (const [at, recorded] of steps.entries()) {
    if (once > 0 && at === once) {
      lines.push({ comment: DIRECTIVES.eachRow });
      if (isAct(recorded) && recorded.url) add({ step: { do: 'goto', text: recorded.url } });
    }
    switchTo(recorded);
    if (recorded.kind === 'navigate') add({ step: { do: 'goto', text: recorded.url } });
    else if (recorded.kind === 'human')
      add({ ask: 'A human did this part when the task was recorded. Please do it again.' });
    else if (recorded.kind === 'close') {
      add({ tab: 'close' });
      current = undefined;
    } else addAct(recorded, steps.slice(at + 1));
  }
  const last = lines.at(-1);
  const isChecked = last && 'step' in last && ['wait', 'collect'].includes(last.step.do);
  return isChecked ? lines : [...lines, { comment: 'Nothing checks the end yet. Add a line such as: wait "Saved"' }];
}

/** A page's words stay on their line, where they cannot become a step. */
export const commentOf = (text: string): string => cut(squeeze(text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ')), 300);

export function printFlow(lines: DraftLine[]): string {
  const header = [
    DIRECTIVES.version,
    'For a list, write ${column} in place of a value, and run: reins rerun THIS_FILE --each rows.csv --out results.csv',
  ];
  const comment = (text: string) => `${text === DIRECTIVES.eachRow ? '\n' : ''}# ${commentOf(text)}`;
  const body = lines.map((line) => ('comment' in line ? comment(line.comment) : printInstruction(line)));
  return `${[...header.map(comment), '', ...body].join('\n')}\n`;
}
