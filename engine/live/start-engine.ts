import { BehaviorSubject, distinctUntilChanged, filter, firstValueFrom, Subject } from 'rxjs';
import type { Connector } from '../../cdp/transports/transport.ts';
import type { Activity } from '../../core/activity.ts';
import { type Failure, failure, isFailure, messageOf, ReinsError } from '../../core/failure.ts';
import { type Handlers, handle } from '../../core/handlers.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Reply } from '../../core/reply.ts';
import { parseRequest } from '../../core/requests.ts';
import { warmUpGate } from '../../policy/decide.ts';
import { checkOrigins, gateRules } from '../../policy/origins.ts';
import { equipBrowser } from '../browsers/equip-browser.ts';
import type { BareEngine, EngineOptions } from '../contract.ts';
import { Recorder } from '../journal/recorder.ts';
import type { Input, KernelSettings, Output } from '../kernel/io.ts';
import { createKernel } from '../kernel/kernel.ts';
import { BrowserLink } from './browser-link.ts';
import { Calls, CLOSED } from './calls.ts';
import { HandoffRegistry } from './handoff-registry.ts';
import { createHost } from './host.ts';
import { Pictures } from './pictures.ts';
import { loadSecrets } from './settings-file.ts';
import { Vault } from './vault.ts';

function kernelSettings({ settings, refsGiven }: EngineOptions): KernelSettings {
  const { origins, readOnly = false, budget = LIMITS.outlineTokens, cursor = true } = settings;
  checkOrigins(origins ?? []);
  return {
    rules: gateRules(settings),
    origins,
    readOnly,
    budget,
    cursor,
    refsGiven,
    pictures: settings.tracePictures,
    hasFiles: settings.files !== undefined,
  };
}

/** Connects a kernel to a real browser, real time and real people. */
export function startEngine(options: EngineOptions & { connector: Connector }): BareEngine {
  const settings = kernelSettings(options);
  const vault = new Vault(loadSecrets(options.settings.secrets));
  const browser = equipBrowser(options.connector, options.settings);
  const { record } = options.settings;
  const recorder = record === undefined ? undefined : new Recorder({ path: record, settings, vault });
  const activity$ = new Subject<Activity>();
  const state$ = new BehaviorSubject('disconnected');
  const started$ = new Subject<Failure | undefined>();
  const timers = new Map<number, NodeJS.Timeout>();
  const operations = new Map<number, AbortController>();
  const scrubbed = (text: string) => vault.scrubber.text(text);
  // A reply is made of what came scrubbed from the browser. A summary is prose, which may repeat any secret.
  const withoutSecrets = <Part>(part: Part, isProse = false) =>
    vault.scrubber.data(part, isProse ? undefined : 'caller');
  const report = (activity: Activity) =>
    activity$.next(
      activity.type === 'reply'
        ? { ...activity, request: withoutSecrets(activity.request, activity.request.tool === 'done') }
        : withoutSecrets(activity),
    );
  // The caller is reading its first reply then.
  firstValueFrom(activity$.pipe(filter(({ type }) => type === 'reply'))).then(
    () => setTimeout(warmUpGate, 5).unref(),
    () => {},
  );
  const epoch = performance.now();
  let closing: Promise<void> | undefined;

  function deliver(input: Input): void {
    if (kernel.actor.getSnapshot().status !== 'active') return;
    try {
      kernel.accept(input, Math.round(performance.now() - epoch));
    } catch (error) {
      breakDown(error);
    }
    // A chain of promises can move the machines on after the first microtask, with no further input to follow.
    if (state$.observed) for (const later of [queueMicrotask, setImmediate]) later(() => state$.next(kernel.state()));
  }

  /**
   * The one way into the kernel. Node runs immediates in the order given, and drains microtasks between them, so every
   * promise that an input settles has run before the next arrives, and the order of inputs alone decides what happens.
   */
  const enqueue = (input: Input) => void setImmediate(deliver, input);
  const link = new BrowserLink({ connector: browser.connector, vault, enqueue });
  const pictures = new Pictures({ enqueue, report });
  const host = createHost({ link, vault, pictures }, options);
  const handoffControl = new HandoffRegistry({ link, vault, pictures, enqueue });
  const calls = new Calls({ vault, files: options.settings.files, enqueue, report });
  link.side.events$.subscribe(({ method }) => {
    if (method === 'Network.webSocketFrameSent') activity$.next({ type: 'socket' });
  });

  function operate({ id, name, args }: Extract<Output, { kind: 'host' }>): void {
    const failureOf = (error: unknown) =>
      isFailure(error) ? failure(error.code, error.advice) : failure('internal', `${scrubbed(messageOf(error))}.`);
    const stop = new AbortController();
    operations.set(id, stop);
    // It starts at once, so that its commands keep their place among the kernel's.
    new Promise((resolve) => resolve(host[name](args as never, stop.signal)))
      .then(
        (result) => enqueue({ kind: 'host', id, result }),
        (error) => enqueue({ kind: 'host', id, failure: failureOf(error) }),
      )
      .finally(() => operations.delete(id));
  }

  const outlets: Handlers<Output> = {
    cdp: ({ command }) => link.send(command),
    timer: ({ id, ms }) =>
      timers.set(
        id,
        setTimeout(() => timers.delete(id) && enqueue({ kind: 'timer', id }), ms),
      ),
    untimer({ id }) {
      clearTimeout(timers.get(id));
      timers.delete(id);
    },
    host: operate,
    abort: ({ id }) => operations.get(id)?.abort(),
    reply: ({ call, reply }) => calls.answer(call, recorder?.annotate(reply) ?? reply),
    handoff: (output) => handoffControl.post(output, calls.optionsOf(output.call)),
    picture: (output) => pictures.deliver(output),
    activity({ activity }) {
      const coveredBy = activity.type === 'handoff-ended' && handoffControl.remove(activity.handoff.id);
      report(coveredBy ? { ...activity, coveredBy } : activity);
    },
    started: (output) => started$.next(output.failure),
  };
  const emit = (output: Output) => handle(outlets, output);

  const kernelOptions = { settings, emit, inspect: options.inspect };
  const kernel = recorder?.createKernel(kernelOptions) ?? createKernel(kernelOptions);
  const ended = new Promise<void>((resolve) => {
    kernel.actor.subscribe({ complete: resolve, error: (error) => resolve(breakDown(error)) });
  }).then(async () => {
    calls.refuseAll(CLOSED);
    pictures.close();
    vault.close();
    for (const timer of timers.values()) clearTimeout(timer);
    for (const operation of operations.values()) operation.abort();
    await link.disconnect();
    await recorder?.close();
    for (const subject of [activity$, state$, started$, handoffControl.handoffs$]) subject.complete();
  });

  /** A fault in Reins itself still gets every call its answer. */
  function breakDown(error: unknown): void {
    calls.refuseAll(
      failure(
        'internal',
        `Reins has a fault (${scrubbed(messageOf(error))}). Start it again, and report this with a --record journal.`,
      ),
    );
    enqueue({ kind: 'close' });
  }

  async function withStateSaved(reply: Reply): Promise<Reply> {
    const problem = await browser.saveState();
    return problem ? { ...reply, text: `${reply.text}\n${problem}` } : reply;
  }

  return {
    call(tool, args, callOptions) {
      const replying = calls.make(parseRequest(tool, args), callOptions);
      return tool === 'done' ? replying.then(withStateSaved) : replying;
    },
    query: (request, callOptions) => calls.make(request, callOptions),
    async start() {
      const outcome = firstValueFrom(started$, { defaultValue: CLOSED });
      enqueue({ kind: 'start' });
      const cause = await outcome;
      if (cause) throw new ReinsError(cause.code, cause.advice);
    },
    saveState: browser.saveState,
    handoffControl,
    activity$: activity$.asObservable(),
    state$: state$.pipe(distinctUntilChanged()),
    actor: kernel.actor,
    close() {
      if (!closing) enqueue({ kind: 'close' });
      closing ??= ended;
      return closing;
    },
  };
}
