import type { ActionInput } from '../../core/action.ts';
import type { Outcome, StepRecord } from '../../core/activity.ts';
import { within } from '../../core/clock.ts';
import type { Write } from '../../core/page-request.ts';
import { isRefused } from '../../core/page-request.ts';
import { isAction } from '../../core/steps.ts';
import { type Named, printTarget } from '../../core/target.ts';
import type { TabRuntime } from './tab-runtime.ts';

const PATIENCE = 500;
const MOST_KEPT = 4;
const LONGEST_VALUE = 100;

const pathOf = (url: string) => url.replace(/[?#].*/s, '');

/** Tells what came of the steps that save something, from which a flow takes its `wait` lines. */
export class Outcomes {
  /** Since the last save. */
  #typed: string[] = [];
  #rows: { row: Named; path: string }[] = [];
  #hasTypedAnew = false;
  #writes: Write[] = [];
  #from = '';

  constructor(private readonly tab: TabRuntime) {}

  inputBegins(): void {
    this.#writes = [];
    this.#from = pathOf(this.tab.tree.main.url);
  }

  /** The write gets its answer later. */
  sent(write: Write): void {
    if (this.#writes.length < 50) this.#writes.push(write);
  }

  stepMade({ step: { do: verb, text = '', to = text }, target }: StepRecord): void {
    const isTyped = (verb === 'type' || verb === 'replace') && /^.{2,}$/.test(to.trim()) && to.length <= LONGEST_VALUE;
    if (isTyped) this.#typed = [...this.#typed, to.trim()].slice(-MOST_KEPT);
    this.#hasTypedAnew ||= isTyped;
    if (target?.knownBy !== 'row' || !target.name) return;
    const { role, name, row } = target;
    this.#rows = [...this.#rows, { row: { role, name, row }, path: this.#from }].slice(-MOST_KEPT);
  }

  /** It costs the page a search, so only a step that has written, or that ends some typing, is asked about. */
  async tell({ steps, index, action, plan, inspection }: ActionInput): Promise<void> {
    const { kernel, tree, clock, work } = this.tab;
    const emit = (outcome: Outcome) => kernel.ports.emit({ kind: 'activity', activity: { type: 'outcome', outcome } });
    if (action.do === 'eval' && plan?.method === 'none') return emit({ looked: true });
    const writes = this.#writes;
    const isLast = !steps.slice(index + 1).some((step) => isAction(step.do) && step.do !== 'wait');
    const ends = ['click', 'press', 'answer'].includes(plan?.method ?? '') && isLast && this.#hasTypedAnew;
    const submits = inspection?.facts.control?.submits !== undefined;
    if (writes.length === 0 && !ends && !submits) return;
    const path = pathOf(tree.main.url);
    const rows = this.#rows.flatMap((each) => (each.path === path ? each.row : []));
    const subject = {
      typed: this.#typed,
      rows,
      hasWritten: writes.length > 0,
      hasMoved: path !== this.#from && rows.length === 0,
    };
    const frame = work.frame && tree.get(work.frame.id) === work.frame ? work.frame : tree.main;
    const said = await within(clock, PATIENCE, frame.call('confirmation', subject)).catch(() => undefined);
    if (writes !== this.#writes) return;
    const refused = writes.filter(isRefused).length;
    const taken = refused === 0 ? 'all' : refused < writes.length ? 'some' : 'none';
    const saved = said?.isInvalid ? 'none' : writes.length > 0 ? taken : undefined;
    const shown = [said?.texts ?? [], said?.named ? printTarget(said.named) : []].flat();
    this.#hasTypedAnew = false;
    if (saved === 'none') return emit({ saved });
    if (saved && (shown.length > 0 || said?.gone)) [this.#typed, this.#rows] = [[], []];
    const outcome = {
      saved,
      ...(shown.length > 0 && { shown }),
      ...(said?.gone && { gone: printTarget(said.gone) }),
    } as const;
    if (saved || shown.length > 0) emit(outcome);
  }
}
