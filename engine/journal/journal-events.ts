import type { Activity } from '../../core/activity.ts';
import type { Reply } from '../../core/reply.ts';
import type { Request } from '../../core/requests.ts';
import { estimateTokens } from '../../core/tokens.ts';
import { batchMachine } from '../../machines/batch/machine.ts';
import { browserMachine } from '../../machines/browser/machine.ts';
import { frameMachine } from '../../machines/frame.ts';
import { tabMachine } from '../../machines/tab/machine.ts';
import { createEventMapper } from '../../trace/event-mapper.ts';
import type { ReplyRecord } from '../../trace/events.ts';
import type { StoredEvent } from '../../trace/read-trace.ts';
import { createReplyRecorder } from '../../trace/reply-record.ts';
import type { Entry, Transition } from './entries.ts';
import { readJournal } from './read-journal.ts';

export const MACHINES = { browser: browserMachine, tab: tabMachine, batch: batchMachine, frame: frameMachine };

/** The machine of an actor, by its path in a journal. */
export function machineOf(actor: string): keyof typeof MACHINES {
  const [, tab, child] = actor.split('/');
  return tab === undefined ? 'browser' : child === undefined ? 'tab' : child === 'batch' ? 'batch' : 'frame';
}

type JournalEvent = { event: StoredEvent } | { reply: ReplyRecord } | { transition: Transition } | { note: string };

/** A journal in the words of a trace, with its transitions in between. Nothing is run again, so any version's will do. */
export async function* journalEvents(path: string): AsyncGenerator<JournalEvent> {
  const { entries } = await readJournal(path);
  const unanswered = new Map<number, Request>();
  let now = 0;
  let hasEnded = false;
  const mapEvents = createEventMapper();
  const recordReply = createReplyRecorder({ keepsPages: true, now: () => now });

  function replied(call: number, reply: Reply): Activity | undefined {
    const request = unanswered.get(call);
    unanswered.delete(call);
    return request && { type: 'reply', call, request, reply, tokens: Math.round(estimateTokens(reply.text)) };
  }

  function activityOf(entry: Entry): Activity | undefined {
    if ('in' in entry && entry.in.kind === 'call') {
      unanswered.set(entry.in.call.id, entry.in.call.request);
      return { type: 'call', call: entry.in.call.id, request: entry.in.call.request };
    }
    if ('out' in entry && entry.out.kind === 'reply') return replied(entry.out.call, entry.out.reply);
    return 'out' in entry && entry.out.kind === 'activity' ? entry.out.activity : undefined;
  }

  function eventsOf(entry: Entry, line: number): JournalEvent[] {
    try {
      const activity = activityOf(entry);
      if (!activity) return [];
      const timestamp = new Date(now).toISOString();
      const events = (mapEvents(activity) ?? []).map((body) => ({
        event: { ...body, data: { ...body.data }, timestamp },
      }));
      const reply = recordReply(activity);
      return reply ? [...events, { reply }] : events;
    } catch {
      return [{ note: `Line ${line} is not as this version of Reins writes it, and was left out.` }];
    }
  }

  for await (const [entry, line] of entries) {
    hasEnded = 'end' in entry;
    if ('in' in entry) now = entry.at;
    if ('fault' in entry) yield { note: `Reins had a fault at line ${line}: ${entry.fault}` };
    if ('transition' in entry) yield { transition: entry.transition };
    else yield* eventsOf(entry, line);
  }
  for (const { tool } of unanswered.values()) yield { note: `A call of ${tool} has no reply.` };
  if (!hasEnded) yield { note: 'The journal is cut off: it is still being recorded, or its process was killed.' };
}
