/** The `collect` step: rows go to a file, and scrolls and clicks bring more. Each click is an action, and meets the gate. */
import type { PageFrame } from '../../cdp/page-frame.ts';
import { type Action, type Collecting, GONE, retryable } from '../../core/action.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import type { Collected } from '../../core/table-api.ts';
import { parseTarget, refOf } from '../../core/target.ts';
import { plural } from '../../core/text.ts';
import { candidatesOf, isVisible, locateTarget } from '../../perception/locate.ts';
import { locateList, NO_LIST, undrawnRemarks } from '../../perception/queries/table.ts';
import { escapeText } from '../../policy/fence.ts';
import type { GatedAction, InputContext, InputTab, Planned, Planning, Sent } from '../context.ts';

const ONLY_LOOKS = { method: 'none', gesture: { verb: 'wait' } } as const;
const NOT_YET = retryable(failure('timeout', 'No more rows have come.'));

export const checkFileName = (text = ''): Failure | undefined =>
  /\.(csv|json)$/i.test(text.trim())
    ? undefined
    : failure('bad-arguments', 'collect writes a file whose name, in text, ends in .csv or .json.');

const later = (action: Action, collecting: Collecting, more?: Partial<Action>): Action => ({
  ...action,
  collecting,
  recordsStep: false,
  ...more,
});

/** A ref ends with its page, so the control for the next one is known by its role and name. */
async function lastingTarget(tab: InputTab, to: string | undefined): Promise<string | Failure | undefined> {
  const target = to ? parseTarget(to) : undefined;
  if (!to || !target || !('ref' in target)) return to;
  const element = await locateTarget(tab, to, { has: () => true });
  if (isFailure(element)) return element;
  const seen = await tab.tree.frameOf(element)?.call('inspect', { node: element.node, gesture: { verb: 'click' } });
  if (!seen) return retryable(GONE);
  const { role, name, selector } = seen.landmark;
  return name ? `${role} ${JSON.stringify(name)}` : `css=${selector}`;
}

async function begin({ tab, action }: Planning): Promise<Planned> {
  const { target, text = '', values } = action;
  const columns = values?.some(Boolean) ? values : undefined;
  const step = JSON.stringify([tab.id, target, columns, action.to]);
  const opened = await tab.host('openCollection', { file: text.trim(), columns, step, task: tab.task });
  if (isFailure(opened)) return opened;
  const { handle, resumes } = opened;
  const list = resumes && tab.tree.get(resumes.frame) ? undefined : await locateList(tab, target);
  const to = resumes && refOf(action.to) ? resumes.restated.to : await lastingTarget(tab, action.to);
  if (isFailure(list)) return list;
  if (isFailure(to)) return to;
  const place = list ? { frame: list.frame.id, query: list.query } : resumes;
  if (!place) return NO_LIST;
  const { selector } = (refOf(target) && list && (await list.frame.call('measureRows', list.query))) || {};
  const restated = { target: selector ? `css=${selector}` : refOf(target) ? resumes?.restated.target : target, to };
  const collecting = { handle, frame: place.frame, query: place.query, restated };
  // It is recorded first, as the pages that it leads to are its own.
  return [
    later(action, { ...collecting, stage: 'record' }, { recordsStep: true }),
    later(action, { ...collecting, stage: 'begun' }),
  ];
}

function summaryOf({ count, pages, path }: Collected): string {
  return `${plural(count, 'row')}${pages > 1 ? ` from ${pages} pages` : ''} in ${path}`;
}

async function finish(
  planning: Planning,
  { handle }: Collecting,
  collected: Collected,
  why?: string,
): Promise<Planned> {
  const { tab } = planning;
  const { count, repeated, stated = 0, sample } = collected;
  if (!sample) return NO_LIST;
  await tab.host('markCollection', { handle, as: 'finished' });
  const remarks = [
    `Collected ${summaryOf(collected)}.`,
    ...(why ? [why] : []),
    ...(repeated > 0
      ? [`${plural(repeated, 'row')} that an earlier page had shown ${repeated > 1 ? 'were' : 'was'} left out.`]
      : []),
    ...(stated > count ? [`The list says that it has ${stated} rows.`] : []),
    ...undrawnRemarks(collected),
  ];
  return { ...ONLY_LOOKS, result: tab.results.notes(planning, { remarks, lines: [escapeText(sample)] }) };
}

/** The click that leads to the next page. There is none on the last. */
async function nextPage(
  tab: InputTab,
  frame: PageFrame,
  { query, restated: { to = '' } }: Collecting,
): Promise<Action | 'missing' | 'disabled'> {
  const lookup = parseTarget(to);
  const found = isFailure(lookup) || lookup.by === 'ref' ? [] : await candidatesOf(tab, lookup);
  const shown = (await Promise.all(found.map(async (each) => ((await isVisible(tab, each)) ? each : [])))).flat();
  const near = shown.filter((each) => each.frame === frame.id);
  const home = near.length > 0 ? frame : shown[0] && tab.tree.frameOf(shown[0]);
  if (!home) return 'missing';
  const node = await home.call(
    'pagerOf',
    query,
    shown.flatMap((each) => (each.frame === home.id ? each.node : [])),
  );
  if (node === null) return 'disabled';
  return {
    do: 'click',
    ...(found.length > 1 ? { at: home.addressOf(node) } : { target: to }),
    recordsStep: false,
    isThorough: true,
  };
}

async function gather(planning: Planning, earlier: Collecting, stopped: AbortSignal): Promise<Planned> {
  const { tab, action, lastAttempt, isLoading } = planning;
  const { handle, stage, restated } = earlier;
  const frame = tab.tree.get(earlier.frame);
  if (!frame) return GONE;
  const place = { session: frame.session.id, world: (await frame.world()).uniqueId };
  const collected = await tab.host('collectRows', {
    ...place,
    handle,
    query: earlier.query,
    frame: frame.id,
    restated,
    isSettled: stage === 'waited',
  });
  stopped.throwIfAborted();
  if (isFailure(collected)) return collected;
  if (!collected)
    return retryable(
      stage === 'begun'
        ? NO_LIST
        : failure('not-found', 'The list is no longer on the page. The file has the rows so far.'),
    );
  const { added, more, cursor, query } = collected;
  const now = { ...earlier, query, cursor };
  const mustRewind = more === 'undrawn' && !cursor && stage !== 'waited';
  const isAwaited = added === 0 && !mustRewind && (stage === 'turned' || (stage === 'waited' && isLoading));
  if (collected.isRound) return finish(planning, now, collected, 'The next page was one that had been read already.');
  if (isAwaited && !lastAttempt) return NOT_YET;
  if (isAwaited && stage === 'turned')
    return finish(planning, now, collected, 'The last click for the next page brought no new rows.');
  if (tab.timeInCall() > WAITS.collect)
    return failure(
      'deadline',
      `Out of time, with ${summaryOf(collected)} so far. Send this step again, with no goto before it, and it goes on.`,
    );
  if (more === 'ready') return [later(action, { ...now, stage: 'begun' })];
  if ((more || !restated.to) && (added > 0 || stage !== 'waited')) {
    // A stride is quick while it brings rows. The list has ended only when none come of a full wait.
    const isThorough = added === 0 && stage === 'scrolled';
    return [
      later(action, { ...now, stage: 'scroll' }, { isThorough }),
      later(action, { ...now, stage: isThorough ? 'waited' : 'scrolled' }),
    ];
  }
  const click = restated.to ? await nextPage(tab, frame, now) : 'disabled';
  if (typeof click === 'string')
    return finish(
      planning,
      now,
      collected,
      click === 'missing' && collected.pages <= 1
        ? 'The control for the next page was not found, so only this page was read.'
        : undefined,
    );
  await tab.host('markCollection', { handle, as: 'turned' });
  return [click, later(action, { ...now, stage: 'turned' })];
}

export async function planCollect(planning: Planning, stopped: AbortSignal): Promise<Planned> {
  const { collecting } = planning.action;
  if (!collecting) return begin(planning);
  if (collecting.stage === 'record') return { ...ONLY_LOOKS, restated: collecting.restated };
  if (collecting.stage === 'scroll') return { method: 'scrollRows', gesture: { verb: 'scroll' } };
  return gather(planning, collecting, stopped);
}

export async function scrollRows({ tree }: InputContext, { action: { collecting } }: GatedAction): Promise<Sent> {
  const frame = tree.get(collecting?.frame);
  if (!frame || !collecting) return GONE;
  await frame.call('scrollRows', collecting.query, collecting.cursor);
  return { notes: [] };
}
