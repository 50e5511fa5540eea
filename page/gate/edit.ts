import type { Edit, Gesture } from '../../core/gate.ts';
import { checkedState } from '../aria/control.ts';
import { editContextOf } from '../dom/edit-context.ts';
import { closest } from '../dom/flat-tree.ts';
import { editorBehind, isTerminal } from '../fields/editor-textarea.ts';
import { secretKind } from '../secrets/secret-kind.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { contentOf } from './form.ts';
import { rowPickedBy, rowText } from './stakes.ts';
import { attributesOf, FIELDS, fieldLabel, isShown, textOf, tidy } from './text.ts';

const CODE_EDITORS = '.cm-editor,.CodeMirror,.monaco-editor,.ace_editor';
const SELECTED = '[aria-selected=true],[class*=selected i]:not([class*=unselected i]),[class*=focused i],.active';
const MOST_EDITORS = 100;
const LONGEST_CODE = 4_000;

function languageOf(field: Element, label: string): Edit['takes'] {
  if (isTerminal(field)) return 'keys';
  const names = `${label} ${attributesOf(field, ['name', 'id', 'class'])}`;
  if (/\b(terminal|console|shell|command|cmd)\b/i.test(names) && field.matches('input,textarea')) return 'commands';
  const isQueryBox =
    /\b(sql|statements?)\b/i.test(names) || (/\b(query|script)\b/i.test(names) && !field.matches('input'));
  return isQueryBox || editorBehind(field) || closest(field, CODE_EDITORS) ? 'code' : undefined;
}

function textFacts(field: Element, label: string): Partial<Edit> {
  const takes = languageOf(field, label);
  const isHidden = secretKind(field) !== undefined || guardsSecret(field);
  const content = takes && field instanceof HTMLElement && field.isContentEditable ? field.innerText : contentOf(field);
  const value = takes && content.length <= LONGEST_CODE ? content : tidy(content, 80);
  return {
    isText: true,
    takes,
    suggests: field.matches('[role=combobox],[list]'),
    value: isHidden ? undefined : value,
  };
}

/** Whether the editor is the only one, or lies in a selected cell of its own. */
function isCurrent(editor: Element, all: Element[]): boolean {
  const cell = closest(editor, SELECTED);
  return all.every((other) => other === editor || (cell && !cell.contains(other)));
}

/** What stands in the editors that a Run button, or Enter with a modifier outside them, would run. */
export function codeRunBy(labels: string[], { key, modifiers = [] }: Gesture): string[] | undefined {
  const says = (pattern: RegExp) => labels.some((label) => pattern.test(label));
  if (!says(/\b(run|execute)\b/i) && !(key === 'Enter' && modifiers.length > 0)) return undefined;
  const editors = [...document.querySelectorAll<HTMLElement>(CODE_EDITORS)].filter(isShown);
  const run = says(/\b(run|execute) all\b/i) ? editors : editors.filter((editor) => isCurrent(editor, editors));
  return run
    .slice(0, MOST_EDITORS)
    .map(({ innerText }) => (innerText.length <= LONGEST_CODE ? innerText : tidy(innerText, LONGEST_CODE)));
}

/** The field that working this control would set, with what it holds now. */
export function editOf(control: Element): Edit | undefined {
  const list = control.matches('option,[role=option]')
    ? (closest(control, 'select,[role=listbox]') ?? control)
    : undefined;
  const field = list ?? control;
  const checked = list ? undefined : checkedState(field);
  const isList =
    list !== undefined || field.matches('select,[role=combobox]:not(input),[role=listbox],[aria-haspopup=listbox]');
  if (checked === undefined && !isList && !field.matches(FIELDS) && !editContextOf(field)) return undefined;
  const name = tidy(field.getAttribute('name') ?? field.getAttribute('id'));
  const label = fieldLabel(field);
  if (isList) return { name, label, value: field instanceof HTMLSelectElement ? contentOf(field) : undefined };
  if (checked === undefined) return { name, label, ...textFacts(field, label) };
  const row = rowPickedBy(field);
  const own = field.matches(FIELDS) ? label : textOf(field) || label;
  return {
    name,
    label: row ? rowText(row) : own,
    value: checked === true ? 'on' : 'off',
    toggles: true,
    picksRow: Boolean(row),
  };
}
