import { resolve } from 'node:path';
import { ReinsError } from '../../core/failure.ts';
import { cut, plural, squeeze } from '../../core/text.ts';
import { type FlowOptions, type FlowResult, FlowRun } from '../../engine/flows/flow-run.ts';
import { secretsIn } from '../../flow/fill.ts';
import { DIRECTIVES, stepsOf } from '../../flow/flow.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import type { Invocation } from '../command-table.ts';
import { attended } from '../own-engine.ts';
import { say } from '../print-lines.ts';
import { ProgressBar } from '../progress-bar.ts';
import { stopSignal } from '../signals.ts';
import { wholeNumber } from '../whole-number.ts';

const MOST_NAMED = 20;

function optionsOf({
  operands: [flow = ''],
  values: { each, out, base, junit, from },
  lists,
}: Invocation): FlowOptions {
  const empty = Object.entries({ each, out, base, junit }).find(([, value]) => value === '');
  if (empty) throw new ReinsError('bad-arguments', `--${empty[0]} needs a value.`);
  const pairs = (lists.set ?? []).map((pair) => {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new ReinsError('bad-arguments', '--set takes a name and a value, such as --set city=Oslo.');
    return [name, value];
  });
  const number = (flag: string) => (word: string) => wholeNumber(word.trim(), { flag, min: 1, max: 1e6 });
  const repeat = lists.repeat?.flatMap((words) => words.split(',')).map(number('--repeat'));
  return {
    flow,
    each,
    out,
    base,
    junit,
    set: Object.fromEntries(pairs),
    repeat,
    from: from === undefined ? from : number('--from')(from),
  };
}

function report(result: FlowResult, { out, each }: FlowOptions, steps: number): void {
  const { done, doneBefore, failed, unknown, unrun, withheld, stop } = result;
  if (stop) {
    say(`Stopped at line ${stop.line}${stop.row ? `, in row ${stop.row}` : ''}: ${stop.reason}.`);
    say(`  ${stop.text}`);
    if (stop.found) for (const line of stop.found.split('\n')) say(line);
    if (stop.needsHuman) say('Run it at a terminal to be asked, or lift the gate with --allow.');
  }
  const counts = {
    done,
    'done before': doneBefore,
    failed: failed.length,
    unknown: unknown.length,
    'not run': unrun.length,
  };
  const told = Object.entries(counts).flatMap(([word, count]) =>
    count > 0 || word === 'done' ? `${count} ${word}` : [],
  );
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  if (each !== undefined) say(`${plural(total, 'row')}: ${told.join(', ')}.${out ? ` Results are in ${out}.` : ''}`);
  else if (result.ok) say(done > 0 ? `Done: ${steps} of ${steps} steps.` : `Done before, as ${out} says.`);
  if (withheld.length > 0) {
    const rows = withheld.slice(0, MOST_NAMED).join(',') + (withheld.length > MOST_NAMED ? ',…' : '');
    say(
      `${withheld.length > 1 ? 'Rows' : 'Row'} ${rows} may have changed something, and will not run again unasked. Look in the app.`,
    );
    say(`If a row is there, set its status to done in ${out}. If not, add --repeat ${rows}.`);
  } else if (unknown.length > 0) say('A write may have left. Look in the app before you run this again.');
  const isLeft = failed.length + unknown.length + unrun.length > withheld.length;
  if (out && isLeft && each !== undefined)
    say(
      `${stop && !stop.needsHuman ? 'Mend the line or the row, and the' : 'The'} same command goes on with the rows that are left.`,
    );
}

export async function rerunFlow(invocation: Invocation): Promise<number> {
  const { settings, privatePaths } = invocation;
  const options = optionsOf(invocation);
  const { flow, each, out } = options;
  const stopping = new AbortController();
  const bar = new ProgressBar();
  let troubled = 0;
  const onRow: FlowOptions['onRow'] = ({ row, status, line, reason, collected }, { ended, total }) => {
    bar.clear();
    if (!out)
      for (const [name, value] of Object.entries(collected))
        say(`${each === undefined ? '' : `row ${row}, `}${name}: ${cut(squeeze(value), 2_000)}`);
    if (each === undefined) return;
    if (status !== 'done') say(`row ${row}: ${status} at line ${line}: ${reason}`);
    troubled += Number(status !== 'done');
    bar.show(ended, total, troubled);
  };
  const run = await FlowRun.open({ ...options, signal: stopping.signal, onRow }, settings);
  try {
    const {
      notes,
      flow: { once, lines },
    } = run.plan;
    for (const note of notes) say(`note: ${note}`);
    if (each !== undefined && !out) say('note: With no --out, a second run does every row again.');
    const task = `rerun of ${flow}`;
    const engine = await openAttendedEngine({
      name: 'Rerun',
      settings,
      quiet: !process.stdin.isTTY,
      privatePaths: [...privatePaths, resolve(flow)],
      task,
    });
    let code: number | undefined;
    void stopSignal().then((given) => {
      code = given;
      stopping.abort();
      bar.clear();
      say('Stopping. A row that has begun to write is finished first; Ctrl-C again ends it at once.');
    });
    engine.handoffControl.handoffs$.subscribe((open) => open.length > 0 && bar.clear());
    try {
      if (each !== undefined && run.due.length > 0) bar.show(0, run.due.length, 0);
      const result = await run.run(engine, attended(engine, settings), (line) => {
        if (each === undefined) say(`${String(line.number).padStart(3)}  ${run.textOf(line)}`);
      });
      bar.clear();
      const signsIn =
        stepsOf(lines.filter(({ number }) => number >= (result.stop?.line ?? Infinity))).flatMap(secretsIn).length > 0;
      report(result, options, once.length + lines.length);
      if (signsIn && result.done > 0)
        say(`If those lines sign in, which is needed only once, put "# ${DIRECTIVES.eachRow}" after them.`);
      return result.ok ? 0 : (code ?? 1);
    } finally {
      await engine.close();
    }
  } finally {
    await run.close();
  }
}
