import type { Note } from '../../core/call.ts';
import type { Handoff, HandoffOutcome } from '../../core/handoff.ts';
import type { Write } from '../../core/page-request.ts';
import { printWrites } from '../../perception/format/receipts.ts';
import { writeOf } from '../../policy/requests/operation.ts';
import { readRequest } from '../../policy/requests/rules.ts';
import { type RequestRecord, type RequestStep, wasNeverSent } from '../../streams/requests.ts';

const MOST_KEPT = 200;

interface Takeover {
  handoff: Handoff;
  /** `deeds` counts those that its address tells of. */
  sent: { request: RequestRecord; deeds: number }[];
  outcome?: HandoffOutcome;
}

function receiptOf(record: RequestRecord): Write {
  const { method, url, status, error } = record.hops[0] ?? record;
  const isUncertain = status === undefined && !wasNeverSent(error ?? '');
  const write = { ...writeOf({ method, url, fields: [] }), outcome: status ?? error ?? 'pending' };
  return { ...write, by: 'human', ...(isUncertain && { isUncertain }) };
}

function noteOf({ handoff, sent, outcome }: Takeover): Note {
  // Only so many are printed.
  const writes = sent.toSorted((a, b) => b.deeds - a.deeds).map(({ request }) => receiptOf(request));
  const during = `While the human had ${handoff.tab}, it sent`;
  const isDeed = handoff.mayAllow !== undefined && handoff.verdict !== undefined;
  if (writes.length > 0) {
    const text = `${during} the writes marked "by the human"${isDeed ? ', which may be the held step: do not repeat it unchecked' : ''}.`;
    return { text, writes, shown: printWrites(writes, handoff.origin).join('\n') };
  }
  const doubt = isDeed && outcome === 'done' ? ', so the held step may not have been done: check the page' : '';
  return { text: `${during} no write${doubt}.` };
}

/** Keeps the method, address and status of each write that leaves while a human has a tab, to tell the caller after. */
export class Takeovers {
  /** By handoff. */
  readonly #takeovers = new Map<string | undefined, Takeover>();

  begin(handoff: Handoff): void {
    if (!this.#takeovers.has(handoff.id)) this.#takeovers.set(handoff.id, { handoff, sent: [] });
  }

  end({ id }: Handoff, outcome: HandoffOutcome): void {
    Object.assign(this.#takeovers.get(id) ?? {}, { outcome });
  }

  /** The tab that was taken over, for as long as the human has it. */
  tabOf(id: string | undefined): string | undefined {
    const takeover = this.#takeovers.get(id);
    return takeover?.outcome ? undefined : takeover?.handoff.tab;
  }

  heard(id: string | undefined, { stage, request }: RequestStep): void {
    const sent = this.tabOf(id) && stage === 'started' && request.type !== 'Ping' && this.#takeovers.get(id)?.sent;
    if (!sent || !request.url.startsWith('http')) return;
    const { nature, findings } = readRequest({ method: request.method, url: request.url, fields: [] });
    if (nature !== 'write' && nature !== 'sign-in') return;
    if (sent.push({ request, deeds: findings.length }) > MOST_KEPT) sent.shift();
  }

  /** Of those that have ended since the last reply. */
  takeNotes(): Note[] {
    const ended = [...this.#takeovers.values()].filter(({ outcome }) => outcome);
    for (const { handoff } of ended) this.#takeovers.delete(handoff.id);
    return ended.map(noteOf);
  }
}
