import { filter, Observable, Subscription, throttle } from 'rxjs';
import type { WebSocket } from 'ws';
import { LIMITS } from '../core/limits.ts';
import type { LiveView } from '../engine/contract.ts';
import type { HandoffHub } from './handoff-hub.ts';
import { isLive } from './handoff-kinds.ts';
import { type Frame, type FromPage, fromPageSchema, type ToPage } from './protocol.ts';

const NOT_OPEN = 'That handoff is no longer open, so your answer did nothing.';
const NO_PICTURE = 'The tab cannot be shown. Use the browser window, or hand it back.';
const UNREADABLE = `That was not sent. Text is limited to ${LIMITS.stepCharacters.toLocaleString('en')} characters.`;

function parse(data: unknown): FromPage | undefined {
  try {
    return fromPageSchema.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}

/** Serves one open console page: the list of handoffs, its answers, and the live view of one tab. */
export function serveViewer(socket: WebSocket, hub: HandoffHub): void {
  const send = (message: ToPage, sent?: () => void) => socket.send(JSON.stringify(message), sent);
  const listing = hub.handoffs$.subscribe((handoffs) => send({ type: 'handoffs', handoffs }));
  let filming = Subscription.EMPTY;
  let view: LiveView | undefined;

  function watch(key?: string) {
    filming.unsubscribe();
    view = key === undefined ? undefined : hub.watch(key);
    if (!view || key === undefined) return;
    const handedBack$ = hub.handoffs$.pipe(
      filter((all) => !all.some((item) => item.key === key && isLive(item.handoff))),
    );
    // A slow page gets the newest frame once it has taken the one before, so nothing piles up.
    const whileSending = throttle(
      (frame: Frame) => new Observable<void>((sent) => send({ type: 'frame', key, frame }, () => sent.next())),
      { leading: true, trailing: true },
    );
    filming = new Subscription();
    filming.add(view.frames$.pipe(whileSending).subscribe({ error: () => send({ type: 'notice', text: NO_PICTURE }) }));
    filming.add(view.dialog$.subscribe((dialog) => send({ type: 'dialog', key, dialog })));
    filming.add(handedBack$.subscribe(() => watch()));
  }

  socket.on('message', (data) => {
    const message = parse(data);
    if (!message) send({ type: 'notice', text: UNREADABLE });
    else if (message.type === 'watch') watch(message.key);
    else if (message.type === 'input') view?.send(message.input);
    else if (!hub.answer(message.key, message.answer)) send({ type: 'notice', text: NOT_OPEN });
  });
  socket.on('close', () => {
    listing.unsubscribe();
    watch();
  });
}
