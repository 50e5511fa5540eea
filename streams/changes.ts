import { map, merge, mergeMap, type Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { FrameTree } from '../cdp/frame-tree.ts';
import type { PageFrame } from '../cdp/page-frame.ts';
import { PERMISSION_BINDING } from '../core/page-api.ts';
import type { Notice } from './notices.ts';

/** What the perceiver must know of a tab between two looks. */
export type PageChange =
  | { type: 'navigated'; doc: string; isAskedFor: boolean }
  | { type: 'noticed'; notice: Notice }
  | { type: 'dirty'; doc: string }
  /** The frame would give the capture of this `version`; 0 matches none. `generation` goes up when there are new secrets to scrub. */
  | { type: 'clean'; doc: string; version: number; generation: number };

export function pageChanges(
  events$: Observable<CdpEvent>,
  notices$: Observable<Notice>,
  tree: FrameTree,
  isNavigating: () => boolean,
): Observable<PageChange> {
  const changesOf = ({ method, params, sessionId }: CdpEvent): PageChange[] => {
    if (method === 'Page.frameNavigated' || method === 'Page.navigatedWithinDocument') {
      const frame = tree.get('frame' in params ? params.frame.id : params.frameId);
      const isAskedFor = 'frame' in params && frame === tree.main && isNavigating();
      return frame ? [{ type: 'navigated', doc: frame.doc, isAskedFor }] : [];
    }
    if (method !== 'Runtime.bindingCalled' || params.name === PERMISSION_BINDING) return [];
    const isSender = ({ session, knownWorld }: PageFrame) =>
      session.id === sessionId && knownWorld?.id === params.executionContextId;
    const doc = tree.all.find(isSender)?.doc;
    if (doc === undefined) return [];
    if (!params.payload) return [{ type: 'dirty', doc }];
    const generation = 'generation' in params ? Number(params.generation) : 0;
    return [{ type: 'clean', doc, version: Number(params.payload), generation }];
  };
  const noticed = (notice: Notice): PageChange => ({ type: 'noticed', notice });
  return merge(events$.pipe(mergeMap(changesOf)), notices$.pipe(map(noticed)));
}
