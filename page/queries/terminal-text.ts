/** A terminal that draws on a canvas has no text in the page, but gives it to whoever selects and copies it. */

import { deepActiveElement } from '../dom/flat-tree.ts';
import { editorBehind } from '../fields/editor-textarea.ts';

/** xterm.js, unless the program in it has asked for the mouse, and so would hear of the selecting. */
const SELECTABLE = '.xterm:not(.enable-mouse-events)';

/** The rows on a terminal's screen. Nothing reaches its program, or the system's clipboard. */
export function terminalText(screen: Element): string | undefined {
  const terminal = screen.closest(SELECTABLE);
  if (!terminal) return undefined;
  const { left, top, right, bottom } = screen.getBoundingClientRect();
  const focus = deepActiveElement();
  const select = (clientX: number, clientY: number) => {
    terminal.dispatchEvent(new MouseEvent('mousedown', { detail: 1, buttons: 1, clientX: left + 1, clientY: top + 1 }));
    for (const type of ['mousemove', 'mouseup']) document.dispatchEvent(new MouseEvent(type, { clientX, clientY }));
  };
  const clipboardData = new DataTransfer();
  select(right - 1, bottom - 1);
  terminal.dispatchEvent(new ClipboardEvent('copy', { clipboardData, cancelable: true }));
  select(left + 1, top + 1);
  if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
  return clipboardData.getData('text/plain').trimEnd();
}

/** What the terminal that is being typed in has painted. */
export function focusedTerminalText(): string {
  const focus = deepActiveElement();
  const screen = focus && editorBehind(focus);
  return (screen?.querySelector('canvas') && terminalText(screen)) || '';
}
