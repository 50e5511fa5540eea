import { Subject } from 'rxjs';
import type { CdpEvent, Session } from '../../cdp/connection.ts';
import type { PausedRequest, RequestHandler, Resolution } from '../../cdp/interception.ts';
import type { TabFact } from '../../core/facts.ts';
import { HUMAN_BINDING } from '../../core/page-api.ts';
import type { PageRequest } from '../../core/page-request.ts';
import { originOf } from '../../core/url.ts';
import type { RequestVerdict } from '../../policy/decide.ts';
import { writeOf } from '../../policy/requests/operation.ts';
import { mayWrite } from '../../policy/requests/rules.ts';
import type { TabRuntime } from './tab-runtime.ts';

const MOST_ROUTINES = 200;

interface Waiting {
  paused: PausedRequest;
  session: Session;
  fate: Promise<Resolution>;
  decide(resolution: Resolution): void;
}

function waitingFor(paused: PausedRequest, session: Session): Waiting {
  let decide: Waiting['decide'] = () => {};
  const fate = new Promise<Resolution>((resolve) => (decide = resolve));
  return { paused, session, fate, decide };
}

/** Brings the agent's requests before the tab's machine, and does with each what the machine says. */
export class RequestGate {
  /** The network ids of the beacons that have had their verdict, or need none. */
  readonly beacons$ = new Subject<string>();
  /** The agent gave the tab its latest input. What follows is the agent's doing, however late it comes. */
  #isAgents: boolean;
  /** A frame has asked for the navigation that is about to start. */
  #isAskedFor = false;
  /** A page has asked for the tab's latest navigation, by a link, a form or a script. */
  isLoadAskedByPage = false;
  readonly #unjudged = new Map<string, Waiting>();
  readonly #parked = new Map<string, Waiting>();
  /** The parked ones that still wait for the human. */
  readonly #undecided = new Set<string>();
  /** The requests that a reply waits for, since the page's own events do not tell of them. */
  readonly #awaited = new Set<string>();
  readonly #routines = new Set<string>();
  /** Of parked requests that are on their way again, and so no redirect of the server's. */
  readonly #resent = new Set<string>();

  constructor(
    private readonly tab: TabRuntime,
    private readonly tell: (fact: TabFact) => void,
  ) {
    this.#isAgents = !tab.humanIsHere && (!tab.kernel.mayHaveHuman || tab.kernel.isAtWork);
  }

  /** Chrome lets nothing ask the page while its next document waits. */
  get holdsPage(): boolean {
    return this.#undecided.size > 0 && this.tab.leaving$.value;
  }

  agentActs(): void {
    this.#setActor(true);
    this.tab.kernel.lastActedIn = this.tab;
  }

  humanActs(): void {
    this.#setActor(false);
  }

  /** A person's requests are not even paused, since that would slow their pages and copy their uploads. */
  #setActor(isAgents: boolean): void {
    const hasChanged = isAgents !== this.#isAgents;
    this.#isAgents = isAgents;
    if (hasChanged && this.tab.session) void this.tab.intercept();
  }

  get isAgents(): boolean {
    return this.#isAgents;
  }

  knows = (id: string): boolean => this.#parked.has(id) || this.#awaited.has(id);

  /** A person shows by their input, by answering a dialog, and by loading a page from the browser's own bar. */
  watch({ method, params }: CdpEvent): void {
    const { kernel, work, targetId, hung } = this.tab;
    const isInput = method === 'Runtime.bindingCalled' && params.name === HUMAN_BINDING;
    if (isInput && kernel.mayHaveHuman && work.phase !== 'input' && hung.size === 0) this.humanActs();
    const starts = method === 'Page.frameStartedNavigating' && params.frameId === targetId;
    const isByHand = (starts && !this.#isAskedFor) || method === 'Page.javascriptDialogClosed';
    if (isByHand && kernel.mayHaveHuman && !kernel.isAtWork) this.humanActs();
    if (starts) this.isLoadAskedByPage = this.#isAskedFor;
    if (starts || method === 'Page.frameRequestedNavigation') this.#isAskedFor = !starts;
  }

  readonly handler: RequestHandler = (paused, session) => {
    const { requestId: id, responseStatusCode, responseErrorReason } = paused;
    if ((responseStatusCode ?? responseErrorReason) !== undefined) {
      this.tab.receipts.answered(paused);
      if (this.#awaited.delete(id)) this.tell({ type: 'work.ended', id });
      return this.#parked.get(id)?.fate.finally(() => this.#parked.delete(id));
    }
    const { method, url } = paused.request;
    const isJudged = this.#isCausedByAgent(paused, session) && mayWrite({ method, url, fields: [] });
    return isJudged ? this.#judge(paused, session) : this.#noteSeen(paused);
  };

  #noteSeen({ resourceType, networkId }: PausedRequest): undefined {
    if (resourceType === 'Ping' && networkId) this.beacons$.next(networkId);
  }

  async #judge(paused: PausedRequest, session: Session): Promise<Resolution> {
    const { requestId: id, redirectedRequestId: from } = paused;
    const facts = await this.tab.kernel.ports.host('readRequest', { session: session.id, requestId: id });
    const waiting = waitingFor(paused, session);
    this.#unjudged.set(id, waiting);
    const { method, url, operation } = writeOf(facts);
    const call = `${method} ${url.replace(/\d+/g, '')} ${operation}`;
    const isRoutine = this.#routines.has(call);
    const isUnprompted = this.tab.work.phase === 'idle';
    if (isUnprompted && this.#routines.size < MOST_ROUTINES) this.#routines.add(call);
    const isRedirect = from !== undefined && !this.#resent.delete(from);
    this.tell({
      type: 'request.paused',
      request: { ...facts, id, origin: this.#originOf(paused), isRedirect, isRoutine, isUnprompted },
    });
    this.#noteSeen(paused);
    return waiting.fate;
  }

  send(request: PageRequest, { nature, held, savesEdits }: RequestVerdict): void {
    const waiting = this.#take(request);
    if (!waiting) return;
    const { tab } = this;
    const isApproved = held.length > 0;
    const isWrite = nature === 'write' || nature === 'sign-in';
    // What the page sends by itself between two steps is not the agent's to be told of.
    const isTold = isApproved || (isWrite && request.type !== 'Ping' && tab.work.phase !== 'idle');
    if (isTold)
      tab.receipts.sent(request, waiting.paused.networkId, waiting.session, {
        isApproved,
        isSignIn: nature === 'sign-in',
      });
    if (savesEdits) tab.memory.edits = tab.memory.edits.filter(({ takes, picksRow }) => takes || picksRow);
    const isFollowed = isTold && !(request.isLarge && waiting.paused.networkId);
    if (isFollowed && request.type !== 'Document' && (isApproved || !waiting.paused.networkId)) {
      this.#awaited.add(request.id);
      this.tell({ type: 'work.started', id: request.id });
    }
    waiting.decide(isFollowed ? 'follow' : 'continue');
  }

  block(request: PageRequest, isTold: boolean): void {
    if (isTold) this.tab.receipts.keptBack(request, 'blocked');
    this.#take(request)?.decide('abort');
  }

  park(request: PageRequest): void {
    const waiting = this.#take(request);
    if (waiting) this.#parked.set(request.id, waitingFor(waiting.paused, waiting.session));
    this.#undecided.add(request.id);
    waiting?.decide('park');
  }

  resend({ id }: PageRequest): void {
    this.#undecided.delete(id);
    this.#resent.add(id);
    this.#parked.get(id)?.decide('resend');
  }

  drop(request: PageRequest, isTold: boolean): void {
    if (isTold) this.tab.receipts.keptBack(request, 'withheld');
    this.#undecided.delete(request.id);
    this.#parked.get(request.id)?.decide('abort');
  }

  #take({ id }: PageRequest): Waiting | undefined {
    const waiting = this.#unjudged.get(id);
    this.#unjudged.delete(id);
    return waiting;
  }

  #isCausedByAgent({ request }: PausedRequest, session: Session): boolean {
    const { kernel, work, tree, logs, humanIsHere } = this.tab;
    // A program that shares its page acts with no input that could be seen.
    if (!this.#isAgents || humanIsHere || (kernel.link.scripted && work.phase === 'idle')) return false;
    if (tree.sessionOf(session.id)) return true;
    // A worker serves other tabs too, a person's among them.
    return (
      kernel.lastActedIn === this.tab && (!kernel.mayHaveHuman || work.phase !== 'idle' || logs.awaits(request.url))
    );
  }

  #originOf({ resourceType, frameId, request }: PausedRequest): string {
    const asker = resourceType === 'Document' ? undefined : this.tab.tree.get(frameId);
    const page = asker?.lineage.map(({ url }) => originOf(url)).find((origin) => origin !== 'null');
    return page ?? originOf(resourceType === 'Document' ? request.url : this.tab.tree.main.url);
  }
}
