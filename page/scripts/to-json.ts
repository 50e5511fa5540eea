/**
 * Any value as JSON of a bounded length. It runs in the page's own world too, and under V8's check for side effects, so
 * it changes nothing but objects that it has made. That check also refuses a generator, the spread of an object, a
 * variable that a closure sets, and to read a member inside `for … in`.
 */
import { LONGEST_JSON } from '../../core/script-api.ts';

const DEEPEST = 20;

const tagOf = (value: object) => Object.prototype.toString.call(value).slice('[object '.length, -1);

function openingTag(element: Element): string {
  const named = ['id', 'class', 'name', 'role'].filter((name) => element.hasAttribute(name));
  return `<${[element.localName, ...named.map((name) => `${name}='${element.getAttribute(name)}'`)].join(' ')}>`;
}

/** What stands for an object whose members would say nothing, or lead all through the page. */
function summaryOf(value: object, tag: string): string | undefined {
  if (value instanceof Element) return openingTag(value);
  if (value instanceof Node) return value.nodeValue ?? value.nodeName;
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
  if (tag === 'RegExp' || tag === 'URL' || tag === 'URLSearchParams') return String(value);
  return tag === 'Window' || tag === 'Promise' || tag.startsWith('Weak') ? `[${tag}]` : undefined;
}

function namesOf(value: object, tag: string): string[] {
  if (value instanceof CSSStyleDeclaration) return Array.from({ length: value.length }, (_, at) => value[at] ?? '');
  if (tag === 'Object') return Object.keys(value);
  // Chrome's own objects have their members on the prototype.
  const names: string[] = [];
  for (const name in value) names.push(name);
  return names.filter((name) => !/^[A-Z_]+$/.test(name) && typeof memberOf(value, name, true) !== 'function');
}

function memberOf(value: object, name: string, runsGetters: boolean): unknown {
  if (value instanceof CSSStyleDeclaration) return value.getPropertyValue(name);
  const isHidden = !runsGetters && Object.getOwnPropertyDescriptor(value, name)?.get;
  return isHidden ? '[getter]' : (value as Record<string, unknown>)[name];
}

/** A getter that the page has written is run only with `runsGetters`. */
export function toJson(root: unknown, runsGetters: boolean): string {
  const out = { json: '' };
  const above: object[] = [];
  const text = (words: string) => {
    out.json += JSON.stringify(words.slice(0, LONGEST_JSON));
  };

  function writeAll<Item>(brackets: string, items: Iterable<Item>, writeItem: (item: Item) => void): void {
    let comma = '';
    out.json += brackets[0];
    for (const item of items) {
      if (out.json.length > LONGEST_JSON) return;
      out.json += comma;
      comma = ',';
      writeItem(item);
    }
    out.json += brackets[1];
  }

  function writeObject(value: object): void {
    const tag = tagOf(value);
    const stop = above.includes(value) ? '[circular]' : above.length >= DEEPEST ? '[nested deeper]' : undefined;
    const summary = summaryOf(value, tag) ?? stop;
    above.push(value);
    const isList = !(value instanceof CSSStyleDeclaration) && Symbol.iterator in value;
    if (summary !== undefined) text(summary);
    else if (isList) writeAll('[]', value as Iterable<unknown>, write);
    else
      writeAll('{}', namesOf(value, tag), (name) => {
        out.json += `${JSON.stringify(name)}:`;
        write(memberOf(value, name, runsGetters));
      });
    above.pop();
  }

  function write(value: unknown): void {
    if (typeof value === 'string') text(value);
    else if (typeof value === 'function') text(`[function ${value.name}]`);
    else if (typeof value === 'object' && value) writeObject(value);
    else if (value === null || ['boolean', 'bigint'].includes(typeof value) || Number.isFinite(value))
      out.json += String(value);
    else text(`[${String(value)}]`);
  }

  if (root === undefined) return 'undefined';
  write(root);
  return out.json.length > LONGEST_JSON ? `${out.json.slice(0, LONGEST_JSON)}…` : out.json;
}
