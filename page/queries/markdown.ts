import type { PageApi } from '../../core/page-api.ts';
import { folded } from '../../core/text.ts';
import { type Block, CELL_BREAK, type Control, type Part } from '../../core/view.ts';
import { accessibleName } from '../aria/accessible-name.ts';
import { fieldValue } from '../aria/control.ts';
import { flushChanges } from '../changes/mutations.ts';
import { closest, elementOf, lineage, numberOf } from '../dom/flat-tree.ts';
import { isShown } from '../dom/visibility.ts';
import { editorBehind } from '../fields/editor-textarea.ts';
import { exported } from '../snapshot/capture.ts';
import { controlsOf, type PageLine } from '../snapshot/line-writer.ts';
import { columnsOf } from '../snapshot/tables.ts';
import { Walk } from '../snapshot/walk.ts';
import { select } from './locate.ts';
import { isAddress, withoutRepeats } from './repeats.ts';
import { framesOf, itemsThatMayShow, walkFor } from './search.ts';
import { terminalText } from './terminal-text.ts';

function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${code}\n${fence}`;
}

/** A link within the site is written as its path. */
function addressOf(href: string): string {
  const here = location.href.split('#')[0] ?? '';
  if (href.startsWith(`${here}#`)) return href.slice(here.length);
  return href.startsWith(`${location.origin}/`) ? href.slice(location.origin.length) : href;
}

/** `beside` is the text that a field may have borrowed its name from, which is not said twice. */
function controlText(control: Control, beside: string): string {
  const { role, states, href } = control;
  const element = elementOf(control.node);
  const field = element && fieldValue(element);
  if (isAddress(href)) return `[${control.value ?? control.name}](${addressOf(href)})`;
  const borrowed = element && !accessibleName(element, role) && beside.includes(folded(control.name));
  const name = borrowed ? '' : control.name;
  if (states.includes('checked') || states.includes('unchecked'))
    return `[${states.includes('checked') ? 'x' : ' '}] ${name}`.trimEnd();
  const label = name && `${name.replace(/:$/, '')}: `;
  if (states.includes('secret')) return `${label}(secret)`;
  if (element && editorBehind(element)) return '';
  const value = field ?? control.value;
  if (value === undefined) return role === 'button' ? `[${control.name}]` : control.name;
  if (element instanceof HTMLSelectElement && element === reading)
    return `${label}${value}\nOptions: ${[...element.options].map((option) => option.label).join(' | ')}`;
  return value.includes('\n') ? `${label.trimEnd()}\n${fenced(value)}\n` : label + (value || '(empty)');
}

/** The element that is read on its own, if any. */
let reading: Element | undefined;

function joined(parts: Part[], beside: string): string {
  const pieces = parts.map((part) => (typeof part === 'string' ? part : controlText(part, beside)));
  const touches = (text: string, piece: string) => /^[,.;:)!?\n]/.test(piece) || /[(\n]/.test(text.at(-1) ?? '(');
  return pieces
    .reduce((text, piece) => (touches(text, piece) ? text + piece : `${text} ${piece}`), '')
    .replace(/\n$/, '');
}

function cellsOf(parts: Part[], beside: string): string[] {
  const cells: Part[][] = [[]];
  for (const part of parts) {
    if (part === CELL_BREAK) cells.push([]);
    else cells.at(-1)?.push(part);
  }
  return cells.map((cell) => joined(cell, beside).replaceAll('|', '\\|').replaceAll('\n', '<br>'));
}

/** The sign that opens a list's item, indented by its depth. */
function bulletOf(block: Element): string {
  const item = closest(block, 'li,[role=listitem]');
  const list = item?.parentElement;
  const depth = item ? [...lineage(item)].filter((next) => next.localName === 'li').length : 0;
  const indent = '  '.repeat(Math.max(0, depth - 1));
  if (!item || !(list instanceof HTMLOListElement)) return `${indent}* `;
  const position = [...list.children].indexOf(item);
  const first = list.reversed && !list.hasAttribute('start') ? list.childElementCount : list.start;
  return `${indent}${item.getAttribute('value') ?? first + (list.reversed ? -position : position)}. `;
}

const tableOf = (line: PageLine | undefined) =>
  line?.line.isRow ? line.place.block.closest('table,[role=table],[role=grid],[role=treegrid]') : undefined;

function blockOf(own: PageLine, previous: PageLine | undefined): Block {
  const { line, place } = own;
  if (line.frame) return { frame: line.frame };
  if (place.preformatted) return { text: fenced(joined(line.parts, '')) };
  const hasFields = controlsOf(line).some(({ href }) => !href);
  const near = hasFields ? [...(previous?.line.parts ?? []), ...line.parts] : [];
  const beside = folded(near.filter((part) => typeof part === 'string').join(' '));
  if (line.isRow) {
    const cells = cellsOf(line.parts, beside);
    const isPartOfTable = reading !== undefined && !reading.contains(tableOf(own) ?? null) && !line.isHead;
    if (isPartOfTable || tableOf(previous) === tableOf(own)) return { text: `| ${cells.join(' | ')} |`, isRow: true };
    const last = place.block.lastElementChild;
    cells.push(...Array.from({ length: (last ? columnsOf(last) : 1) - 1 }, () => ''));
    return { text: `| ${cells.join(' | ')} |\n|${'---|'.repeat(cells.length)}`, isRow: true, tableHead: true };
  }
  const words = joined(line.parts, beside) || (line.lead ?? '');
  const href = place.link === previous?.place.link ? undefined : place.link?.href;
  const text = isAddress(href) ? `[${words}](${addressOf(href)})` : words;
  if (line.heading) return { text: `${'#'.repeat(Math.min(line.heading, 6))} ${text}`, heading: line.heading };
  return { text: place.bullet && place.block !== previous?.place.block ? bulletOf(place.block) + text : text };
}

/** A grid may keep in the page only the rows that are in view. */
function undrawnRows(table: Element | null | undefined): Block[] {
  const count = Number(table?.ariaRowCount);
  const rows = count > 0 ? [...(table?.querySelectorAll('[aria-rowindex]') ?? [])] : [];
  const drawn = new Set(rows.map(({ ariaRowIndex }) => ariaRowIndex)).size;
  return drawn > 0 && drawn < count
    ? [{ text: `(${count - drawn} more rows are not drawn; scroll or page for them)` }]
    : [];
}

/** Of a long table, a query keeps only the head and the rows that mention it, unless a heading does. */
function rowFilter(query: string): ((item: Element) => boolean) | undefined {
  const words = folded(query).split(' ');
  const mentions = (heading: Element) => words.every((word) => folded(heading.textContent ?? '').includes(word));
  if (!query.trim() || [...document.querySelectorAll('h1,h2,h3,h4,h5,h6,[role=heading]')].some(mentions))
    return undefined;
  const mayShow = itemsThatMayShow(words);
  return (item) => item.localName !== 'tr' || !item.previousElementSibling || mayShow(item);
}

/** The lines of an editor or a terminal with their indents, since `replace` must be given those too. */
function drawnBy(editor: Element): Block[] {
  const lines = new Walk({ root: editor, prose: true, code: true }).lines.filter(({ texts }) => texts.length > 0);
  const texts = lines.map(({ line }) => line.parts.filter((part) => typeof part === 'string').join(''));
  const isPainted = texts.length === 0 && editor.querySelector('canvas') !== null;
  const text = isPainted ? terminalText(editor) : texts.join('\n');
  if (!text) return [{ text: isPainted ? '(no text but what a canvas may show: take a screenshot)' : '(empty)' }];
  return [{ text: `The lines that are drawn:\n${fenced(text.replaceAll('\u00a0', ' '))}` }];
}

export const markdown: PageApi['markdown'] = (node, query) => {
  flushChanges();
  reading = node === null ? undefined : elementOf(node);
  const editor = reading && editorBehind(reading);
  if (editor) return drawnBy(editor);
  const walked = new Walk({ root: reading, prose: true, keeps: rowFilter(query) }).lines;
  // A query may keep only the later of two like links.
  const lines = query.trim() ? walked : withoutRepeats(walked, !reading);
  const lastRows = new Set(new Map(lines.map((line) => [tableOf(line), line])).values());
  const isWhole = (line: PageLine) => !reading || reading.contains(tableOf(line) ?? null);
  return lines.flatMap((line, i) => [
    { ...blockOf(line, lines[i - 1]), isMenu: line.line.menu !== undefined || undefined },
    ...(lastRows.has(line) && isWhole(line) ? undrawnRows(tableOf(line)) : []),
  ]);
};

/** Cells of one row share a line, so that a selector for some columns gives a narrow table. */
export const markdownOfAll: PageApi['markdownOfAll'] = (selector, query) => {
  const shown = new Set(select(selector)?.filter(isShown));
  const blocks: Block[] = [];
  let lastRow: Element | undefined;
  for (const element of shown) {
    if ([...lineage(element)].some((holder) => holder !== element && shown.has(holder))) continue;
    const own = markdown(numberOf(element), query);
    const row = closest(element, 'tr,[role=row]');
    if (!row || row === element) blocks.push(...own);
    else {
      const last = row === lastRow ? blocks.pop() : undefined;
      const cell = own.flatMap((block) => ('text' in block ? block.text : [])).join(' ');
      blocks.push({ text: last && 'text' in last ? `${last.text} | ${cell}` : cell, isRow: true });
    }
    lastRow = row;
  }
  return { blocks, frames: framesOf(walkFor(['\0'])) };
};

export const allLines: PageApi['allLines'] = (node) => {
  flushChanges();
  return exported(new Walk({ root: node === null ? undefined : elementOf(node) }).lines);
};
