/** One run of a flow over its rows: which of them run, what is kept of each, and when the run stops. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ReinsError } from '../../core/failure.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import type { Settings } from '../../core/settings.ts';
import { hasResult } from '../../core/steps.ts';
import type { FlowLine } from '../../flow/flow.ts';
import { type TestCase, writeJunit } from '../../flow/junit.ts';
import { parametersIn, replaceMarks } from '../../flow/parameters.ts';
import { type FlowInput, holdsSecret, type Plan, planFlow, type Row } from '../../flow/plan.ts';
import { Results, type RowResult } from '../../flow/results.ts';
import { oneLine } from '../../perception/format/card.ts';
import { scrubberFor } from '../../policy/scrub.ts';
import type { Backend } from '../contract.ts';
import { boundsOf } from '../live/folder-bounds.ts';
import { loadSecrets } from '../live/settings-file.ts';
import type { Fault } from './faults.ts';
import { ListApprovals } from './list-approvals.ts';
import { type Ending, RowRunner } from './row-runner.ts';

export interface FlowOptions extends FlowInput {
  /** The path of the results. A later run with the same one skips the rows that are done. */
  out?: string;
  /** The path of a JUnit report. */
  junit?: string;
  /** The rows to run although their write may have left. */
  repeat?: readonly number[];
  /** The line at which the first row starts. */
  from?: number;
  /** Ends the run. A row that has begun to change something is finished first. */
  signal?: AbortSignal;
  onRow?(result: RowResult, progress: { ended: number; total: number }): void;
}

/** Where a run stopped, or a flow with no list failed. All its texts may hold a page's words. */
export interface FlowStop {
  row?: number;
  line: number;
  /** The line as it is written. */
  text: string;
  reason: string;
  /** The step's reply, and the outline of the page. */
  found: string;
  needsHuman: boolean;
}

export interface FlowResult {
  /** Every row is done, in this run or an earlier one. */
  ok: boolean;
  /** How many rows this run has done, and how many an earlier one had. */
  done: number;
  doneBefore: number;
  /** The numbers of the other rows. */
  failed: number[];
  unknown: number[];
  unrun: number[];
  /** The failed and unknown rows that run again only with `repeat`. */
  withheld: number[];
  stop?: FlowStop;
}

type Ended = Map<Row, Pick<RowResult, 'status'> & { test: TestCase }>;

/** So many rows in a row that stop at one line tell of the page, and not of their values. */
const MOST_ALIKE = 3;

/** A line that names its target in its own words fits every row or none. */
const isFixed = (line: FlowLine) =>
  !('step' in line) ||
  parametersIn([line.step.target, line.step.text, line.step.to].join(' ')).length === 0 ||
  (['type', 'replace'].includes(line.step.do) && parametersIn(line.step.target).length === 0);

export class FlowRun {
  private constructor(
    readonly plan: Plan,
    private readonly options: FlowOptions,
    private readonly scrub: (text: string) => string,
    private readonly results: Results | undefined,
    /** The rows that are to run. */
    readonly due: Row[],
  ) {}

  /** Checks all that can be checked with no browser, and takes the results file. Rejects with a `ReinsError`. */
  static async open(options: FlowOptions, settings: Settings): Promise<FlowRun> {
    const { flow, each, out, junit, repeat = [], from } = options;
    const refuse = (why: string) => new ReinsError('bad-arguments', `${why} Nothing was run.`);
    const secrets = loadSecrets(settings.secrets);
    const { downloads } = boundsOf({ settings });
    const plan = planFlow(options, { secrets: Object.keys(secrets), files: settings.files, downloads });
    const paths = [flow, each, out, junit].flatMap((path) => (typeof path === 'string' ? resolve(path) : []));
    if (new Set(paths).size < paths.length)
      throw refuse('The flow, --each, --out and --junit must each be a file of its own.');
    if (from !== undefined && !plan.flow.lines.some(({ number }) => number === from))
      throw refuse(`--from takes a line that has a step of each row, and line ${from} has none.`);
    if (from !== undefined && plan.isList && repeat.length !== 1)
      throw refuse('With --each, --from finishes one row. Name it with --repeat.');
    const { text } = scrubberFor(Object.values(secrets));
    const scrub = (words: string) => text(words, 'caller');
    const collected = plan.flow.lines.flatMap((line) => ('step' in line && hasResult(line.step.do) ? line.text : []));
    const results = out === undefined ? undefined : await Results.open(resolve(out), plan, { collected, scrub });
    try {
      const isWithheld = (row: Row | undefined) =>
        row && results?.earlier(row)?.mayRepeat === false && results.earlier(row)?.status !== 'done';
      const stray = repeat.find((number) => !isWithheld(plan.rows[number - 1]));
      if (stray !== undefined)
        throw refuse(`--repeat takes rows that an earlier run has withheld in --out, and row ${stray} is none.`);
      const isAsked = (row: Row) =>
        repeat.includes(row.number) || (from !== undefined && !plan.isList && isWithheld(row));
      const due = [
        ...plan.rows.filter(isAsked),
        ...plan.rows.filter((row) => results?.earlier(row)?.mayRepeat ?? true),
      ];
      const taken = due.flatMap(plan.filesOf).find(existsSync);
      if (taken) throw refuse(`${taken} exists, and collect writes over no file. Move it away.`);
      // A run that dies leaves no earlier report to be taken for its own.
      if (junit !== undefined)
        writeJunit(junit, flow, [
          { name: 'run', seconds: 0, fault: { kind: 'error', message: 'The run has not ended.' } },
        ]);
      return new FlowRun(plan, options, scrub, results, due);
    } catch (error) {
      await results?.close();
      throw error;
    }
  }

  close = async (): Promise<void> => this.results?.close();

  /** A line as it may be shown, with no password that has been written into it. */
  textOf(line: FlowLine): string {
    return this.scrub(
      'step' in line && holdsSecret(line.step)
        ? `type ${replaceMarks(line.step.target ?? '', (name) => `\${${name}}`)} ${SECRET_MARK}`
        : line.text,
    );
  }

  /** A row's values on one line, for a person. */
  describe = ({ number, values }: Row): string => {
    const { columns, hidden } = this.plan;
    const cells = columns.map((name) =>
      hidden.has(name) ? SECRET_MARK : oneLine(this.scrub(values.get(name) ?? ''), 120),
    );
    return `${number}. ${cells.join(' | ')}`;
  };

  /** Runs the rows that are due, and ends the task. `call` is the backend's, and may wait for a human. */
  async run(backend: Backend, call: Backend['call'], onLine?: (line: FlowLine) => void): Promise<FlowResult> {
    const { plan, due, options } = this;
    const valuesOf = ({ values }: Row) => plan.columns.map((name) => values.get(name) ?? '');
    const approvals = due.length > 1 ? new ListApprovals(due, this.describe, valuesOf) : undefined;
    const runner = new RowRunner({ call, query: backend.query, plan, approvals, signal: options.signal, onLine });
    const hearing = backend.activity$.subscribe((activity) => {
      runner.hear(activity);
      approvals?.hear(activity);
    });
    const ended: Ended = new Map();
    try {
      const stop = await this.#runRows(runner, ended, () => approvals?.isRefused === true);
      const result = this.#sumUp(ended, stop && (await this.#stopAt(stop, backend)));
      const reason = options.signal?.aborted ? 'cancelled' : stop?.fault.of === 'page' ? 'page_changed' : undefined;
      if (due.length > 0)
        await call('done', { status: result.ok ? 'success' : 'failed' }, { reason: result.ok ? undefined : reason });
      return result;
    } finally {
      hearing.unsubscribe();
    }
  }

  async #runRows(
    runner: RowRunner,
    ended: Ended,
    isRefused: () => boolean,
  ): Promise<{ fault: Fault; row?: Row } | undefined> {
    const { plan, due, results, options } = this;
    const { fault } = due[0] ? await runner.runOnce(plan.flow.once, due[0]) : {};
    if (fault) return { fault };
    let hasFitted = plan.rows.some((row) => results?.earlier(row)?.status === 'done');
    let alike: number[] = [];
    for (const row of due) {
      if (options.signal?.aborted) break;
      const started = performance.now();
      const lines = plan.flow.lines.filter(({ number }) => row !== due[0] || number >= (options.from ?? 0));
      const resultOf = ({ status, line, reason, writes, collected }: Ending): RowResult => ({
        ...{ row: row.number, status, line, reason: reason && this.scrub(reason), writes, collected },
      });
      const earlier = results?.earlier(row);
      const ending = await runner.runRow(lines, row, (ending) => results?.provide(row, ending && resultOf(ending)));
      if (ending.isUnrun) return void results?.provide(row, undefined);
      // What an earlier run may have changed is no clearer for a repeat that failed.
      const result = resultOf(
        ending.status === 'failed' && earlier?.mayRepeat === false ? { ...ending, status: 'unknown' } : ending,
      );
      results?.settle(row, result);
      const seconds = (performance.now() - started) / 1_000;
      ended.set(row, { status: result.status, test: this.#testOf(row, result, seconds, ending.fault?.reply?.text) });
      options.onRow?.(result, { ended: ended.size, total: due.length });
      const { fault } = ending;
      hasFitted ||= !fault;
      // A row that fails where it did before must not keep the run from the rows after it.
      const isNews = fault?.of === 'page' && earlier?.line !== fault.line.number;
      alike = isNews ? [...alike.filter((line) => line === fault.line.number), fault.line.number] : fault ? alike : [];
      const misfits =
        fault?.of === 'page' && ((!hasFitted && isFixed(fault.line) && isNews) || alike.length >= MOST_ALIKE);
      if (fault && (misfits || fault.of === 'run' || isRefused() || !plan.isList)) return { fault, row };
    }
    return undefined;
  }

  async #stopAt(
    { fault: { line, why, reply, of }, row }: { fault: Fault; row?: Row },
    { call }: Backend,
  ): Promise<FlowStop> {
    const page =
      of === 'run' || reply?.status === 'denied'
        ? []
        : ['The page now:', (await call('navigate', {})).text.replace(/^ok\n/, '')];
    const said = /<page untrusted>.*/s.exec(reply?.text ?? '')?.[0];
    return {
      ...{
        row: this.plan.isList ? row?.number : undefined,
        line: line.number,
        text: this.textOf(line),
        reason: this.scrub(why),
      },
      ...{ found: [said || [], page].flat().join('\n'), needsHuman: reply?.status === 'handoff' },
    };
  }

  #testOf(row: Row, { status, line, reason }: Partial<RowResult>, seconds = 0, details?: string): TestCase {
    const { isList, flow } = this.plan;
    const name = isList ? `row ${this.describe(row)}` : flow.name;
    if (status === 'done') return { name, seconds };
    const kind = status === 'failed' ? 'failure' : status ? 'error' : 'skipped';
    return {
      name,
      seconds,
      fault: { kind, message: `${line ? `line ${line}: ` : ''}${reason ?? 'not run'}`, details },
    };
  }

  #sumUp(ended: Ended, stop: FlowStop | undefined): FlowResult {
    const { plan, results, options } = this;
    const statusOf = (row: Row) => (ended.get(row) ?? results?.earlier(row))?.status;
    const numbers = (test: (row: Row) => boolean) => plan.rows.filter(test).map(({ number }) => number);
    const [all, done] = [
      numbers((row) => statusOf(row) === 'done'),
      [...ended.values()].filter(({ status }) => status === 'done'),
    ];
    if (options.junit !== undefined) {
      const before = (row: Row) => ({
        ...results?.earlier(row),
        ...(statusOf(row) && { reason: `${statusOf(row)} in an earlier run` }),
      });
      const cases = plan.rows.map((row) => ended.get(row)?.test ?? this.#testOf(row, before(row)));
      const own =
        stop &&
        ended.size === 0 &&
        ({ kind: 'failure', message: `line ${stop.line}: ${stop.reason}`, details: stop.found } as const);
      writeJunit(
        options.junit,
        options.flow,
        own ? [{ name: 'before the rows', seconds: 0, fault: own }, ...cases] : cases,
      );
    }
    return {
      ...{ ok: all.length === plan.rows.length, done: done.length, doneBefore: all.length - done.length },
      ...{
        failed: numbers((row) => statusOf(row) === 'failed'),
        unknown: numbers((row) => statusOf(row) === 'unknown'),
      },
      unrun: numbers((row) => statusOf(row) === undefined),
      withheld: numbers((row) => statusOf(row) !== 'done' && results?.earlier(row)?.mayRepeat === false),
      ...(stop && { stop }),
    };
  }
}
