import { fromPromise } from 'xstate';
import type { ActionInput } from '../../core/action.ts';
import type { StepRecord } from '../../core/activity.ts';
import type { InputTab } from '../../input/context.ts';
import { aim } from '../../input/step/aim.ts';
import { dispatch } from '../../input/step/dispatch.ts';
import { inspect } from '../../input/step/inspect.ts';
import { planAction } from '../../input/step/plan.ts';
import { disarm } from '../../input/step/prepare.ts';
import { verify } from '../../input/step/verify.ts';
import { batchMachine } from '../../machines/batch/machine.ts';
import { checkArrival } from '../../perception/format/view.ts';
import { queryStep } from '../../perception/queries/query-step.ts';
import { editsLeftBy } from '../../policy/edits.ts';
import type { KernelContext } from './context.ts';
import { inputTabOf } from './input-tab.ts';
import { pictureStep } from './pictures.ts';
import type { TabRuntime } from './tab-runtime.ts';
import { beginInput, endInput } from './work.ts';

function recordOf({ steps, index, action, plan, inspection, mustSubmit }: ActionInput): StepRecord {
  const isStroke = steps[index]?.strokes !== undefined;
  const { sealed, ...step } = isStroke
    ? { do: action.do, text: action.text, sealed: action.sealed }
    : { ...(steps[index] ?? action), ...plan?.restated };
  const typed = sealed === undefined ? undefined : inspection?.typed;
  return {
    step: typed && 'text' in typed ? { ...step, ...typed } : step,
    // Made again with a target, it would clear the field.
    target: isStroke ? undefined : (inspection?.whole ?? inspection?.landmark),
    drop: inspection?.drop,
    ...(typed && 'handle' in typed && { redacted: true, secret: typed.amongText ? undefined : typed.name }),
    submitted: inspection?.facts.control?.submits,
    onlySubmitted: mustSubmit,
  };
}

export function batchLogic(kernel: KernelContext) {
  const effect = <Output>(run: (tab: InputTab, input: ActionInput, signal: AbortSignal) => Promise<Output>) =>
    fromPromise<Output, ActionInput>(async ({ input, signal }) =>
      run(inputTabOf(kernel.tab(input.tab)), input, signal),
    );
  const outlet = (run: (tab: TabRuntime, input: ActionInput) => void) => (_: unknown, input: ActionInput) => {
    const tab = kernel.tabs.get(input.tab);
    if (tab) run(tab, input);
  };
  const record = (incomplete: boolean) => (_: unknown, input: ActionInput) => {
    if (!(input.action.recordsStep ?? (input.isLastAction || incomplete || input.steps[input.index]?.strokes))) return;
    const activity = { type: 'step', tab: input.tab, ...recordOf(input), ...(incomplete && { incomplete }) } as const;
    kernel.tabs.get(input.tab)?.outcomes.stepMade(activity);
    kernel.ports.emit({ kind: 'activity', activity });
  };
  const pictured = <Output>({ tab, isLastAction }: ActionInput, checking: Promise<Output>) =>
    kernel.settings.pictures && isLastAction ? checking.finally(() => pictureStep(kernel.tab(tab))) : checking;
  return batchMachine.provide({
    actors: {
      locate: effect(planAction),
      aim: effect(aim),
      inspect: effect(inspect),
      dispatch: effect(dispatch),
      verify: effect(async (tab, input, signal) => {
        const telling = input.isLastAction && kernel.tab(input.tab).outcomes.tell(input);
        // After the last step, the page answers this ahead of the capture, and so at no round trip of its own.
        const isFollowed = input.index < input.steps.length - 1;
        return (await Promise.all([pictured(input, verify(tab, input, signal)), isFollowed && telling]))[0];
      }),
      checkArrival: fromPromise(async ({ input }) =>
        pictured(input, Promise.resolve(checkArrival(kernel.tab(input.tab)))),
      ),
      query: fromPromise(({ input, signal }) => queryStep(kernel.tab(input.tab), input, signal)),
    },
    actions: {
      beginInput: outlet((tab, { plan, aimed, thorough, inspection }) => {
        if (inspection && plan?.method !== 'none') tab.memory.edits = editsLeftBy(inspection.facts);
        if (plan) beginInput(tab, plan, thorough);
        tab.outcomes.inputBegins();
        if (aimed) tab.showCursor({ point: aimed.point, waiting: false });
      }),
      endInput: outlet(endInput),
      disarm: outlet((tab) => disarm(inputTabOf(tab))),
      awaitHuman: outlet((tab, { aimed }) => (tab.lastAim = aimed?.point)),
      record: record(false),
      recordIncomplete: record(true),
    },
  });
}
