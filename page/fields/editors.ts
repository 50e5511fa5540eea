import type { PageApi } from '../../core/page-api.ts';
import { fieldValue } from '../aria/control.ts';
import { isEditingHost } from '../aria/roles.ts';
import { editContextOf } from '../dom/edit-context.ts';
import { elementOf } from '../dom/flat-tree.ts';
import { isTextControl } from '../dom/native-fields.ts';
import { nextFrame } from '../idle/page-idle.ts';
import { editorBehind, isTerminal } from './editor-textarea.ts';

/** More blank room than an editor leaves for looks. */
const UNDRAWN_HEIGHT = 150;
const LONGEST_PASTE = 3_000;

/** What `rewrite` last made of an editor's text. It stays in the page, since it may hold anything. */
let rewritten = '';

/** Whether an editor draws only the lines near the view, and leaves blank room for the rest. */
export function isWindowed(editor: Element): boolean {
  if (!isEditingHost(editor)) return editorBehind(editor) !== undefined && !isTerminal(editor);
  return [...editor.children].some(
    (child) => child instanceof HTMLDivElement && !child.hasChildNodes() && child.offsetHeight > UNDRAWN_HEIGHT,
  );
}

/** The selection as the editor's own model has it. The system's clipboard is not touched. */
function copied(node: number): string {
  const clipboardData = new DataTransfer();
  const editor = elementOf(node);
  const untaken = editor?.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true }));
  // Some put the selection in their text area, for the browser to copy.
  if (untaken && editor instanceof HTMLTextAreaElement)
    return editor.value.slice(editor.selectionStart, editor.selectionEnd);
  return clipboardData.getData('text/plain').replaceAll('\r\n', '\n');
}

export async function rewrite(node: number, text: string, to: string): Promise<number> {
  const pieces = copied(node).split(text.replaceAll('\r\n', '\n'));
  rewritten = pieces.join(to);
  if (pieces.length === 2) await paste(node, rewritten);
  return pieces.length - 1;
}

export const copies: PageApi['copies'] = (node, text) => {
  const [held, meant] = [copied(node), text ?? rewritten];
  // With nothing to select, an editor copies the caret's line.
  if (held === meant || (meant === '' && held === '\n')) return 'same';
  return held.replace(/\s/g, '') === meant.replace(/\s/g, '') ? 'respaced' : 'other';
};

/** Editors with a model of their own take a paste as it is: a line break sends no message, and no bracket is closed. */
export function sendPaste(editor: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !editor.dispatchEvent(event);
}

/** An editor may first ask its extensions about a paste, and drops it if the selection moves meanwhile. */
export async function paste(node: number, text: string): Promise<boolean> {
  const editor = elementOf(node);
  const box = editor && editorBehind(editor);
  if (!box) return editor !== undefined && sendPaste(editor, text);
  // The copy of an empty editor is that of any empty line, so there the drawn text tells.
  const stateOf = copied(node).trim() ? () => copied(node) : () => box.textContent;
  const before = stateOf();
  if (!sendPaste(editor, text)) return false;
  const until = performance.now() + LONGEST_PASTE;
  while (stateOf() === before && performance.now() < until) await nextFrame();
  return true;
}

export const selectContext: PageApi['selectContext'] = (node) => {
  const editor = elementOf(node);
  const context = editor && !editorBehind(editor) ? editContextOf(editor) : undefined;
  context?.updateSelection(0, context.text.length);
};

function selectInEditor(editor: Element, text: string): void {
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  const pieces: { node: Node; start: number }[] = [];
  let all = '';
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    pieces.push({ node, start: all.length });
    all += node.nodeValue?.replace(/\u00a0/g, ' ');
  }
  const sought = text.replaceAll('\n', '');
  const from = all.indexOf(sought);
  const first = pieces.findLast(({ start }) => start <= from);
  const last = pieces.findLast(({ start }) => start < from + sought.length);
  if (first && last)
    getSelection()?.setBaseAndExtent(first.node, from - first.start, last.node, from + sought.length - last.start);
}

/** Selects `text` if the field holds it exactly once. */
export const selectText: PageApi['selectText'] = (node, text, to) => {
  const field = elementOf(node);
  if (field && isWindowed(field)) return { windowed: true };
  const value = (field && fieldValue(field)) ?? '';
  const sought = text.replaceAll('\r\n', '\n');
  const pieces = value.split(sought);
  const count = pieces.length - 1;
  if (field && count === 1) {
    const start = value.indexOf(sought);
    const context = editContextOf(field);
    if (context) context.updateSelection(start, start + sought.length);
    else if (!isTextControl(field)) selectInEditor(field, sought);
    // Email and number fields have no selection range, so all of such a field is replaced.
    else if (field.selectionStart !== null) field.setSelectionRange(start, start + sought.length);
    else return { count, expected: { verbatim: pieces.join(to) }, whole: true };
  }
  return { count, expected: { verbatim: pieces.join(to.replaceAll('\r\n', '\n')) }, whole: false };
};
