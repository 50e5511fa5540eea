import type { Page } from 'playwright-core';
import type { Observable } from 'rxjs';
import { ReinsError } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import type { ToolArguments, ToolName } from '../../core/requests.ts';
import type { Settings } from '../../core/settings.ts';
import type { Step } from '../../core/steps.ts';
import type { TraceEvent } from '../../trace/events.ts';
import type { Capability } from '../../trace/vocabulary.ts';
import { checkBrowserSettings } from '../browsers/browser-settings.ts';
import type { Backend, CallOptions, Engine, EngineOptions } from '../contract.ts';
import { savingFlows } from '../flows/task-memory.ts';
import { traced, tracerFor } from '../live/tracing.ts';
import { openEngine } from '../open-engine.ts';
import { dryRun } from './backends/dry-run.ts';
import { callsAwaitingHuman } from './calls-awaiting-human.ts';
import { type BrowserCap, createCapability } from './capabilities.ts';
import { askingThrough, type ConnectOptions, checkOptions, type LaunchOptions } from './embed-options.ts';

type Cancellable = { signal?: AbortSignal };

/** The seven tools, which never reject: look at `reply.status`. */
export interface Browser {
  navigate(args?: ToolArguments<'navigate'>, options?: Cancellable): Promise<Reply>;
  act(actions: readonly Step[], options?: Cancellable & { tab?: string }): Promise<Reply>;
  find(args: ToolArguments<'find'>, options?: Cancellable): Promise<Reply>;
  read(args?: ToolArguments<'read'>, options?: Cancellable): Promise<Reply>;
  screenshot(args?: ToolArguments<'screenshot'>, options?: Cancellable): Promise<Reply>;
  ask(args: ToolArguments<'ask'>, options?: Cancellable): Promise<Reply>;
  done(args: ToolArguments<'done'>): Promise<Reply>;
  /** An object with these methods and no others. */
  grant<K extends Capability = never>(...names: K[]): BrowserCap<K>;
  readonly actor: Engine['actor'];
  /** The trace's events as they happen, with or without a `trace` folder. */
  readonly events$: Observable<TraceEvent>;
  /** Ends a browser that `launch` started, and only lets go of any other. */
  close(): Promise<void>;
}

/** Opens the engine. The entry point gives one that adds the console, which this folder may not import. */
export type Opener = (options: EngineOptions, human: { hasCallback: boolean }) => Engine | Promise<Engine>;

async function open(options: ReturnType<typeof checkOptions>, opener: Opener): Promise<Browser> {
  const { backend: recording, page, settings, onHandoff } = options;
  if (page) checkBrowserSettings(settings, 'page');
  const tracer = tracerFor(options);
  const connector =
    page && (async () => (await import('../../cdp/remote/playwright-link.ts')).linkToPlaywright(page as Page));
  const backend: Backend = recording
    ? savingFlows(traced(dryRun(recording), tracer), tracer, { settings })
    : await opener({ settings, connector, tracer, name: options.model }, { hasCallback: onHandoff !== undefined });
  try {
    await backend.start();
  } catch (error) {
    await backend.close();
    throw error;
  }
  const askHuman = onHandoff && askingThrough(onHandoff);
  const calls = callsAwaitingHuman(backend, askHuman);
  const tool = (name: ToolName) => (args: unknown, more?: Cancellable) =>
    calls.call(name, args, { signal: more?.signal });
  const browser: Browser = {
    navigate: tool('navigate'),
    act: (actions, more) => tool('act')({ actions, tab: more?.tab }, more),
    find: tool('find'),
    read: tool('read'),
    screenshot: tool('screenshot'),
    ask: tool('ask'),
    done: tool('done'),
    grant(...names) {
      const capability = createCapability(names, { call: calls.finish, query: backend.query, tracer });
      tracer.grant(names);
      return capability;
    },
    // Not the actor itself, whose `send` could answer for the human.
    actor: { getSnapshot: () => backend.actor.getSnapshot(), subscribe: backend.actor.subscribe.bind(backend.actor) },
    events$: tracer.events$,
    close: () => backend.close(),
  };
  EMBEDDED.set(browser, { backend, askHuman, settings });
  return browser;
}

export async function launch(options: LaunchOptions, opener: Opener = openEngine): Promise<Browser> {
  return open(checkOptions('launch', options), opener);
}

export async function connect(options: ConnectOptions, opener: Opener): Promise<Browser> {
  return open(checkOptions('connect', options), opener);
}

/** What stands behind each `Browser`, for `runAgent` and `runFlow`. It is kept apart so that an embedder's code cannot reach it. */
const EMBEDDED = new WeakMap<object, { backend: Backend; askHuman: CallOptions['onHandoff']; settings: Settings }>();

export function partsOf(browser: Browser) {
  const parts = EMBEDDED.get(browser);
  if (!parts) throw new ReinsError('bad-arguments', 'browser must come from launch() or connect().');
  return parts;
}
