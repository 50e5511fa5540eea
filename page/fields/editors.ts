import type { PageApi } from '../../core/page-api.ts';
import { fieldValue } from '../aria/control.ts';
import { isEditingHost } from '../aria/roles.ts';
import { elementOf } from '../dom/flat-tree.ts';
import { isTextControl } from '../dom/native-fields.ts';
import { editorBehind } from './editor-textarea.ts';

/** More blank room than an editor leaves for looks. */
const UNDRAWN_HEIGHT = 150;

/** What `rewrite` last made of an editor's text. It stays in the page, since it may hold anything. */
let rewritten = '';

/** Whether an editor draws only the lines near the view, and leaves blank room for the rest. */
export function isWindowed(editor: Element): boolean {
  if (!isEditingHost(editor)) return editorBehind(editor) !== undefined;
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
  return clipboardData.getData('text/plain');
}

export const rewrite: PageApi['rewrite'] = (node, text, to) => {
  const pieces = copied(node).split(text.replaceAll('\r\n', '\n'));
  rewritten = pieces.join(to);
  if (pieces.length === 2) paste(node, rewritten);
  return pieces.length - 1;
};

export const copies: PageApi['copies'] = (node, text) => copied(node) === (text ?? rewritten);

/** Editors with a model of their own take several lines as a paste, where a line break cannot send a message. */
export const paste: PageApi['paste'] = (node, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return (
    elementOf(node)?.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }),
    ) === false
  );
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
    if (!isTextControl(field)) selectInEditor(field, sought);
    // Email and number fields have no selection range, so all of such a field is replaced.
    else if (field.selectionStart !== null) field.setSelectionRange(start, start + sought.length);
    else return { count, expected: { verbatim: pieces.join(to) }, whole: true };
  }
  return { count, expected: { verbatim: pieces.join(to.replaceAll('\r\n', '\n')) }, whole: false };
};
