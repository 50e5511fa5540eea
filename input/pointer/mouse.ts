import type { Protocol } from 'devtools-protocol';
import type { Point } from '../../core/view.ts';
import { type Sender, sendInput } from '../operation.ts';

export type Button = 'left' | 'right' | 'middle';

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

function send(sender: Sender, event: Protocol.Input.DispatchMouseEventRequest): Promise<unknown> {
  const dispatch = (placed: typeof event) => sendInput(sender, 'Input.dispatchMouseEvent', placed);
  return sender.toVisual ? sender.toVisual(event).then(dispatch) : dispatch(event);
}

const down = (button: Button) => ({ button, buttons: BUTTON_BITS[button], force: 0.5 });

export function moveMouse(sender: Sender, point: Point, held?: Button): Promise<unknown> {
  return send(sender, { type: 'mouseMoved', ...point, ...(held ? down(held) : { button: 'none', buttons: 0 }) });
}

/** `clickCount` is which click of a series this is, and `modifiers` are CDP's bits. */
interface Press {
  button?: Button;
  clickCount?: number;
  modifiers?: number;
}

export function pressButton(sender: Sender, point: Point, press: Press = {}): Promise<unknown> {
  return send(sender, { type: 'mousePressed', ...point, clickCount: 1, ...press, ...down(press.button ?? 'left') });
}

export function releaseButton(sender: Sender, point: Point, press: Press = {}): Promise<unknown> {
  return send(sender, { type: 'mouseReleased', ...point, clickCount: 1, button: 'left', buttons: 0, ...press });
}

/** Sends all of a click at once: an awaited move waits for the next frame, and a press flushes it. */
export function click(sender: Sender, point: Point, counts: number[], press: Press): Promise<unknown> {
  return Promise.all([
    moveMouse(sender, point),
    ...counts.flatMap((clickCount) => [
      pressButton(sender, point, { ...press, clickCount }),
      releaseButton(sender, point, { ...press, clickCount }),
    ]),
  ]);
}

export function wheel(sender: Sender, point: Point, deltaX: number, deltaY: number): Promise<unknown> {
  return send(sender, { type: 'mouseWheel', ...point, deltaX, deltaY });
}
