import { setTimeout as sleep } from 'node:timers/promises';
import { isFailure, ReinsError } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import type { Problem, Reply } from '../../core/reply.ts';
import type { Settings } from '../../core/settings.ts';
import { isClick, type Step, unusedFields } from '../../core/steps.ts';
import { refsIn } from '../../core/target.ts';
import { parseModifiers } from '../../input/keyboard/keys.ts';
import { gateRules, isLifted } from '../../policy/origins.ts';
import { parseUrl } from '../../policy/url.ts';
import { detourTo, targetOf } from '../../trace/places.ts';
import { KnownProblems, routeOf } from '../../trace/problems.ts';
import type { ActStep, RerunStep } from '../../trace/rerun-steps.ts';
import type { Engine } from '../contract.ts';

interface RerunOptions {
  /** An engine's `call`, which may also wait for a human. */
  call: Engine['call'];
  /** The names of the secrets that the engine has. */
  secrets: readonly string[];
  /** Where the engine's gate is lifted. */
  settings?: Pick<Settings, 'allow' | 'rules'>;
  /** What went wrong in the page as it was recorded, and so may again. */
  problems?: readonly Problem[];
  /** Hears of each step before it is made. Steps count from 1. */
  onStep?(recorded: RerunStep, number: number): void;
}

/** Where a rerun stopped. `why` is ours; the reply shows what was found. */
export interface Stop {
  number: number;
  why: string;
  reply?: Reply;
  /** The outline of the page, where it no longer fits. */
  page?: string;
}

const LOOK_EVERY = 1_000;

const isPending = (problem: Problem) => problem.kind === 'request' && problem.outcome === 'pending';
const originOf = (url = '') => parseUrl(url)?.origin;

function whyAstray({ url, ledTo }: ActStep, from: string | undefined, to: string | undefined): string | undefined {
  if (!ledTo) return undefined;
  // A step may end where it began, by way of another page.
  if (to === from && !ledTo.includes(url ?? ''))
    return 'it led to another page when it was recorded, and now it does not';
  return ledTo.map(routeOf).includes(routeOf(to)) ? undefined : 'it leads to another page than when it was recorded';
}

function checkSecrets(steps: readonly RerunStep[], secrets: readonly string[]): void {
  const needed = new Set(
    steps.flatMap((recorded) => (recorded.kind === 'step' && !recorded.fromHuman && recorded.secret) || []),
  );
  const missing = [...needed].filter((name) => !secrets.includes(name)).map((name) => JSON.stringify(name));
  if (missing.length === 0) return;
  throw new ReinsError(
    'bad-secret',
    `The task types secrets. Give ${missing.join(', ')} in a --secrets file. Nothing was done.`,
  );
}

/** A trace of Reins 0.1 may hold fields that were ignored then, and would be refused now. */
function withoutIgnored(step: Step): Step {
  const isIgnored = (field: string) =>
    unusedFields(step).some((unused) => unused === field) ||
    (field === 'text' && isClick(step.do) && isFailure(parseModifiers(step.text)));
  return { ...Object.fromEntries(Object.entries(step).filter(([field]) => !isIgnored(field))), do: step.do };
}

function whyNotOk({ status, handoff }: Reply): string {
  if (status === 'denied') return 'the human refused it';
  if (status === 'failed') return 'it failed';
  return `it needs a human (${handoff?.kind})`;
}

/** Makes a recorded task's steps again, one call each, and ends the task. Resolves to undefined when all were made. */
export async function rerun(
  steps: readonly RerunStep[],
  { call, secrets, settings = {}, problems = [], onStep }: RerunOptions,
): Promise<Stop | undefined> {
  checkSecrets(steps, secrets);
  /** The live tab of each recorded one. One not seen yet is the current tab: the first, or a popup. */
  const tabs = new Map<string | undefined, string | undefined>();
  const urls = new Map<string | undefined, string | undefined>();
  let current: string | undefined;
  const known = new KnownProblems(problems);

  async function act(recorded: ActStep, tab: string | undefined): Promise<Reply> {
    const { step, place, drop, secret, fromHuman, mustSubmit } = recorded;
    const isGiven = secrets.includes(secret ?? '');
    // With no text, the gate holds the step and the human types it. Where it is lifted, the human is asked outright.
    if (fromHuman && !isGiven && isLifted(fromHuman.kind, fromHuman.origin, gateRules(settings)))
      return call('ask', { mode: 'takeover', question: `Please enter the ${fromHuman.kind}, and no more.`, tab });
    const action = { ...step, ...(secret && { text: isGiven ? `{{${secret}}}` : '' }) };
    const aimAt = (target?: string, onto = drop) =>
      call(
        'act',
        { actions: [withoutIgnored({ ...action, target, ...(onto && { to: targetOf(onto) }) })], tab },
        { mustSubmit },
      );
    let reply = await aimAt(step.target ?? targetOf(place));
    const [detour, dropDetour] = [place, drop].map((each) => each && detourTo(each, step.do));
    if (reply.code === 'not-found' && (detour || dropDetour))
      reply = await aimAt(targetOf(detour ?? place), dropDetour);
    if (reply.code !== 'ambiguous' || !place.selector) return reply;
    // Among twins, the one that the recorded selector still finds. The failure lists them by their refs.
    const found = await call('read', { target: `css=${place.selector}`, what: 'outline', tab });
    const twins = refsIn(reply.text);
    const [target, rival] = found.status === 'ok' ? refsIn(found.text).filter((ref) => twins.includes(ref)) : [];
    return target && !rival ? aimAt(target) : reply;
  }

  function send(recorded: RerunStep, tab: string | undefined): Promise<Reply> {
    switch (recorded.kind) {
      case 'navigate':
        return call('navigate', { url: recorded.url, tab: recorded.newTab ? 'new' : tab });
      case 'close':
        return call('navigate', { close: true, tab });
      case 'human':
        return call('ask', {
          mode: 'takeover',
          question: 'A human did this part when the task was recorded. Please do it again.',
        });
      case 'step':
        return act(recorded, tab);
    }
  }

  /** The first thing that went wrong and did not in the recording. A write that is slow to be answered is waited for. */
  async function newProblem(reply: Reply, looks = WAITS.firstByte / LOOK_EVERY): ReturnType<typeof make> {
    const all = reply.data?.problems ?? [];
    const waits = looks > 0 && all.some(isPending);
    const why = all
      .filter((problem) => !waits || !isPending(problem))
      .map((problem) => known.whyNew(problem))
      .find(Boolean);
    if (why) return { why, reply };
    if (!waits) return undefined;
    await sleep(LOOK_EVERY);
    return newProblem(await call('navigate', { tab: reply.tab }), looks - 1);
  }

  async function make(recorded: RerunStep, next: RerunStep | undefined): Promise<Omit<Stop, 'number'> | undefined> {
    const liveTab = recorded.tab === undefined ? undefined : tabs.get(recorded.tab);
    const tab = liveTab ?? current;
    const before = urls.get(tab);
    if (recorded.kind === 'step' && recorded.url && before && originOf(recorded.url) !== originOf(before)) {
      return { why: 'it was recorded on another site' };
    }
    const reply = await send(recorded, liveTab);
    tabs.set(recorded.tab, recorded.kind === 'navigate' ? reply.tab : tab);
    urls.set(reply.tab, reply.url);
    current = reply.tab ?? current;
    if (recorded.kind === 'step' && recorded.mayFail && reply.code === 'not-applied') return undefined;
    if (recorded.kind === 'step' && recorded.incomplete && reply.status === 'failed') return undefined;
    if (reply.data?.awaitsLeave && next?.kind === 'step' && ['accept', 'dismiss'].includes(next.step.do))
      return undefined;
    if (reply.status !== 'ok') return { why: whyNotOk(reply), reply };
    const why = recorded.kind === 'step' && reply.tab === tab && whyAstray(recorded, before, reply.url);
    return why ? { why } : newProblem(reply);
  }

  for (const [index, recorded] of steps.entries()) {
    onStep?.(recorded, index + 1);
    const stop = await make(recorded, steps[index + 1]);
    if (!stop) continue;
    const misfit = !stop.reply || (stop.reply.status === 'failed' && recorded.kind === 'step');
    const page = misfit ? (await call('navigate', {})).text : undefined;
    await call('done', { status: 'failed' }, { reason: misfit ? 'page_changed' : undefined });
    return { ...stop, page, number: index + 1 };
  }
  await call('done', { status: 'success' });
  return undefined;
}
