import type { ActionInput } from '../../core/action.ts';
import type { Outcome, StepRecord } from '../../core/activity.ts';
import { within } from '../../core/clock.ts';
import { VERB_INPUTS } from '../../core/gate.ts';
import { isRefused, type Write } from '../../core/page-request.ts';
import type { Confirmation, Subject } from '../../core/query-api.ts';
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
  #set: Subject['set'];
  #control: Named | undefined;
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
    const { role, name, row, knownBy } = target ?? {};
    this.#control = name ? { role, name, ...(knownBy === 'row' && { row }) } : undefined;
    const value = verb === 'select' ? text : isTyped && verb === 'type' && to.trim();
    if (value && this.#control && knownBy !== 'selector') this.#set = { field: this.#control, value };
    if (name && row && knownBy !== 'name' && VERB_INPUTS[verb].input === 'click')
      this.#rows = [...this.#rows, { row: { role, name, row }, path: this.#from }].slice(-MOST_KEPT);
  }

  /** It costs the page a search, so only a step that has written, or that ends some typing, is asked about. */
  async tell({ steps, index, action, plan, inspection }: ActionInput): Promise<void> {
    if (action.do === 'eval' && plan?.method === 'none') return this.#emit({ looked: true });
    const writes = this.#writes;
    const isLast = !steps.slice(index + 1).some((step) => isAction(step.do) && step.do !== 'wait');
    const endsTyping = ['click', 'press', 'answer'].includes(plan?.method ?? '') && isLast && this.#hasTypedAnew;
    if (writes.length === 0 && !endsTyping && inspection?.facts.control?.submits === undefined) return;
    const { texts = [], named, gone, isKept, isInvalid } = (await this.#ask()) ?? {};
    if (writes !== this.#writes) return;
    this.#hasTypedAnew = false;
    const refused = writes.filter(isRefused).length;
    if (isInvalid || (refused > 0 && refused === writes.length)) return this.#emit({ saved: 'none' });
    const shown = named ? [...texts, printTarget(named)] : texts;
    const outcome: Outcome = {
      ...(writes.length > 0 && { saved: refused > 0 ? 'some' : 'all' }),
      ...(shown.length > 0 && { shown }),
      ...(isKept && this.#set && { kept: { target: printTarget(this.#set.field), text: this.#set.value } }),
      ...(gone && { gone: printTarget(gone) }),
    };
    // A check on the way to the save has nothing to show for itself.
    if (outcome.saved && (outcome.shown || gone || writes.some(({ isSignIn }) => isSignIn)))
      [this.#typed, this.#rows, this.#set] = [[], [], undefined];
    if (outcome.saved || outcome.shown) this.#emit(outcome);
  }

  #ask(): Promise<Confirmation | undefined> {
    const { tree, clock, work } = this.tab;
    const path = pathOf(tree.main.url);
    const rows = this.#rows.flatMap((each) => (each.path === path ? each.row : []));
    const frame = work.frame && tree.get(work.frame.id) === work.frame ? work.frame : tree.main;
    const asking = frame.call('confirmation', {
      typed: this.#typed,
      rows,
      set: this.#set,
      control: this.#control,
      hasMoved: path !== this.#from && rows.length === 0,
      hasWritten: this.#writes.length > 0,
      signsIn: this.#writes.some(({ isSignIn }) => isSignIn),
    });
    return within(clock, PATIENCE, asking).catch(() => undefined);
  }

  #emit(outcome: Outcome): void {
    this.tab.kernel.ports.emit({ kind: 'activity', activity: { type: 'outcome', outcome } });
  }
}
