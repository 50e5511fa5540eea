/**
 * Any value as JSON of a bounded length. It runs in the page's own world too, and under V8's check for side effects, so
 * it keeps no state and changes nothing but what it has made.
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

function* membersOf(value: object, tag: string, runsGetters: boolean): Generator<[string, unknown]> {
  const fields = value as Record<string, unknown>;
  if (value instanceof CSSStyleDeclaration) {
    for (const name of Array.from(value)) yield [name, value.getPropertyValue(name)];
  } else if (tag === 'Object') {
    for (const name of Object.keys(value))
      yield [name, runsGetters || !Object.getOwnPropertyDescriptor(value, name)?.get ? fields[name] : '[getter]'];
  } else {
    // Chrome's own objects have their members on the prototype.
    for (const name in value)
      if (typeof fields[name] !== 'function' && !/^[A-Z_]+$/.test(name)) yield [name, fields[name]];
  }
}

/** A getter that the page has written is run only with `runsGetters`. */
export function toJson(root: unknown, runsGetters: boolean): string {
  let json = '';
  const above: object[] = [];
  const text = (words: string) => {
    json += JSON.stringify(words.slice(0, LONGEST_JSON));
  };

  function writeAll<Item>(brackets: string, items: Iterable<Item>, writeItem: (item: Item) => void): void {
    let comma = '';
    json += brackets[0];
    for (const item of items) {
      if (json.length > LONGEST_JSON) return;
      json += comma;
      comma = ',';
      writeItem(item);
    }
    json += brackets[1];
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
      writeAll('{}', membersOf(value, tag, runsGetters), ([name, member]) => {
        json += `${JSON.stringify(name)}:`;
        write(member);
      });
    above.pop();
  }

  function write(value: unknown): void {
    if (typeof value === 'string') text(value);
    else if (typeof value === 'function') text(`[function ${value.name}]`);
    else if (typeof value === 'object' && value) writeObject(value);
    else if (value === null || ['boolean', 'bigint'].includes(typeof value) || Number.isFinite(value))
      json += String(value);
    else text(`[${String(value)}]`);
  }

  if (root === undefined) return 'undefined';
  write(root);
  return json.length > LONGEST_JSON ? `${json.slice(0, LONGEST_JSON)}…` : json;
}
