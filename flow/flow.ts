import { messageOf, ReinsError } from '../core/failure.ts';
import { parseStep, printStep } from '../core/step-grammar.ts';
import { type Step, stepSchema } from '../core/steps.ts';
import { refOf } from '../core/target.ts';
import { parametersIn, withMarks, withoutParameters } from './parameters.ts';

const FLOW_VERSION = 1;
const MOST_LINES = 2_000;

/** The comments that mean something. */
export const DIRECTIVES = {
  version: `reins flow ${FLOW_VERSION}`,
  eachRow: 'each row',
  expectsError: 'expect an error',
};

/** What one line does. Tabs count from 1, in the order in which the flow has met them. */
export type Instruction = { step: Step } | { ask: string } | { tab: 'new' | 'close' | number };

/** Its step has marks where its text has parameters. */
export type FlowLine = Instruction & { number: number; text: string; parameters: string[]; expectsError: boolean };

export interface Flow {
  name: string;
  /** What stands before `# each row`. */
  once: FlowLine[];
  lines: FlowLine[];
}

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Error('is not valid JSON. Check its quotes, commas and brackets.');
  }
}

function instructionOf(line: string): Instruction {
  const [, word, rest = ''] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
  if (word === 'ask' && rest) return { ask: rest };
  if (word === 'tab') {
    if (!/^(new|close|[1-9]\d*)$/.test(rest)) throw new Error("is not written like 'tab new', 'tab 2' or 'tab close'.");
    return { tab: rest === 'new' || rest === 'close' ? rest : Number(rest) };
  }
  const { data: step, error } = stepSchema.safeParse(line.startsWith('{') ? jsonOf(line) : parseStep(line, 'flow'));
  if (!step) throw new Error(`is no step: ${error.issues[0]?.message}.`);
  if (refOf(step.target) || (['drag', 'collect'].includes(step.do) && refOf(step.to)))
    throw new Error('has a ref, which means nothing in another run. Name its target, as in button "Save".');
  if (['set', 'call'].includes(step.do) && parametersIn(step.target).length > 0)
    throw new Error(`has a parameter for what to ${step.do}. A parameter is only ever a value.`);
  return { step };
}

/** A file with no version is of the first. An error never quotes its line, which may hold a password. */
export function parseFlow(source: string, name: string): Flow {
  const flow: Flow = { name, once: [], lines: [] };
  let [expectsError, isDivided] = [false, false];
  for (const [at, text] of source
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .entries()) {
    const refuse = (why: string) => new ReinsError('bad-file', `${name}, line ${at + 1} ${why} Nothing was run.`);
    const comment = /^#\s*(.*?):?$/s.exec(text)?.[1]?.toLowerCase();
    const version = Number(/^reins flow (\d+)$/.exec(comment ?? '')?.[1]);
    if (version > FLOW_VERSION)
      throw refuse(`says format ${version}, and this Reins reads ${FLOW_VERSION}. Upgrade Reins.`);
    if (comment === DIRECTIVES.eachRow) {
      if (isDivided) throw refuse(`is a second "# ${DIRECTIVES.eachRow}". Keep one.`);
      Object.assign(flow, { once: flow.lines, lines: [] });
      isDivided = true;
    }
    expectsError ||= comment === DIRECTIVES.expectsError;
    if (!text || comment !== undefined) continue;
    if (flow.once.length + flow.lines.length >= MOST_LINES)
      throw refuse(`is past the limit of ${MOST_LINES} steps. Split the flow.`);
    try {
      const marked = withMarks(text);
      const parameters = [...new Set(parametersIn(marked))];
      flow.lines.push({ ...instructionOf(marked), number: at + 1, text, parameters, expectsError });
    } catch (error) {
      throw refuse(messageOf(error));
    }
    expectsError = false;
  }
  if (flow.lines.length === 0)
    throw new ReinsError(
      'bad-file',
      `${name} has no step${isDivided ? ` after "# ${DIRECTIVES.eachRow}"` : ''}. Write one a line, such as: goto example.com`,
    );
  return flow;
}

export function printInstruction(instruction: Instruction): string {
  const isFit = (line: string) => withMarks(withoutParameters(line)) === line;
  if ('step' in instruction) return withoutParameters(printStep(instruction.step, isFit));
  return 'ask' in instruction ? `ask ${withoutParameters(instruction.ask)}` : `tab ${instruction.tab}`;
}

export const stepsOf = (lines: readonly FlowLine[]): Step[] =>
  lines.flatMap((line) => ('step' in line ? line.step : []));

export const parametersOf = (lines: readonly FlowLine[]): string[] => [
  ...new Set(lines.flatMap(({ parameters }) => parameters)),
];
