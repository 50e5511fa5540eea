import { distinctUntilChanged, EMPTY, from, map, Observable, shareReplay, startWith, switchMap } from 'rxjs';
import type { Connection, Session } from '../../cdp/connection.ts';
import { callPage } from '../../cdp/page-frame.ts';
import type { Frame, HumanInput, WindowState } from '../../core/takeover.ts';
import { forPlatform, pressChord } from '../../input/keyboard/keyboard.ts';
import { keyNamed } from '../../input/keyboard/keys.ts';
import { unending } from '../../input/operation.ts';
import { moveMouse, pressButton, releaseButton, wheel } from '../../input/pointer/mouse.ts';
import type { LiveView } from '../contract.ts';
import type { Window, WindowTracker } from './window-tracker.ts';

const FILM = { format: 'jpeg', quality: 70, maxWidth: 1_600, maxHeight: 1_600 } as const;
const OPENS_PICKER = [' ', 'Enter', 'F4', 'ArrowDown', 'ArrowUp'];

function film(side: Connection, session: Session): Observable<Frame> {
  return new Observable((subscriber) => {
    const start = () => session.post('Page.startScreencast', FILM);
    const subscription = side.events$.subscribe((event) => {
      if (event.sessionId !== session.id) return;
      // A popup that has no document yet is not filmed.
      if (event.method === 'Page.loadEventFired') start();
      if (event.method !== 'Page.screencastFrame') return;
      const { data, metadata } = event.params;
      session.post('Page.screencastFrameAck', { sessionId: event.params.sessionId });
      subscriber.next({ data, width: metadata.deviceWidth, height: metadata.deviceHeight });
    });
    start();
    return () => {
      subscription.unsubscribe();
      session.post('Page.stopScreencast');
    };
  });
}

function press(session: Session, { key: name, modifiers: held }: Omit<Extract<HumanInput, { type: 'key' }>, 'type'>) {
  const key = keyNamed(name);
  // The key is already the one that Shift made of it.
  const modifiers = held.filter((modifier) => modifier !== 'Shift' || name.length > 1);
  return key && pressChord(unending(session), forPlatform({ key, modifiers }, process.platform === 'darwin'));
}

async function historyOf({ session }: Window) {
  const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
  const at = (step: number) => [entries[currentIndex + step]].find((entry) => entry?.url.startsWith('http'));
  return { back: at(-1), forward: at(1) };
}

interface Scene {
  side: Connection;
  windows: WindowTracker;
  /** The tab and its popups. There are none once the person may no longer touch them. */
  family(): Window[];
  scrub(text: string): string;
}

/** Films the window in front and passes a person's input to it, over the side channel. */
export class TabView implements LiveView {
  readonly frames$: Observable<Frame>;
  readonly window$: Observable<WindowState>;
  /** The window that the person has chosen stays in front until a newer one opens. */
  #chosen: { id: number; newest: number } | undefined;

  constructor(private readonly scene: Scene) {
    const front$ = scene.windows.changed$.pipe(
      startWith(undefined),
      map(() => this.front),
    );
    this.frames$ = front$.pipe(
      distinctUntilChanged(),
      switchMap((window) => (window ? film(scene.side, window.session) : EMPTY)),
      // Chrome films a tab once, so the first of two viewers to leave must not stop it for the other.
      shareReplay({ bufferSize: 1, refCount: true }),
    );
    const state$ = (window: Window) =>
      from(historyOf(window).catch(() => undefined)).pipe(
        startWith(undefined),
        map((history) => this.#stateOf(window, history)),
      );
    this.window$ = front$.pipe(switchMap((window) => (window ? state$(window) : EMPTY)));
  }

  get front(): Window | undefined {
    const family = this.scene.family();
    const newest = family.at(-1);
    const isChosen = ({ id }: Window) => id === this.#chosen?.id && (newest?.id ?? 0) <= this.#chosen.newest;
    return family.find(isChosen) ?? newest;
  }

  async send(input: HumanInput): Promise<string | undefined> {
    const { front } = this;
    if (!front) return undefined;
    const isCopy = input.type === 'copy' || input.type === 'cut';
    // Nothing is awaited before the input goes out, which keeps it in order.
    const copying = isCopy ? this.#selectedText(front) : undefined;
    await this.#pass(front, input).catch(() => {});
    const mayOpen =
      input.type === 'key' ? OPENS_PICKER.includes(input.key) : 'action' in input && input.action === 'up';
    if (mayOpen) this.#offerPicker(front);
    return copying;
  }

  #stateOf(front: Window, history?: Awaited<ReturnType<typeof historyOf>>): WindowState {
    const { family, scrub } = this.scene;
    return {
      url: scrub(front.url),
      canGoBack: history === undefined || history.back !== undefined || front !== family()[0],
      canGoForward: history?.forward !== undefined,
      windows: family().map(({ id, url }) => ({ id, url: scrub(url), isFront: id === front.id })),
      prompt: front.prompts[0]?.prompt,
    };
  }

  async #pass(front: Window, input: HumanInput): Promise<unknown> {
    const { session } = front;
    const { windows, family } = this.scene;
    switch (input.type) {
      case 'mouse': {
        const { x, y, action, button, clicks: clickCount } = input;
        const held = button === 'none' ? undefined : button;
        if (action === 'move') return moveMouse(unending(session), { x, y }, held);
        return (action === 'down' ? pressButton : releaseButton)(
          unending(session),
          { x, y },
          { button: held, clickCount },
        );
      }
      case 'wheel':
        return wheel(unending(session), { x: input.x, y: input.y }, input.deltaX, input.deltaY);
      case 'key':
        return press(session, input);
      case 'copy':
      case 'cut':
        return press(session, { key: input.type === 'copy' ? 'c' : 'x', modifiers: ['Control'] });
      case 'text':
        return session.send('Input.insertText', { text: input.text });
      case 'prompt':
        return windows.takePrompt(front)?.answer(input);
      case 'reload':
        return session.send('Page.reload');
      case 'back':
      case 'forward': {
        const entry = (await historyOf(front))[input.type];
        if (entry) return session.send('Page.navigateToHistoryEntry', { entryId: entry.id });
        const opener = family().find(({ targetId }) => targetId === front.openerId);
        return opener && input.type === 'back' && this.#show(opener.id);
      }
      case 'show':
        return this.#show(input.window);
      case 'close':
        return family()
          .slice(1)
          .find(({ id }) => id === input.window)
          ?.session.send('Page.close');
    }
  }

  #show(id: number): void {
    const { windows } = this.scene;
    this.#chosen = { id, newest: windows.count };
    windows.changed$.next();
  }

  async #selectedText(window: Window): Promise<string> {
    const asked = this.scene.windows.worldsOf(window).map(async ({ session, world }) => {
      const text = await callPage(session, world, 'selectedText', []);
      return text || Promise.reject();
    });
    return Promise.any(asked).catch(() => '');
  }

  #offerPicker(window: Window): void {
    const { windows } = this.scene;
    for (const { session, world } of windows.worldsOf(window)) {
      const answer = async ({ accept, text = '' }: { accept: boolean; text?: string }) =>
        accept && callPage(session, world, 'setPicked', [text]);
      callPage(session, world, 'takePicker', []).then(
        (prompt) => prompt && windows.ask(session.id, { prompt, answer }),
        () => {},
      );
    }
  }
}
