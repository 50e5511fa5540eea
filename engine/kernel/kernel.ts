import { type AnyActorRef, createActor, fromCallback, fromPromise, type InspectionEvent } from 'xstate';
import { type Handlers, handle } from '../../core/handlers.ts';
import { browserMachine } from '../../machines/browser/machine.ts';
import { browserFailure } from '../../machines/browser/setup.ts';
import { CANCELLED } from '../../machines/tab/failures.ts';
import { formatOutcome, formatReply } from '../../perception/format/reply.ts';
import { targetFacts } from '../../streams/target-facts.ts';
import { KernelContext } from './context.ts';
import { admit } from './intake.ts';
import type { Input, KernelSettings, Output } from './io.ts';
import { showTab } from './pictures.ts';
import { createPorts } from './ports.ts';
import { tabLogic } from './tab-effects.ts';
import { followWorkers } from './worker-sessions.ts';

export interface KernelOptions {
  settings: KernelSettings;
  emit(output: Output): void;
  inspect?(event: InspectionEvent): void;
}

/** The machines with their streams, perception and input. It touches nothing but its inputs and outputs. */
export interface Kernel {
  /** Call it once a macrotask, so that all that one input sets off has run before the next. */
  accept(input: Input, at: number): void;
  readonly actor: AnyActorRef;
  /** The current tab's state, or the browser's while it has none. */
  state(): string;
}

const PAGES = [{ type: 'page' }];

async function connect(kernel: KernelContext): Promise<{ owned: boolean }> {
  const { connection, host, emit } = kernel.ports;
  try {
    const { downloads, ...link } = await host('connect', null);
    kernel.link = link;
    kernel.sessions.reset();
    kernel.downloads.reset();
    const browser = connection.session();
    const keeps = link.owned && link.local;
    browser.post('Browser.setDownloadBehavior', {
      behavior: keeps ? 'allowAndName' : 'default',
      downloadPath: keeps ? downloads : undefined,
      eventsEnabled: true,
    });
    await Promise.all([
      browser.send('Target.setDiscoverTargets', { discover: true, filter: PAGES }),
      kernel.attachesByItself &&
        browser.send('Target.setAutoAttach', {
          autoAttach: true,
          waitForDebuggerOnStart: true,
          flatten: true,
          // A shared worker belongs to no one page, and can be watched only from its start.
          filter: link.owned ? [...PAGES, { type: 'shared_worker' }] : PAGES,
        }),
    ]);
    emit({ kind: 'started' });
    return { owned: link.owned };
  } catch (error) {
    emit({ kind: 'started', failure: browserFailure(error) });
    throw error;
  }
}

async function openTab({ ports, link, opened }: KernelContext): Promise<string> {
  // In a person's own browser, the new tab does not take their place in front.
  const asked = { url: 'about:blank', background: !link.owned };
  const { targetId } = await ports.connection.session().send('Target.createTarget', asked);
  if (!link.owned) opened.add(targetId);
  return targetId;
}

const nameOf = (value: unknown): string =>
  typeof value === 'string' ? value : (Object.keys(value ?? {})[0] ?? 'idle');

export function createKernel({ settings, emit, inspect }: KernelOptions): Kernel {
  const ports = createPorts(emit);
  const kernel = new KernelContext(ports, settings);
  const { connection, clock, host } = ports;
  followWorkers(kernel);
  const logic = browserMachine.provide({
    actors: {
      tab: tabLogic(kernel),
      targets: fromCallback(({ sendBack }) => {
        const facts$ = targetFacts(connection.events$, {
          owned: () => kernel.link.owned,
          mayShow: (url) => kernel.mayShow(url),
        });
        const subscription = facts$.subscribe(sendBack);
        return () => subscription.unsubscribe();
      }),
      connect: fromPromise(() => connect(kernel)),
      openTab: fromPromise(() => openTab(kernel)),
      disconnect: fromPromise(() => host('disconnect', null)),
    },
    actions: {
      send: (_, { call, result, view }) => {
        // Nobody reads the reply to a cancelled call.
        const notes = [
          ...call.notes,
          ...(result.status === 'failed' && result.failure === CANCELLED ? [] : kernel.takeovers.takeNotes()),
        ];
        emit({ kind: 'reply', call: call.id, reply: formatOutcome(result, notes, view) });
      },
    },
  });
  // The default logger writes to stdout, which belongs to MCP.
  const actor = createActor(logic, { input: { rules: settings.rules }, clock, inspect, logger: () => {} });

  const inlets: Partial<Handlers<Input>> = {
    call({ call: given }) {
      if (given.request.tool === 'done') {
        kernel.downloads.saved.clear();
        kernel.tasks++;
      }
      const call = admit(kernel, given);
      if ('status' in call) emit({ kind: 'reply', call: given.id, reply: formatReply(call) });
      else actor.send({ type: 'call.received', call });
    },
    cancel: ({ call }) => actor.send({ type: 'call.stopped', id: call, failure: CANCELLED }),
    answer: ({ handoff, answer }) => actor.send({ type: 'human.answered', id: handoff, answer }),
    intervene: ({ to }) => actor.send({ type: 'human.intervened', to }),
    halt: () => actor.send({ type: 'human.halted' }),
    picture: (wish) => showTab(kernel, kernel.tabs.get(wish.tab ?? actor.getSnapshot().context.current ?? ''), wish),
    forbid: ({ origin }) => kernel.forbid(origin),
    lost({ reason }) {
      actor.send({ type: 'link.lost', reason });
      connection.abandon();
    },
    start: () =>
      actor.getSnapshot().matches('ready') ? emit({ kind: 'started' }) : actor.send({ type: 'browser.wanted' }),
    close: () => actor.send({ type: 'browser.dismissed' }),
  };

  function accept(input: Input, at: number): void {
    ports.accept(input, at);
    handle(inlets, input);
  }

  function state(): string {
    const { context, children, value } = actor.getSnapshot();
    const tabs: Record<string, AnyActorRef | undefined> = children;
    const tab = context.current === undefined ? undefined : tabs[context.current];
    return nameOf(tab ? tab.getSnapshot().value.activity : value);
  }

  return { accept, actor: actor.start(), state };
}
