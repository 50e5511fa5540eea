/**
 * Types text that must land nowhere else. Chrome gives a key to whatever has the focus as it arrives, which may by then
 * be another frame or the next page. Here the check of the focus and the insertion are one step, in the field's own
 * document. The input events are trusted; the key events around them are not, as with a password manager.
 */
import type { PageApi } from '../../core/page-api.ts';
import { keyJudge } from '../actions/input-guard.ts';
import { deepActiveElement, elementOf } from '../dom/flat-tree.ts';
import { isWindowed, paste, sendPaste } from '../fields/editors.ts';
import { entryOf } from '../fields/fields.ts';
import { boxesOf } from '../fields/split-inputs.ts';
import { nextFrame, nextTask } from '../idle/page-idle.ts';

/** Longer text goes in as one insertion. */
const MOST_KEYS = 200;
const BUBBLING = { bubbles: true, cancelable: true, composed: true };

function keyEvent(type: 'keydown' | 'keypress' | 'keyup', piece: string): KeyboardEvent {
  const isKey = piece.length === 1;
  const keyCode = isKey && /[a-z\d ]/i.test(piece) ? piece.toUpperCase().charCodeAt(0) : 0;
  const codes = type === 'keypress' ? { keyCode: piece.charCodeAt(0), charCode: piece.charCodeAt(0) } : { keyCode };
  return new KeyboardEvent(type, { ...BUBBLING, key: isKey ? piece : 'Unidentified', ...codes });
}

export const typeSecret: PageApi['typeSecret'] = async (node, text) => {
  const field = elementOf(node);
  const judge = keyJudge();
  // In a terminal a line break would run a command, which the gate has not judged.
  if (!field || (entryOf(field) === 'terminal' && /\p{Cc}/u.test(text))) return false;
  const isEditor = entryOf(field) === 'editor';
  if (isWindowed(field) && text !== '') {
    if (judge(keyEvent('keydown', text)) !== 'reached') return false;
    if (await paste(node, text)) return true;
  }
  const isSplit = boxesOf(field).length > 0;
  const pieces = isEditor || text === '' || text.length > MOST_KEYS || text.includes('\n') ? [text] : [...text];

  /** False once the focus has left the field. The page's handlers may move it at each event. */
  function enter(piece: string): boolean {
    const down = keyEvent('keydown', piece);
    const verdict = judge(down);
    if (verdict !== 'reached') return verdict === 'dropped';
    if (isEditor && piece.includes('\n') && sendPaste(deepActiveElement(), piece)) return true;
    const target = deepActiveElement();
    const before = new InputEvent('beforeinput', { ...BUBBLING, inputType: 'insertText', data: piece });
    for (const event of [down, ...(piece.length === 1 ? [keyEvent('keypress', piece)] : []), before]) {
      // A page that cancels the key has taken or refused it by itself.
      if (!deepActiveElement().dispatchEvent(event)) break;
      if (judge(before) !== 'reached') return false;
      if (event === before) document.execCommand('insertText', false, piece);
    }
    target.dispatchEvent(keyEvent('keyup', piece));
    return true;
  }

  for (const [index, piece] of pieces.entries()) {
    // A page may pass the focus on to the next box only as it renders.
    if (index > 0) await (isSplit ? nextFrame() : nextTask());
    if (!enter(piece)) return false;
  }
  return true;
};
