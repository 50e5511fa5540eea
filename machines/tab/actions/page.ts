import type { FrameFact, OpenDialog } from '../../../core/facts.ts';
import { type Failure, messageOf } from '../../../core/failure.ts';
import type { FrameChanged } from '../../frame.ts';
import { cutOff } from '../failures.ts';
import { action, BATCH, update } from '../types.ts';

const ASLEEP = "The tab does not answer: it may be asleep, or out of the debugger's reach.";

const lost = (loss: Failure) => ({ loss, lateCalls: [] });

function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  const { [key]: _dropped, ...rest } = record;
  return rest;
}

/** The actions that keep the tab's account of its page. */
export const PAGE_ACTIONS = {
  tellFrame: action(({ context: { frames }, enqueue }, { fact }: { fact: FrameFact }) => {
    const { frame, type } = fact;
    if (!frames[frame]) {
      if (type === 'frame.detached') return;
      enqueue.assign({ frames: { ...frames, [frame]: 'ready' } });
      enqueue.spawnChild('frame', { id: frame, input: { frame } });
    }
    enqueue.sendTo(frame, fact);
  }),
  keepPhase: action(({ context, enqueue }, { frame, phase }: FrameChanged) => {
    const { frames, work, dirty } = context;
    const over = phase === 'ready' || phase === 'detached';
    const awaited = frame === context.targetId || (context.call ?? context.steps) !== undefined;
    const starts = awaited && (phase !== 'loading' || work[frame]);
    enqueue.assign({
      frames: phase === 'detached' ? without(frames, frame) : { ...frames, [frame]: phase },
      work: over ? without(work, frame) : starts ? { ...work, [frame]: 'pending' } : work,
      dirty: dirty || work[frame] !== undefined,
    });
    if (phase === 'detached') enqueue.stopChild(frame);
  }),
  startWork: update(({ work }, { id }: { id: string }) => ({ work: { ...work, [id]: 'pending' } })),
  awaitBody: update(({ work }, { id }: { id: string }) => (work[id] ? { work: { ...work, [id]: 'body' } } : {})),
  endWork: update(({ work }, { id }: { id: string }) => (work[id] ? { work: without(work, id), dirty: true } : {})),
  dropBodies: update(({ work }) => ({
    work: Object.fromEntries(Object.entries(work).filter(([, kind]) => kind !== 'body')),
  })),
  markDirty: update(() => ({ dirty: true })),
  markClean: update(() => ({ dirty: false })),
  keepProbe: update(({ dirty }, { output: isIdle }: { output: boolean }) => ({ dirty: dirty || !isIdle })),
  markNavigated: update(() => ({ navigated: true })),
  keepDialog: action(({ context, enqueue }, event: { type: string; dialog?: OpenDialog }) => {
    enqueue.assign({ dialog: event.dialog });
    if (context.steps) enqueue.sendTo(BATCH, event);
  }),
  keepPopup: update(({ call, steps }, { tab }: { tab: string }) => ((call ?? steps) ? { popup: tab } : {})),
  keepChallenge: update((_, { origin }: { origin: string }) => ({ challenge: origin })),
  keepLoss: update((_, { failure }: { failure: Failure }) => lost(failure)),
  keepDetachment: update((_, { reason }: { reason?: string }) => lost(cutOff(reason))),
  keepAttachError: update((_, { error }: { error: unknown }) => lost(cutOff(messageOf(error)))),
  keepAttachTimeout: update(() => lost(cutOff(ASLEEP))),
  forgetLoss: update(() => ({ loss: undefined })),
  forgetPage: update(() => ({ work: {}, dialog: undefined })),
};
