import type { Point } from '../../core/view.ts';
import { type Sender, sendInput } from '../operation.ts';

type Button = 'left' | 'right' | 'middle';

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

export function moveMouse(sender: Sender, point: Point, held?: Button): Promise<unknown> {
  return sendInput(sender, 'Input.dispatchMouseEvent', {
    type: 'mouseMoved',
    ...point,
    button: held ?? 'none',
    buttons: held ? BUTTON_BITS[held] : 0,
    force: held ? 0.5 : 0,
  });
}

/** `clickCount` is which click of a series this is, and `modifiers` are CDP's bits. */
interface Press {
  button?: Button;
  clickCount?: number;
  modifiers?: number;
}

export function pressButton(sender: Sender, point: Point, { button = 'left', ...press }: Press = {}): Promise<unknown> {
  return sendInput(sender, 'Input.dispatchMouseEvent', {
    ...{ type: 'mousePressed', ...point, button, buttons: BUTTON_BITS[button], clickCount: 1, force: 0.5 },
    ...press,
  });
}

export function releaseButton(
  sender: Sender,
  point: Point,
  { button = 'left', ...press }: Press = {},
): Promise<unknown> {
  return sendInput(sender, 'Input.dispatchMouseEvent', {
    ...{ type: 'mouseReleased', ...point, button, buttons: 0, clickCount: 1 },
    ...press,
  });
}

/** Sends all of a click at once: an awaited move waits for the next frame, and a press flushes it. */
export function click(
  sender: Sender,
  point: Point,
  { counts, ...press }: Omit<Press, 'clickCount'> & { counts: number[] },
): Promise<unknown> {
  return Promise.all([
    moveMouse(sender, point),
    ...counts.flatMap((clickCount) => [
      pressButton(sender, point, { ...press, clickCount }),
      releaseButton(sender, point, { ...press, clickCount }),
    ]),
  ]);
}

export function wheel(sender: Sender, point: Point, deltaX: number, deltaY: number): Promise<unknown> {
  return sendInput(sender, 'Input.dispatchMouseEvent', { type: 'mouseWheel', ...point, deltaX, deltaY });
}
