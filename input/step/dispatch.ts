import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Dispatched, type Method, restored } from '../../core/action.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { DIRECTIONS, type Direction } from '../../core/steps.ts';
import { fill } from '../keyboard/fill.ts';
import { forPlatform, pressChord, pressKey } from '../keyboard/keyboard.ts';
import { parseChord } from '../keyboard/keys.ts';
import { replace } from '../keyboard/replace.ts';
import { type Act, GONE, type Hands, reach } from '../operation.ts';
import { drag } from '../pointer/drag.ts';
import { wheel } from '../pointer/mouse.ts';
import { changedOnLeaving, clickOn, hover, NOT_DELIVERED, NOTHING_MORE } from '../pointer/pointer.ts';
import { attach, browse } from '../pointer/upload.ts';

const WHEEL: Record<Direction, [number, number]> = {
  up: [0, -500],
  down: [0, 500],
  left: [-500, 0],
  right: [500, 0],
  top: [0, -50_000],
  bottom: [0, 50_000],
};

async function press(hands: Hands, { move, plan, inspection }: Act): Promise<Dispatched | Failure> {
  const chord = parseChord(move.text ?? '');
  if (isFailure(chord)) return chord;
  const { frame, node } = reach(hands, plan.spot);
  if (move.target && !(await frame.call('focus', node))) {
    return failure(
      'wrong-kind',
      'The element cannot take the focus, so the key was not sent. Click it, then press with no target.',
    );
  }
  // The gate judged this element; the focus may have moved on since.
  if (!(await frame.call('armPress', node)))
    return failure('not-applied', 'The focus moved just before the key, so it was not sent. Try again.');
  const { operation } = hands;
  const isLate = operation.signal.aborted;
  if (!isLate) await operation.race(pressChord(hands, forPlatform(chord, inspection.mac === true)));
  const outcome = await operation.race(frame.call('disarm').catch(() => undefined));
  if (isLate) throw operation.signal.reason;
  if (outcome === 'nothing') return NOT_DELIVERED;
  if (outcome === 'undid') return changedOnLeaving(await frame.call('lostText'), false);
  return outcome === 'missed'
    ? failure('not-applied', 'The focus moved just before the key, so it was held back. Try again.')
    : NOTHING_MORE;
}

async function choose(hands: Hands, { plan }: Act): Promise<Dispatched> {
  const { frame, node } = reach(hands, plan.spot);
  const key = await hands.unseen.call(frame, 'choose', node, (plan.options ?? []).map(restored));
  if (key) await hands.operation.race(pressKey(hands, key));
  return NOTHING_MORE;
}

async function scroll(hands: Hands, { move, plan }: Act): Promise<Dispatched | Failure> {
  const start = plan.spot ? reach(hands, plan.spot) : { frame: hands.tree.main, node: null };
  const direction = DIRECTIONS.find((each) => each === move.text);
  if (!direction) return start.node === null ? GONE : start.frame.call('reveal', start.node).then(() => NOTHING_MORE);
  let frame: PageFrame | undefined = start.frame;
  for (let { node } = start; frame; node = null) {
    await hands.tree.adoptChildren(frame);
    const result = await frame.call('scroll', node, direction);
    if ('position' in result)
      return { notes: [{ text: `${result.moved ? 'Scrolled: now' : 'Did not move: already'} ${result.position}.` }] };
    if ('wheelAt' in result) {
      if (!frame.parent) await wheel(hands, result.wheelAt, ...WHEEL[direction]);
      const turned = frame.parent ? '' : ', so the mouse wheel was turned over it';
      return { notes: [{ text: `Nothing here has a scroll bar${turned}.` }] };
    }
    frame = hands.tree.get(result.frame);
  }
  return GONE;
}

async function answer({ session, unseen }: Hands, { move, inspection: { typed } }: Act): Promise<Dispatched> {
  if (move.do === 'accept' && !(typed && 'text' in typed)) await unseen.acceptPrompt(typed?.handle);
  else {
    const promptText = typed && 'text' in typed ? typed.text : undefined;
    await session.send('Page.handleJavaScriptDialog', { accept: move.do === 'accept', promptText });
  }
  return NOTHING_MORE;
}

/** What each method sends, and whether it needs a point to send it to. */
export const METHODS: Record<Method, { aims: boolean; send(hands: Hands, act: Act): Promise<Dispatched | Failure> }> = {
  click: { aims: true, send: clickOn },
  toggle: { aims: true, send: clickOn },
  pick: { aims: true, send: clickOn },
  hover: { aims: true, send: hover },
  fill: { aims: true, send: fill },
  replace: { aims: true, send: replace },
  choose: { aims: true, send: choose },
  drag: { aims: true, send: drag },
  browse: { aims: true, send: browse },
  attach: { aims: false, send: attach },
  press: { aims: false, send: press },
  scroll: { aims: false, send: scroll },
  answer: { aims: false, send: answer },
  none: { aims: false, send: async () => NOTHING_MORE },
};
