import type { Session } from '../../cdp/connection.ts';
import type { PausedRequest } from '../../cdp/interception.ts';
import { within } from '../../core/clock.ts';
import type { PageRequest, Write } from '../../core/page-request.ts';
import { writeOf } from '../../policy/requests/operation.ts';
import { type RequestStep, wasNeverSent } from '../../streams/requests.ts';
import type { TabRuntime } from './tab-runtime.ts';

const MOST_KEPT = 200;
const BODY_PATIENCE = 300;

interface Receipt {
  write: Write;
  /** What the page's own events call it. */
  networkId?: string;
  session?: Session;
  isApproved?: boolean;
  /** The outcome that the caller has been told. */
  told?: Write['outcome'];
  reading?: Promise<unknown>;
}

/** Keeps what became of the agent's writes, until the caller has been told. */
export class Receipts {
  readonly #receipts = new Map<string, Receipt>();

  constructor(private readonly tab: TabRuntime) {}

  sent(
    request: PageRequest,
    networkId: string | undefined,
    session: Session,
    { isApproved = false, isSignIn = false },
  ): void {
    // A document's answer is the page that the reply shows.
    const hasBody = request.type !== 'Document' && networkId !== undefined;
    const write = { ...writeOf(request), outcome: 'pending', ...(isSignIn && { isSignIn }) };
    this.tab.outcomes.sent(write);
    this.#keep(request.id, { write, networkId, session: hasBody ? session : undefined, isApproved });
  }

  keptBack(request: PageRequest, outcome: 'blocked' | 'withheld'): void {
    this.#keep(request.id, { write: { ...writeOf(request), outcome } });
  }

  answered({ requestId, responseStatusCode, responseErrorReason }: PausedRequest): void {
    const { write } = this.#receipts.get(requestId) ?? {};
    if (write?.outcome === 'pending') write.outcome = responseStatusCode ?? responseErrorReason ?? 'pending';
  }

  /** A body is read as soon as it has come, since it goes with its page. */
  heard({ stage, request: { id, status, hops } }: RequestStep): void {
    for (const receipt of this.#receipts.values()) {
      if (receipt.networkId !== id) continue;
      if (receipt.write.outcome === 'pending') receipt.write.outcome = hops[0]?.status ?? status ?? 'pending';
      if (stage === 'ended') this.#read(receipt);
    }
  }

  tells = (networkId: string): boolean =>
    [...this.#receipts.values()].some((receipt) => receipt.networkId === networkId);

  get hasBlocked(): boolean {
    return [...this.#receipts.values()].some(({ write }) => write.outcome === 'blocked');
  }

  /** Waits a moment for the answers that may tell of an error. */
  async readAnswers(): Promise<void> {
    const readings = [...this.#receipts.values()].flatMap((receipt) => this.#read(receipt) ?? []);
    if (readings.length > 0) await within(this.tab.clock, BODY_PATIENCE, Promise.all(readings));
  }

  take(): Write[] {
    return [...this.#receipts].flatMap(([id, receipt]) => {
      const { write, networkId, isApproved, told } = receipt;
      const record = networkId === undefined ? undefined : this.tab.logs.requestOf(networkId);
      const failed = typeof write.outcome === 'string' && receipt.session !== undefined && record?.status === undefined;
      const outcome = (failed && record?.error) || write.outcome;
      receipt.told = outcome;
      if (outcome !== 'pending' || record?.hasEnded) this.#receipts.delete(id);
      if (outcome === told || (record?.own === false && !isApproved)) return [];
      const isUncertain =
        typeof outcome === 'string' && !/^(blocked|withheld)$/.test(outcome) && !wasNeverSent(outcome);
      return { ...write, outcome, ...(isUncertain && { isUncertain }) };
    });
  }

  #keep(id: string, receipt: Receipt): void {
    const [oldest = ''] = this.#receipts.keys();
    if (this.#receipts.size >= MOST_KEPT) this.#receipts.delete(oldest);
    this.#receipts.set(id, receipt);
  }

  #read(receipt: Receipt): Promise<unknown> | undefined {
    const { write, session, networkId: requestId } = receipt;
    const status = write.outcome;
    if (!session || !requestId || typeof status !== 'number' || status === 204 || (status >= 300 && status < 400))
      return undefined;
    receipt.reading ??= this.tab.kernel.ports.host('readError', { session: session.id, requestId, status }).then(
      (error) => error && Object.assign(write, { error }),
      () => {},
    );
    return receipt.reading;
  }
}
