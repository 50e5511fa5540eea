/** Runs a flow's lines for one row, and knows at each moment whether that may have changed something. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Activity } from '../../core/activity.ts';
import type { FailureCode } from '../../core/failure.ts';
import { VERB_INPUTS } from '../../core/gate.ts';
import { WAITS } from '../../core/limits.ts';
import { isAccepted, type Write } from '../../core/page-request.ts';
import type { Reply } from '../../core/reply.ts';
import { hasResult, readingOf, type Step } from '../../core/steps.ts';
import { cut, folded, squeeze } from '../../core/text.ts';
import { UnfitValue } from '../../flow/fill.ts';
import type { FlowLine } from '../../flow/flow.ts';
import { replaceMarks } from '../../flow/parameters.ts';
import type { Plan, Row } from '../../flow/plan.ts';
import type { RowResult } from '../../flow/results.ts';
import type { Backend, CallOptions } from '../contract.ts';
import { does, type Fault, mayHaveLanded, troubleWith } from './faults.ts';
import type { ListApprovals } from './list-approvals.ts';

export interface Ending extends Omit<RowResult, 'row'> {
  fault?: Fault;
  /** It was given up before it could change anything. */
  isUnrun?: boolean;
}

interface RowRunnerOptions {
  /** Waits for a human where one can be asked. */
  call: Backend['call'];
  query: Backend['query'];
  plan: Plan;
  approvals?: ListApprovals;
  /** Ends the row at once, unless it has begun to change something. */
  signal?: AbortSignal;
  onLine?(line: FlowLine): void;
}

const PASSED = /(?<=^! (came and went|alert dialog, closed): ).*/gm;
const LOOK_EVERY = 500;
/** With these a step may have gone out, and nothing is known of what followed. */
const BROKE_OFF: FailureCode[] = [
  'browser-closed',
  'crashed',
  'tab-closed',
  'unresponsive',
  'deadline',
  'cancelled',
  'internal',
  'human-in-control',
];

const commits = ({ do: verb, target }: Step) =>
  !['passive', ...(target ? ['text'] : [])].includes(VERB_INPUTS[verb].input) && verb !== 'set' && verb !== 'mock';
const isPending = ({ outcome }: Write) => outcome === 'pending';

/** A write that was pending is told again with its answer. */
function withWrites(known: Write[], told: Write[] = []): Write[] {
  const all = [...known];
  for (const write of told) {
    const at = all.findIndex((each) => isPending(each) && each.method === write.method && each.url === write.url);
    all[at < 0 ? all.length : at] = write;
  }
  return all;
}

export class RowRunner {
  /** The lines that have sent nothing in any row, once one is done. */
  #quiet: Set<FlowLine> | undefined;
  /** The live tabs, in the order in which the flow has met them. */
  #tabs: string[] = [];
  #keptTabs = 1;
  #tab: string | undefined;
  #socketSends = 0;
  #navigations = 0;
  #openHandoffs = 0;
  #onHandoff = () => {};
  #isPageLeftOver = false;
  /** The toasts and alerts of the latest step that had gone by its reply. */
  #passed: string[] = [];

  constructor(private readonly options: RowRunnerOptions) {}

  hear({ type }: Activity): void {
    if (type === 'socket') this.#socketSends++;
    if (type === 'navigation') this.#navigations++;
    if (type === 'handoff-ended') this.#openHandoffs--;
    if (type !== 'handoff') return;
    this.#openHandoffs++;
    this.#onHandoff();
  }

  /** The lines that run before any row. Their tabs stay open. */
  async runOnce(lines: FlowLine[], row: Row): Promise<Ending> {
    const ending = await this.#run(lines, row, () => {});
    this.#keptTabs = Math.max(1, this.#tabs.length);
    this.#quiet = undefined;
    return ending;
  }

  /** `provide` is told, before anything can leave, what is to stand for the row if the process dies. */
  async runRow(lines: FlowLine[], row: Row, provide: (ending: Ending | undefined) => void): Promise<Ending> {
    const { call } = this.options;
    const opened = this.#tabs.splice(this.#keptTabs);
    for (const tab of opened) await call('navigate', { tab, close: true });
    if (opened.length > 0) this.#tab = (await call('navigate', { tab: this.#tabs[0] })).tab;
    const ending = await this.#run(lines, row, provide, this.options.approvals);
    this.#isPageLeftOver = true;
    return ending;
  }

  async #run(
    lines: FlowLine[],
    row: Row,
    provide: (ending: Ending | undefined) => void,
    approvals?: ListApprovals,
  ): Promise<Ending> {
    const { signal, onLine } = this.options;
    const ending: Ending = { status: 'unknown', writes: [], collected: {} };
    const quiet = new Set<FlowLine>();
    let hasLeft = false;
    let isProvided = false;
    for (const [at, line] of lines.entries()) {
      if (signal?.aborted && !hasLeft) return { ...ending, isUnrun: true };
      const isRisky = 'ask' in line || ('step' in line && commits(line.step));
      const isOpening = at === 0 && line.parameters.length === 0 && !this.#quiet;
      const mayWrite = isRisky || !(isOpening || this.#quiet?.has(line));
      if (mayWrite || hasLeft) provide({ ...ending, line: line.number, reason: 'the run was cut off here' });
      else if (isProvided) provide(undefined);
      isProvided = mayWrite;
      onLine?.(line);

      const stop = new AbortController();
      const giveUp = () => signal?.aborted && (this.#openHandoffs > 0 || (!isRisky && !hasLeft)) && stop.abort();
      const stopWatching = this.#watch(giveUp);
      const sends = this.#socketSends;
      const options = { signal: stop.signal, list: approvals?.at(line.number, row) };
      const { fault, writes, result } = await this.#perform(line, row, lines[at + 1], options).finally(stopWatching);
      const code = fault?.reply?.code;
      const isBlind = mayWrite && !stop.signal.aborted && code !== undefined && BROKE_OFF.includes(code);
      const isUnseen = isRisky && (this.#socketSends > sends || ('ask' in line && !fault));
      ending.writes = withWrites(ending.writes, writes);
      hasLeft ||= isBlind || isUnseen || writes.some(mayHaveLanded);
      if (writes.length === 0) quiet.add(line);
      if (result !== undefined) ending.collected[line.text] = result;
      if (stop.signal.aborted && fault && !hasLeft) return { ...ending, isUnrun: true };
      if (fault)
        return { ...ending, status: hasLeft ? 'unknown' : 'failed', line: line.number, reason: fault.why, fault };
    }
    this.#quiet = new Set([...quiet].filter((line) => this.#quiet?.has(line) ?? true));
    return { ...ending, status: 'done' };
  }

  #watch(giveUp: () => void): () => void {
    const { signal } = this.options;
    signal?.addEventListener('abort', giveUp);
    // A handoff that a list's approval covers has ended by then.
    this.#onHandoff = () => signal?.aborted && void sleep(100).then(giveUp);
    return () => signal?.removeEventListener('abort', giveUp);
  }

  async #perform(
    line: FlowLine,
    row: Row,
    next: FlowLine | undefined,
    options: CallOptions,
  ): Promise<{ fault?: Fault; writes: Write[]; result?: string }> {
    const { call, plan } = this.options;
    let writes: Write[] = [];
    const navigations = this.#navigations;
    const stopped = (of: Fault['of'], why: string, reply?: Reply) => ({
      fault: { line, of, why: cut(squeeze(why), 500), reply },
      writes,
    });
    const tracked: Backend['call'] = async (tool, args, more) => {
      const reply = await call(tool, args, { ...options, ...more });
      writes = withWrites(writes, reply.data?.writes);
      this.#tab = reply.tab ?? this.#tab;
      if (reply.tab && !this.#tabs.includes(reply.tab)) this.#tabs.push(reply.tab);
      return reply;
    };
    try {
      const filled = 'step' in line ? plan.fill(line.step, row.values) : undefined;
      const reply = await (filled ? this.#act(filled, tracked) : this.#other(line, row, tracked));
      // A page that has been left takes its open requests along. Another write, or a `wait`, then has to tell.
      const isExcused = () => this.#navigations > navigations && (does(next, 'wait') || writes.some(isAccepted));
      const mayWait = () =>
        !line.expectsError &&
        !does(line, 'goto') &&
        !isExcused() &&
        reply.status !== 'handoff' &&
        !options.signal?.aborted;
      for (let looks = WAITS.firstByte / LOOK_EVERY; looks > 0 && mayWait() && writes.some(isPending); looks--) {
        await sleep(LOOK_EVERY);
        if ((await tracked('navigate', {})).status !== 'ok') break;
      }
      const trouble = troubleWith({ line, next, reply, writes, isExcused: isExcused() });
      if (trouble) return stopped(trouble.of, trouble.why, reply);
      return {
        writes,
        result: filled && hasResult(filled.step.do) ? await this.#resultOf(filled.step, reply) : undefined,
      };
    } catch (error) {
      if (error instanceof UnfitValue) return stopped('row', error.message);
      if (options.signal?.aborted) return stopped('run', 'the run was stopped');
      throw error;
    }
  }

  async #act({ step, verbatim }: ReturnType<Plan['fill']>, call: Backend['call']): Promise<Reply> {
    const { do: verb, target, text, to } = step;
    if (verb === 'wait' && text && !target && !to && this.#passed.some((message) => message.includes(folded(text))))
      return { status: 'ok', text: 'ok', changes: [] };
    const isFirst = this.#isPageLeftOver;
    this.#isPageLeftOver = false;
    const reply = await call('act', { actions: [step] }, { verbatim });
    if (verb !== 'wait') this.#passed = reply.text.match(PASSED)?.map(folded) ?? [];
    // What the row before has left in a form is not this row's to keep.
    return isFirst && reply.data?.awaitsLeave ? call('act', { actions: [{ do: 'accept' }] }) : reply;
  }

  #other(line: FlowLine, { values }: Row, call: Backend['call']): Promise<Reply> {
    if ('ask' in line)
      return call('ask', { mode: 'takeover', question: replaceMarks(line.ask, (name) => values.get(name) ?? '') });
    const tab = 'tab' in line ? line.tab : 'close';
    if (tab === 'close') return call('navigate', { close: true, tab: this.#tab });
    return call(
      'navigate',
      tab === 'new' ? { url: 'about:blank', tab } : { tab: this.#tabs[tab - 1] ?? `number ${tab}` },
    );
  }

  /** A cell wants an element's plain words, a script's own string, and the name of a collected file. */
  async #resultOf(step: Step, { data }: Reply): Promise<string> {
    const { do: verb, target, text = '' } = step;
    const [result = ''] = data?.results ?? [];
    if (verb === 'collect') return text;
    if (verb === 'read' && target && !text && !readingOf(step)) {
      const { sample = [] } = (await this.options.query({ tool: 'extract', target })).data?.extraction ?? {};
      return sample.filter(Boolean).join('\n') || result;
    }
    return (verb === 'eval' || verb === 'call') && /^"([^"\\\n]|\\.)*"$/.test(result) ? JSON.parse(result) : result;
  }
}
