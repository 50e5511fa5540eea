import { Subject } from 'rxjs';
import type { CdpEvent, Connection, Session } from '../../cdp/connection.ts';
import { WORLD } from '../../core/page-api.ts';
import type { Prompt } from '../../core/takeover.ts';

/** A prompt, and how the person's answer gets to whatever asked. */
export interface OpenPrompt {
  prompt: Prompt;
  answer(given: { accept: boolean; text?: string; password?: string }): Promise<unknown>;
}

export interface Window {
  session: Session;
  targetId: string;
  openerId?: string;
  /** The value of `count` when it was attached to. */
  id: number;
  url: string;
  /** The first is in front. */
  prompts: OpenPrompt[];
}

/** Knows what a person at the browser would see around a tab's page: its address, its popups and Chrome's prompts. */
export class WindowTracker {
  readonly changed$ = new Subject<void>();
  count = 0;
  /** By session. */
  readonly #windows = new Map<string | undefined, Window>();
  /** The session of each cross-site frame's parent. */
  readonly #parents = new Map<string | undefined, string | undefined>();
  /** The session of each world of the page script. */
  readonly #worlds = new Map<string, string | undefined>();

  constructor(private readonly side: Connection) {
    side.events$.subscribe((event) => {
      this.#noteFrames(event);
      if (this.#noteWindow(event)) this.changed$.next();
    });
  }

  /** The tab, and the windows that it and they have opened after `count` was `since`, oldest first. */
  familyOf(sessionId: string | undefined, since: number): Window[] {
    const family = [this.#windows.get(sessionId) ?? []].flat();
    for (const window of this.#windows.values())
      if (window.id > since && family.some(({ targetId }) => targetId === window.openerId)) family.push(window);
    return family;
  }

  worldsOf(window: Window): { session: Session; world: string }[] {
    return [...this.#worlds].flatMap(([world, id]) =>
      this.#windowOf(id) === window ? { session: this.side.session(id), world } : [],
    );
  }

  /** Puts a prompt before the person, in the window that holds this session. False if there is none. */
  ask(sessionId: string | undefined, open: OpenPrompt): boolean {
    const window = this.#windowOf(sessionId);
    window?.prompts.push(open);
    this.changed$.next();
    return window !== undefined;
  }

  /** Takes the prompt in front away, to answer it. */
  takePrompt(window: Window): OpenPrompt | undefined {
    const open = window.prompts.shift();
    this.changed$.next();
    return open;
  }

  /** Cancels what only the person could have answered. A page's dialog stays, for the agent. */
  cancelPrompts(window: Window): void {
    for (const { answer } of window.prompts.filter((open) => !isDialog(open)))
      answer({ accept: false }).catch(() => {});
    window.prompts = window.prompts.filter(isDialog);
  }

  #windowOf(sessionId: string | undefined): Window | undefined {
    const parent = this.#parents.get(sessionId);
    return this.#windows.get(sessionId) ?? (parent === undefined ? undefined : this.#windowOf(parent));
  }

  #noteFrames({ method, params, sessionId }: CdpEvent): void {
    const forgetWorlds = (id?: string) => {
      for (const [world, session] of this.#worlds) if (session === id) this.#worlds.delete(world);
    };
    if (method === 'Runtime.executionContextCreated' && params.context.name === WORLD)
      this.#worlds.set(params.context.uniqueId, sessionId);
    if (method === 'Runtime.executionContextDestroyed') this.#worlds.delete(params.executionContextUniqueId);
    if (method === 'Runtime.executionContextsCleared') forgetWorlds(sessionId);
    if (method === 'Target.attachedToTarget' && params.targetInfo.type === 'iframe')
      this.#parents.set(params.sessionId, sessionId);
    if (method !== 'Target.detachedFromTarget') return;
    this.#parents.delete(params.sessionId);
    forgetWorlds(params.sessionId);
  }

  #noteWindow({ method, params, sessionId }: CdpEvent): boolean {
    if (method === 'Target.detachedFromTarget') return this.#windows.delete(params.sessionId);
    if (method === 'Target.attachedToTarget' && params.targetInfo.type === 'page') {
      const { targetId, openerId, url } = params.targetInfo;
      const session = this.side.session(params.sessionId);
      this.#windows.set(params.sessionId, { session, targetId, openerId, url, id: ++this.count, prompts: [] });
      return true;
    }
    const window = this.#windows.get(sessionId);
    if (!window) return false;
    if (method === 'Page.frameNavigated' && !params.frame.parentId) {
      this.cancelPrompts(window);
      window.url = params.frame.unreachableUrl ?? params.frame.url + (params.frame.urlFragment ?? '');
    } else if (method === 'Page.navigatedWithinDocument' && params.frameId === window.targetId) window.url = params.url;
    else if (method === 'Page.javascriptDialogClosed')
      window.prompts = window.prompts.filter((open) => !isDialog(open));
    else if (method === 'Page.javascriptDialogOpening')
      window.prompts.unshift({
        prompt: { type: params.type, message: params.message, value: params.defaultPrompt },
        answer: ({ accept, text }) => window.session.send('Page.handleJavaScriptDialog', { accept, promptText: text }),
      });
    else return method === 'Page.loadEventFired';
    return true;
  }
}

const isDialog = ({ prompt }: OpenPrompt) => 'message' in prompt;
