import { distinctUntilChanged, EMPTY, map, Observable, startWith, switchMap } from 'rxjs';
import type { Connection, Session } from '../../cdp/connection.ts';
import { pressChord } from '../../input/keyboard/keyboard.ts';
import { keyNamed } from '../../input/keyboard/keys.ts';
import { unending } from '../../input/operation.ts';
import { moveMouse, pressButton, releaseButton, wheel } from '../../input/pointer/mouse.ts';
import type { HumanInput, LiveView } from '../contract.ts';
import type { PopupTracker } from './popup-tracker.ts';

const FILM = { format: 'jpeg', quality: 70, maxWidth: 1_600, maxHeight: 1_600 } as const;

function pass(session: Session, input: HumanInput): Promise<unknown> | undefined {
  const sender = unending(session);
  switch (input.type) {
    case 'mouse': {
      const { x, y, action, button, clicks } = input;
      const held = button === 'none' ? undefined : button;
      if (action === 'move') return moveMouse(sender, { x, y }, held);
      return (action === 'down' ? pressButton : releaseButton)(sender, { x, y }, { button: held, clickCount: clicks });
    }
    case 'wheel':
      return wheel(sender, { x: input.x, y: input.y }, input.deltaX, input.deltaY);
    case 'key': {
      const key = keyNamed(input.key);
      // The key is already the one that Shift made of it.
      return (
        key &&
        pressChord(sender, {
          key,
          modifiers: input.modifiers.filter((modifier) => modifier !== 'Shift' || input.key.length > 1),
        })
      );
    }
    case 'text':
      return session.send('Input.insertText', { text: input.text });
    case 'dialog':
      return session.send('Page.handleJavaScriptDialog', { accept: input.accept, promptText: input.text });
  }
}

function film(side: Connection, sessionId: string): LiveView['frames$'] {
  const session = side.session(sessionId);
  return new Observable((subscriber) => {
    const start = () => session.post('Page.startScreencast', FILM);
    const subscription = side.events$.subscribe((event) => {
      if (event.sessionId !== sessionId) return;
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

/**
 * Films what is in front and passes a person's input to it, over the side channel. `front` is asked at each change
 * and each input, and gives nothing once the person may no longer touch the tab.
 */
export function liveView(side: Connection, popups: PopupTracker, front: () => string | undefined): LiveView {
  const front$ = popups.changed$.pipe(startWith(undefined), map(front));
  return {
    frames$: front$.pipe(
      distinctUntilChanged(),
      switchMap((sessionId) => (sessionId === undefined ? EMPTY : film(side, sessionId))),
    ),
    dialog$: front$.pipe(
      map((sessionId) => popups.dialogOf(sessionId)),
      distinctUntilChanged(),
    ),
    send(input) {
      const sessionId = front();
      if (sessionId !== undefined) pass(side.session(sessionId), input)?.catch(() => {});
    },
  };
}
