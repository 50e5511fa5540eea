import { ReinsError } from '../core/failure.ts';
import type { StoredEvent } from './read-trace.ts';
import { type Capability, isCapability } from './vocabulary.ts';

/** What a trace did, held against what was granted. */
export interface Audit {
  granted: Capability[];
  /** Granted, and never used. `antibot_check` is never listed: it leaves no event unless it finds something. */
  unused: Capability[];
  /** What happened that no grant covers, with how often. */
  ungranted: Partial<Record<Capability, number>>;
}

function capabilityOf({ event_type, data }: StoredEvent): Capability | undefined {
  // A page that navigates by itself, or after a click, is no use of `nav`.
  if (event_type === 'nav' && (data.trigger === 'action' || data.trigger === 'page')) return undefined;
  if (event_type === 'tab_close') return 'nav';
  return isCapability(event_type) ? event_type : undefined;
}

/** Takes a trace's events one at a time. Without `granted`, it goes by the trace's own `grant` events. */
export function createAuditor(granted?: readonly Capability[]) {
  const held = new Set(granted);
  const uses = new Map<Capability, number>();
  return {
    add(event: StoredEvent): void {
      const { capabilities } = event.data;
      if (!granted && event.event_type === 'grant' && Array.isArray(capabilities)) {
        for (const name of capabilities.filter(isCapability)) held.add(name);
      }
      const used = capabilityOf(event);
      if (used) uses.set(used, (uses.get(used) ?? 0) + 1);
    },
    result: (): Audit => ({
      granted: [...held],
      unused: [...held].filter((name) => name !== 'antibot_check' && !uses.has(name)),
      ungranted: Object.fromEntries([...uses].filter(([name]) => !held.has(name))),
    }),
  };
}

const notEvents = () =>
  new ReinsError(
    'bad-arguments',
    'auditTrace takes a list of events: objects with event_type and data. Of a trace file, give each line parsed as JSON.',
  );

/** Checks events against the capabilities that their `grant` events name, or against `granted`. */
export function auditTrace(
  events: Iterable<{ event_type: string; data: object }>,
  granted?: readonly Capability[],
): Audit {
  const auditor = createAuditor(granted);
  // A path or a file's text can be iterated too, and would pass for a trace in which nothing happened.
  if (typeof events !== 'object' || !events?.[Symbol.iterator]) throw notEvents();
  for (const event of events) {
    if (typeof event?.event_type !== 'string') throw notEvents();
    auditor.add({ event_type: event.event_type, data: { ...event.data } });
  }
  return auditor.result();
}
