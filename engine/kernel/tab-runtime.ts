import { BehaviorSubject, filter, merge, type Observable, Subject, Subscription, share } from 'rxjs';
import type { CdpEvent, Session } from '../../cdp/connection.ts';
import { FrameTree } from '../../cdp/frame-tree.ts';
import { RequestInterceptor } from '../../cdp/interception.ts';
import { type Interest, intercept, isWorker, prepareSession } from '../../cdp/tab-setup.ts';
import type { NodeAddress } from '../../core/action.ts';
import { within } from '../../core/clock.ts';
import type { OpenDialog, TabFact } from '../../core/facts.ts';
import type { Failure } from '../../core/failure.ts';
import type { Mock, Overrides } from '../../core/overrides.ts';
import { LOCAL_ORIGIN, originOf } from '../../core/url.ts';
import type { Point } from '../../core/view.ts';
import type { StepMemory } from '../../input/context.ts';
import type { NavigableTab } from '../../input/navigate.ts';
import type { ViewedTab } from '../../perception/format/view.ts';
import { PageTools } from '../../perception/page-tools.ts';
import { Perceiver } from '../../perception/perceiver.ts';
import type { RefTable } from '../../perception/refs.ts';
import type { Deed } from '../../policy/deed.ts';
import { pageChanges } from '../../streams/changes.ts';
import { type Notice, notices } from '../../streams/notices.ts';
import { OpenAnswers } from '../../streams/open-answers.ts';
import { beaconWork, requestSteps } from '../../streams/requests.ts';
import { tabFacts } from '../../streams/tab-facts.ts';
import { TabLogs } from '../../streams/tab-logs.ts';
import type { KernelContext } from './context.ts';
import { answerDialog, isAgentsDialog } from './dialogs.ts';
import { Mocks } from './mocks.ts';
import { Outcomes } from './outcomes.ts';
import { Receipts } from './receipts.ts';
import { RequestGate } from './request-gate.ts';
import { requestHandlers, stopPreloaded } from './request-handlers.ts';
import { TabOverrides } from './tab-overrides.ts';
import { dialogElsewhere, stopIfHung } from './watchdog.ts';
import { isUnfinished, type Work } from './work.ts';

const GESTURE_PATIENCE = 1_000;

const pathOf = (url: string) => url.replace(/\?[^#]*/, '');

/** What one tab's machine works on: its sessions and frames, its streams, and what its caller has seen. */
export class TabRuntime implements ViewedTab, NavigableTab {
  readonly events$ = new Subject<CdpEvent>();
  readonly facts$: Observable<TabFact>;
  readonly logs: TabLogs;
  readonly answers: OpenAnswers;
  readonly gate: RequestGate;
  readonly receipts = new Receipts(this);
  readonly overrides = new TabOverrides(this);
  readonly mocks = new Mocks(this);
  readonly standing: { overrides: Overrides; mocks: Mock[] };
  readonly tools: PageTools;
  readonly interceptor: RequestInterceptor;
  /** The main frame has a navigation that has not committed. */
  readonly leaving$ = new BehaviorSubject(false);
  work: Work = { phase: 'settling', round: 0, cause: 'page', downloadsBefore: 0 };
  dialog: OpenDialog | undefined;
  knownUrl = '';
  knownOverflow: string | undefined;
  readonly memory: StepMemory = { renamable: new Set(), typedIn: new Set(), isArmed: false, edits: [] };
  readonly outcomes = new Outcomes(this);
  /** Where the held action aimed, for the ghost cursor. */
  lastAim: Point | undefined;
  /** The action in hand answers a file chooser, so one that opens needs no mention. */
  expectsChooser = false;
  /** The sessions that a script has held for too long, until they answer again. */
  readonly hung = new Set<Session>();
  /** A call, or a batch that has outlasted its call, is at work here. */
  isInCall = false;
  inCallSince = 0;
  /** The handoff for which the human has taken over this tab, or the one that opened it. */
  takeover: string | undefined;
  /** The target of the step that waits for the human. */
  heldElement: NodeAddress | undefined;
  heldDeed: Deed | undefined;
  isBeingLeft = false;
  isCrashed = false;
  readonly #openedByStep: boolean;
  /** The origin that last asked for HTTP authentication. */
  #challenger = '';
  /** It has turned down what the human gave. */
  hasRefusedCredentials = false;
  readonly #interceptingChoosers = new WeakSet<Session>();
  readonly #notices$ = new Subject<Notice>();
  #attached: { tree: FrameTree; perceiver: Perceiver } | undefined;
  /** What the machine learns by other ways than its own sessions' events. */
  readonly #news$ = new Subject<TabFact>();
  readonly #subscriptions = new Subscription();

  constructor(
    readonly kernel: KernelContext,
    readonly id: string,
    readonly targetId: string,
  ) {
    this.standing = kernel.standing.get(targetId) ?? { overrides: {}, mocks: [] };
    kernel.standing.set(targetId, this.standing);
    this.#openedByStep = this.opener?.work.cause === 'action' && this.opener.isInCall;
    this.takeover = this.opener?.takeover;
    const requests$ = requestSteps(this.events$, () => this.work).pipe(share());
    const downloads$ = kernel.downloads.work$.pipe(
      filter(({ type }) => type !== 'work.started' || this.work.phase !== 'idle'),
    );
    this.gate = new RequestGate(this, (fact) => this.#news$.next(fact));
    const beacons$ = beaconWork(requests$, this.gate.beacons$).pipe(
      filter(({ type }) => type !== 'work.started' || (this.work.cause === 'action' && this.gate.isAgents)),
    );
    this.facts$ = merge(
      tabFacts(this.events$, requests$, {
        frame: targetId,
        session: () => this.session?.id,
        isAgentsDialog: () => isAgentsDialog(this),
      }),
      this.#news$,
      downloads$,
      beacons$,
    ).pipe(share());
    const page = () => ({ frame: targetId, origin: originOf(this.tree.main.url) });
    notices(this.events$, requests$, page, (id) => this.receipts.tells(id) || this.wasMocked(id)).subscribe(
      this.#notices$,
    );
    requests$.subscribe((step) => this.receipts.heard(step));
    requests$.subscribe((step) => kernel.takeovers.heard(this.takeover, step));
    this.interceptor = new RequestInterceptor(
      requestHandlers(this),
      {
        provide: (credentials) => kernel.ports.host('authenticate', credentials),
        whereIsHuman: () => (this.humanIsHere ? (kernel.link.visible ? 'window' : 'view') : undefined),
        askInView: (challenge) => void kernel.ports.host('askForCredentials', challenge).catch(() => {}),
        onRefused: (origin, frame, wasTried) => {
          if (frame !== targetId) return;
          this.hasRefusedCredentials = wasTried;
          this.#challenger = origin;
          this.#news$.next({ type: 'auth.challenged', origin });
        },
      },
      (parked) => void kernel.ports.host('resend', parked).catch(() => {}),
    );
    const following = this.facts$.subscribe((fact) => {
      this.work.hasNews = true;
      const told = fact.type === 'frame.told' && fact.fact.frame === targetId ? fact.fact.type : undefined;
      if (told && told !== 'navigation.requested') this.leaving$.next(told === 'navigation.started');
      if (told === 'navigation.requested' || told === 'navigation.started') this.#tellOpener();
      if (fact.type === 'frame.told' && fact.fact.type === 'navigation.committed' && this.work.phase !== 'idle')
        this.work.loaded = (this.work.loaded ?? new Set()).add(fact.fact.frame);
      if (told === 'navigation.committed') kernel.downloads.newPage();
      if (fact.type === 'renderer.crashed' || told === 'navigation.committed') this.isCrashed = told === undefined;
      if (fact.type === 'dialog.opened') this.dialog = fact.dialog;
      if (fact.type === 'dialog.closed' || fact.type === 'renderer.crashed') this.dialog = undefined;
    });
    // The downloads outlive the tab, and would keep it in memory.
    this.#subscriptions.add(following);
    this.logs = new TabLogs({
      ...{ events$: this.events$, requests$, mainFrame: targetId, clock: this.clock, host: this.host },
      framesIn: (id) => this.tree.all.filter(({ session }) => session.id === id),
      isAgents: () => this.gate.isAgents && !this.humanIsHere,
    });
    this.tools = new PageTools(this.events$, this);
    this.answers = new OpenAnswers(this.events$, requests$, () => this.work);
  }

  get humanIsHere(): boolean {
    return this.kernel.takeovers.tabOf(this.takeover) !== undefined;
  }

  get tree(): FrameTree {
    return this.#needAttached().tree;
  }

  get perceiver(): Perceiver {
    return this.#needAttached().perceiver;
  }

  get session(): Session | undefined {
    return this.#attached?.tree.main.session;
  }

  get clock() {
    return this.kernel.ports.clock;
  }

  get host() {
    return this.kernel.ports.host;
  }

  get refs(): RefTable {
    return this.kernel.caller.refs;
  }

  get budget(): number {
    return this.kernel.caller.budget;
  }

  notify = (notice: Notice) => this.#notices$.next(notice);
  wasMocked = (request: string) => this.mocks.hasAnswered(request);
  mayLoad = (url: string) => this.kernel.mayLoad(url);
  isUnfinished = (): boolean => isUnfinished(this);
  takeDownloads = () => this.kernel.downloads.take();
  dialogElsewhere = (): Failure | undefined => dialogElsewhere(this);
  stopIfHung = (mayEnd: boolean, signal: AbortSignal): Promise<Failure | undefined> => stopIfHung(this, mayEnd, signal);
  closeTarget = () => this.kernel.ports.connection.session().post('Target.closeTarget', { targetId: this.targetId });

  answerChallenge(handle: number): void {
    this.interceptor.credentials = { origin: this.#challenger, handle };
  }

  async pdfPages(signal: AbortSignal): Promise<string[]> {
    const { main } = this.tree;
    const asked = { session: main.session.id, world: (await main.world()).uniqueId, loader: this.logs.loader };
    return this.kernel.ports.host('pdfText', asked, signal);
  }

  /** A person may click in the window at any time. */
  async hasHumanGesture(id: string): Promise<boolean> {
    const frame = this.kernel.link.visible && this.session && !this.isInCall ? this.tree.get(id) : undefined;
    const asking = frame && within(this.clock, GESTURE_PATIENCE, frame.call('hasGesture')).catch(() => false);
    return (await asking) === true;
  }

  get #interest(): Interest {
    const local = this.kernel.settings.hasFiles ? [`${LOCAL_ORIGIN}/*`] : [];
    return { writes: this.gate.isAgents, addresses: [...local, ...this.mocks.addresses] };
  }

  /** Tells each session anew which requests to pause. */
  async intercept(): Promise<void> {
    const told = this.tree.sessions.map((session) => intercept(session, session === this.session, this.#interest));
    await Promise.allSettled(told);
  }

  interceptChoosers(enabled: boolean): void {
    for (const session of this.tree.sessions) {
      if (this.#interceptingChoosers.has(session) !== enabled)
        session.post('Page.setInterceptFileChooserDialog', { enabled });
      this.#interceptingChoosers[enabled ? 'add' : 'delete'](session);
    }
  }

  showCursor(cursor: { point?: Point; waiting: boolean }): void {
    if (this.kernel.link.visible && this.kernel.settings.cursor) this.tree.main.tell('cursor', cursor);
  }

  hasFrame(id: string): boolean {
    return id === this.targetId || this.#attached?.tree.get(id) !== undefined;
  }

  /** Reins opened the tab, so no work of a person's is in it. */
  get isOwn(): boolean {
    return this.kernel.link.owned || this.#openedByStep || this.kernel.opened.has(this.targetId);
  }

  get opener(): TabRuntime | undefined {
    const openerId = this.kernel.sessions.openerOf(this.targetId);
    return [...this.kernel.tabs.values()].find(({ targetId }) => targetId === openerId);
  }

  noteHung(session: Session, until: Promise<unknown>): void {
    this.hung.add(session);
    void until.then(() => this.hung.delete(session));
  }

  /** Ends the running script, and tells what it had done. */
  stopScript(session: Session, text: string): void {
    session.post('Runtime.terminateExecution');
    this.notify({ kind: this.kernel.link.unstoppable ? 'unstopped' : 'stopped', text });
  }

  async attach(): Promise<void> {
    const { kernel, id, targetId } = this;
    const { connection, host, clock } = kernel.ports;
    const session = await kernel.sessions.sessionFor(targetId);
    const installScript = (own: Session, context: number) => host('installScripts', { session: own.id, context });
    const tree = new FrameTree({ targetId, session, nameDocument: () => kernel.nextId('d'), installScript });
    const changes$ = pageChanges(this.events$, this.#notices$, tree, () => this.work.cause === 'navigate');
    this.#attached = { tree, perceiver: new Perceiver({ tree, clock, tab: id, caller: kernel.caller }, changes$) };
    this.#subscriptions.add(connection.events$.subscribe((event) => this.#take(event, tree)));
    this.#subscriptions.add(() => connection.session().post('Target.detachFromTarget', { sessionId: session.id }));
    await this.#prepare(session);
  }

  close(): void {
    if (this.kernel.lastActedIn === this) this.kernel.lastActedIn = undefined;
    void this.overrides.revoke();
    this.#subscriptions.unsubscribe();
    this.events$.complete();
    for (const { id } of this.#attached?.tree.sessions ?? []) this.kernel.ports.connection.abandon(id);
  }

  /** A link or form that names a window loads into it when it is open already, and no tab is announced. */
  #tellOpener(): void {
    const opener = this.opener;
    if (this.work.phase !== 'idle' || opener?.work.phase !== 'input') return;
    this.work = { ...opener.work, phase: 'settling', round: this.work.round + 1, frame: undefined, hasNews: true };
    opener.#news$.next({ type: 'popup.opened', tab: this.id });
  }

  #prepare(session: Session): Promise<void> {
    const installScripts = () => this.kernel.ports.host('installScripts', { session: session.id });
    return prepareSession(session, this.tree, {
      installScripts,
      emulate: () => this.overrides.prepare(session),
      interest: this.#interest,
    });
  }

  #needAttached() {
    if (!this.#attached) throw new Error('The tab is not attached yet.');
    return this.#attached;
  }

  #take(event: CdpEvent, tree: FrameTree): void {
    const { connection, emit } = this.kernel.ports;
    const session = tree.sessionOf(event.sessionId);
    const endsTab = event.method === 'Target.detachedFromTarget' && event.params.sessionId === tree.main.session.id;
    if (!session && !endsTab) return;
    const from = tree.main.url;
    tree.apply(event);
    const to = tree.main.url;
    const reloaded = event.method === 'Page.frameNavigated' && event.params.frame.id === this.targetId;
    if ((reloaded || to !== from) && !tree.main.unreachable)
      emit({ kind: 'activity', activity: { type: 'navigation', tab: this.id, from, to, trigger: this.work.cause } });
    if (reloaded || pathOf(to) !== pathOf(from)) this.memory.edits = [];
    if (event.method === 'Target.attachedToTarget' && !isWorker(event.params.targetInfo)) {
      const child = connection.session(event.params.sessionId);
      tree.addSession(child, event.params.targetInfo);
      // A frame that is not watched stays out of every reply. One whose session has only ended is back in its parent's.
      this.#prepare(child).catch(() => {
        for (const frame of tree.all) if (frame.session === child) frame.unreachable = true;
      });
    }
    if (event.method === 'Page.fileChooserOpened' && !this.expectsChooser) this.notify({ kind: 'chooser', text: '' });
    this.gate.watch(event);
    this.overrides.watch(event);
    if (session && answerDialog(this, event, session)) return;
    if (session) stopPreloaded(this, event, session);
    if (session) this.interceptor.answer(event, session);
    this.events$.next(event);
  }
}
