import { resolveNode } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import type { ActionInput } from '../../core/action.ts';
import { type Dispatched, GONE, type Method, obstacleOf, restored, TYPING } from '../../core/action.ts';
import { failure, isFailure, notApplied } from '../../core/failure.ts';
import { DIRECTIONS, type Direction } from '../../core/steps.ts';
import { type GatedAction, type InputContext, type InputTab, type Sent, withOperation } from '../context.ts';
import { scrollRows } from '../direct/collect.ts';
import { mock } from '../direct/mock.ts';
import { override } from '../direct/override.ts';
import { callTool } from '../direct/page-tool.ts';
import { runScript } from '../direct/script.ts';
import { fill } from '../keyboard/fill.ts';
import { forPlatform, pressChord, pressKey } from '../keyboard/keyboard.ts';
import { parseChord } from '../keyboard/keys.ts';
import { replace } from '../keyboard/replace.ts';
import { drag } from '../pointer/drag.ts';
import { wheel } from '../pointer/mouse.ts';
import { blurFailure, clickOn, hover, NOT_DELIVERED, NOTHING_MORE } from '../pointer/pointer.ts';
import { setFiles, uploadViaChooser } from '../pointer/upload.ts';
import { typeAtFocus } from './type-at-focus.ts';

const HELD_BACK = notApplied('The focus moved just before the key, so it was held back. Try again.');
const WHEEL: Record<Direction, [number, number]> = {
  up: [0, -500],
  down: [0, 500],
  left: [-500, 0],
  right: [500, 0],
  top: [0, -50_000],
  bottom: [0, 50_000],
};

async function press(context: InputContext, { action, plan, inspection }: GatedAction): Promise<Sent> {
  const chord = parseChord(action.text ?? '');
  if (isFailure(chord)) return chord;
  const { frame, node } = resolveNode(context, plan.element);
  if (action.target && !(await frame.call('focus', node))) {
    return failure(
      'wrong-kind',
      'The element cannot take the focus, so the key was not sent. Click it, then press with no target.',
    );
  }
  // The gate judged this element; the focus may have moved on since.
  if (!(await frame.call('armPress', node)))
    return notApplied('The focus moved just before the key, so it was not sent. Try again.');
  const { operation } = context;
  const isLate = operation.signal.aborted;
  if (!isLate) await operation.race(pressChord(context, forPlatform(chord, inspection.mac === true)));
  const disarming = frame.call('disarm').catch(() => undefined);
  context.finish();
  const outcome = await operation.race(disarming);
  if (isLate) throw operation.signal.reason;
  if (outcome === 'nothing') return NOT_DELIVERED;
  if (outcome === 'changed-on-blur') return blurFailure(await frame.call('lostText'), false);
  return outcome === 'missed' ? { ...HELD_BACK, swallowed: 'all' } : NOTHING_MORE;
}

async function selectNative(context: InputContext, { plan }: GatedAction): Promise<Dispatched> {
  const { frame, node } = resolveNode(context, plan.element);
  const key = await context.unseen.call(frame, 'choose', node, (plan.options ?? []).map(restored));
  if (key) await context.operation.race(pressKey(context, key));
  return NOTHING_MORE;
}

async function scroll(context: InputContext, { action, plan }: GatedAction): Promise<Sent> {
  const start = plan.element ? resolveNode(context, plan.element) : { frame: context.tree.main, node: null };
  const direction = DIRECTIONS.find((each) => each === action.text);
  if (!direction) return start.node === null ? GONE : start.frame.call('reveal', start.node).then(() => NOTHING_MORE);
  let frame: PageFrame | undefined = start.frame;
  for (let { node } = start; frame; node = null) {
    await context.tree.adoptChildren(frame);
    const result = await frame.call('scroll', node, direction);
    if ('position' in result)
      return { notes: [{ text: `${result.moved ? 'Scrolled: now' : 'Did not move: already'} ${result.position}.` }] };
    if ('wheelAt' in result) {
      if (!frame.parent) await wheel(context, result.wheelAt, ...WHEEL[direction]);
      const turned = frame.parent ? '' : ', so the mouse wheel was turned over it';
      return { notes: [{ text: `Nothing here has a scroll bar${turned}.` }] };
    }
    frame = context.tree.get(result.frame);
  }
  return GONE;
}

async function answer(
  { session, unseen }: InputContext,
  { action, inspection: { typed } }: GatedAction,
): Promise<Dispatched> {
  if (action.do === 'accept' && !(typed && 'text' in typed)) await unseen.acceptPrompt(typed?.handle);
  else {
    const promptText = typed && 'text' in typed ? typed.text : undefined;
    await session.send('Page.handleJavaScriptDialog', { accept: action.do === 'accept', promptText });
  }
  return NOTHING_MORE;
}

const click = (context: InputContext, gated: GatedAction) => clickOn(context, gated, context.finish);

/** What each method sends, and whether it needs a point to send it to. */
export const METHODS: Record<
  Method,
  { aims: boolean; send(context: InputContext, gated: GatedAction): Promise<Sent> }
> = {
  click: { aims: true, send: click },
  toggle: { aims: true, send: click },
  clickOption: { aims: true, send: click },
  hover: { aims: true, send: hover },
  fill: { aims: true, send: fill },
  keys: { aims: false, send: typeAtFocus },
  replace: { aims: true, send: replace },
  selectNative: { aims: true, send: selectNative },
  drag: { aims: true, send: drag },
  uploadViaChooser: { aims: true, send: uploadViaChooser },
  setFiles: { aims: false, send: setFiles },
  press: { aims: false, send: press },
  scroll: { aims: false, send: scroll },
  answer: { aims: false, send: answer },
  runScript: { aims: false, send: runScript },
  callTool: { aims: false, send: callTool },
  override: { aims: false, send: override },
  mock: { aims: false, send: mock },
  scrollRows: { aims: false, send: scrollRows },
  none: { aims: false, send: async (_, { plan }) => ({ notes: plan.result ?? [] }) },
};

/** Sends the input of an action that has passed the gate. */
export async function dispatch(tab: InputTab, input: ActionInput, stopped: AbortSignal): Promise<Sent> {
  const { plan, inspection } = input;
  if (!plan || !inspection) return GONE;
  const frame = plan.element && tab.tree.frameOf(plan.element);
  if (frame && TYPING.has(plan.method)) tab.memory.typedIn.add(frame);
  return withOperation(tab, { element: plan.element, stopped }, async (context) => {
    const outcome = await METHODS[plan.method].send(context, { ...input, plan, inspection }).catch(obstacleOf);
    return isFailure(outcome) ? { ...outcome, wasSent: context.operation.hasSent && !outcome.swallowed } : outcome;
  });
}
