import type { Method, Move, Obstacle, Plan, Spot } from '../../core/action.ts';
import type { Failure } from '../../core/failure.ts';
import { failure, isFailure } from '../../core/failure.ts';
import type { Abilities } from '../../core/page-api.ts';
import { listOf, type Verb } from '../../core/steps.ts';
import { parseTarget, refOf } from '../../core/target.ts';
import { HUMANS_DIALOG } from '../../engine/kernel/dialogs.ts';
import type { TabPage } from '../../engine/kernel/tab-runtime.ts';
import type { MoveInput } from '../../machines/batch/types.ts';
import type { Locator } from '../../perception/locate.ts';
import { locateTarget, unchangedRefs } from '../../perception/locate.ts';
import { imageScale } from '../../perception/queries/screenshot.ts';
import { askFrames } from '../../perception/snapshot/each-frame.ts';
import { parseChord, parseModifiers } from '../keyboard/keys.ts';
import { GONE, reach } from '../operation.ts';
import { focusedSpot, obstacleFor, spotAt } from './aim.ts';
import { planOnly, planOption, planSelect } from './plan-select.ts';

/** Plans a verb whose target has been found. */
type Planner = (planning: Planning & { spot: Spot; abilities: Abilities }) => Planned | Promise<Planned>;

const plan = (method: Method, { do: verb }: Move, spot?: Spot): Plan => ({ method, gesture: { verb }, spot });
const fieldOf = (spot: Spot, { field }: Abilities): Spot => ({ ...spot, node: field });

function clicking(move: Move, spot: Spot): Plan | Obstacle {
  const modifiers = parseModifiers(move.text);
  if (isFailure(modifiers)) return modifiers;
  return { method: 'click', gesture: { verb: move.do, ...(modifiers.length > 0 && { modifiers }) }, spot };
}

const pointing: Planner = ({ move, spot, abilities: { option } }) =>
  option && move.do === 'click' && !move.text
    ? [{ do: 'select', at: { ...spot, node: option.list }, text: option.label }]
    : clicking(move, spot);

const typing: Planner = ({ move, spot, abilities }) => {
  const { entry, readonly, expanded, select } = abilities;
  if (!entry)
    return failure(
      'wrong-kind',
      select ? 'That is a list: use select.' : 'That is no field. Click it if it opens one, or use find.',
    );
  // Some fields are read-only only until they have the focus, to keep autofill away.
  if (readonly && !abilities.unlocks)
    return passing(failure('disabled', 'The field is read-only. Click it: it may open a picker.'));
  if (move.do === 'replace' && (entry === 'assigned' || entry === 'stepped'))
    return failure('wrong-kind', 'That field holds no text to replace in: use type.');
  return {
    ...plan(move.do === 'type' ? 'fill' : 'replace', move, fieldOf(spot, abilities)),
    entry,
    open: expanded,
    suggests: expanded !== undefined,
  };
};

const toggling: Planner = ({ move, spot, abilities }) => {
  const { checked, radio } = abilities;
  if (checked === undefined) return failure('wrong-kind', 'That is no checkbox, radio button or switch: use click.');
  if (checked === (move.do === 'check')) return { method: 'none', gesture: { verb: 'wait' }, spot };
  if (radio && move.do === 'uncheck') return failure('wrong-kind', 'A radio button is unchecked by checking another.');
  const toggle = plan('toggle', move, fieldOf(spot, abilities));
  // A mixed box becomes checked at the first click.
  return checked === 'mixed' && move.do === 'uncheck' && !move.at
    ? [
        { do: 'click', at: spot },
        { do: 'uncheck', at: spot },
      ]
    : toggle;
};

async function isVisible(tab: TabPage, spot: Spot): Promise<boolean> {
  return (await tab.tree.frameOf(spot)?.call('describe', spot.node))?.visible === true;
}

const scrolling: Planner = async ({ tab, move, spot }) =>
  (await isVisible(tab, spot)) ? plan('scroll', move, spot) : obstacleFor({ miss: 'hidden' });

const dragging: Planner = async ({ tab, move, spot }) => {
  if (move.to) {
    const drop = await locateTarget(locatorOf(tab), move.to, tab.renamable);
    if (isFailure(drop)) return drop;
    if (drop.doc === spot.doc && drop.node === spot.node)
      return failure('bad-arguments', 'target and to are the same element.');
    return (await isVisible(tab, drop))
      ? { ...plan('drag', move, spot), drop }
      : passing(failure('hidden', 'The place to drop on is not visible. Open what holds it first.'));
  }
  // A drag that goes nowhere is a click, and must meet the gate as one.
  return Math.hypot(move.x ?? 0, move.y ?? 0) < 1
    ? failure('bad-arguments', 'drag needs x or y other than 0.')
    : plan('drag', move, spot);
};

const uploading: Planner = async ({ tab: { shared }, move, spot, abilities }) => {
  if (!shared.link.local)
    return failure('unsupported', 'The browser runs on another machine, and cannot read files from this one.');
  if (abilities.entry === 'line' || abilities.select || abilities.checked !== undefined)
    return failure('wrong-kind', 'That takes no files. Upload to the file input or to the button that opens it.');
  if (abilities.disabled) return obstacleFor({ miss: 'disabled' });
  const files = await shared.ports.host('resolveUploads', {
    paths: listOf(move),
    downloads: [...shared.downloads.saved],
  });
  if (isFailure(files)) return files;
  if (abilities.file === 'one' && files.length > 1) return failure('bad-file', 'This input takes one file.');
  return abilities.file
    ? { ...plan('attach', move, fieldOf(spot, abilities)), files }
    : { method: 'browse', gesture: { verb: 'click' }, spot, files };
};

const pressing: Planner = ({ move, spot, abilities: { submitter, entry, field } }) => {
  const chord = parseChord(move.text ?? '');
  if (isFailure(chord)) return chord;
  const { key } = chord.key;
  const node = (key === 'Enter' ? submitter : undefined) ?? (entry && move.target ? field : spot.node);
  return { method: 'press', gesture: { verb: 'press', key, modifiers: chord.modifiers }, spot: { ...spot, node } };
};

const PLANNERS: Record<Exclude<Verb, 'wait' | 'accept' | 'dismiss'>, Planner> = {
  click: pointing,
  dblclick: pointing,
  rightclick: pointing,
  hover: ({ move, spot }) => plan('hover', move, spot),
  type: typing,
  replace: typing,
  press: pressing,
  select: planSelect,
  check: toggling,
  uncheck: toggling,
  scroll: scrolling,
  drag: dragging,
  upload: uploading,
};

async function planWait({ tab, move }: Planning): Promise<Planned> {
  const shows = async (text: string) =>
    (
      await askFrames(
        tab,
        (frame) => frame.call('showsText', text),
        ({ frames }) => frames,
      )
    ).some(({ answer }) => answer.found);
  const isThere = async (text: string) => {
    const target = parseTarget(text);
    if (isFailure(target)) return shows(text);
    const spot = await locateTarget(locatorOf(tab), text, new Set(target.by === 'ref' ? [target.ref] : []));
    if (isFailure(spot))
      return spot.code === 'ambiguous' || (target.by === 'name' && !target.role && shows(target.name));
    return isVisible(tab, spot);
  };
  const { text, to } = move;
  if (text && !(await shows(text)) && (isFailure(parseTarget(text)) || !(await isThere(text))))
    return passing(failure('timeout', 'The text did not appear within 20 s.'));
  return to && (await isThere(to)) ? passing(failure('timeout', 'It was still there after 20 s.')) : plan('none', move);
}

async function planPoint({ tab: { tree }, move }: Planning): Promise<Planned> {
  const scale = imageScale(await tree.main.call('viewport'));
  const point = { x: (move.x ?? 0) / scale, y: (move.y ?? 0) / scale };
  const found = await spotAt(tree, point);
  if (!found) return failure('bad-arguments', 'That point lies outside the viewport screenshot.');
  const planned = move.do === 'hover' ? plan('hover', move, found.spot) : clicking(move, found.spot);
  return isFailure(planned) ? planned : { ...planned, fixed: { point, local: found.local } };
}

/** Finds a move's target and decides how the move is to be made. It sends no input. */
export async function planMove(tab: TabPage, input: MoveInput): Promise<Plan | Move[] | Obstacle> {
  const { move, dialog, steps, index, from, attempts, impatient } = input;
  const planning = { tab, move, attempts, impatient };
  if (move.fails) return move.fails;
  if (dialog?.isHumans) return HUMANS_DIALOG;
  if (move.do === 'accept' || move.do === 'dismiss') {
    return dialog
      ? plan('answer', move)
      : passing(
          failure('no-dialog', 'No confirm or prompt is open. A dialog that is part of the page has buttons to click.'),
        );
  }
  if (dialog) return failure('dialog-open', 'A dialog blocks the page. Answer it with accept or dismiss.');
  if (index === from && attempts === 0 && !move.at && !move.partOf) {
    const later = steps.slice(index + 1).flatMap(({ target, to }) => [refOf(target) ?? [], refOf(to) ?? []].flat());
    tab.renamable = await unchangedRefs(locatorOf(tab), [...new Set(later)]);
  }
  if (move.do === 'wait') return planWait(planning);
  if (move.option) return planOption(planning, move.option);
  if (move.only) return planOnly(planning, move.only);
  if (!move.at && !move.target && move.do !== 'press')
    return move.do === 'scroll' ? plan('scroll', move) : planPoint(planning);
  const spot =
    move.at ??
    (move.target ? await locateTarget(locatorOf(tab), move.target, tab.renamable) : await focusedSpot(tab.tree));
  if (!spot || isFailure(spot)) return spot ?? passing(GONE);
  const { frame, node } = reach(tab, spot);
  const abilities = await frame.call('abilities', node);
  return abilities ? PLANNERS[move.do]({ ...planning, spot, abilities }) : passing(GONE);
}

export interface Planning {
  tab: TabPage;
  move: Move;
  /** How often the move has met an obstacle. */
  attempts: number;
  /** The next obstacle is final. */
  impatient: boolean;
}

export type Planned = Plan | Move[] | Obstacle;

export function passing(cause: Failure): Obstacle {
  return { ...cause, passing: true };
}

export function locatorOf({ tree, clock, id, shared }: TabPage): Locator {
  return { tree, clock, tab: id, refs: shared.refs };
}
