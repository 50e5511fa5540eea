/** `${name}` in a flow. A line is parsed with a mark in each parameter's place, so no value ever meets the grammar. */
import { randomUUID } from 'node:crypto';

/** No page and no list can know it. */
const NONCE = randomUUID().replaceAll('-', '');
const MARK = new RegExp(`\uFDD0${NONCE}([\\da-f]+)\uFDD1`, 'g');

const nameIn = (hex: string) => Buffer.from(hex, 'hex').toString();

/** `\${` stands for the two signs themselves. */
export function withMarks(line: string): string {
  return line.replace(/\\\\|\\\$\{|\$\{\s*([^{}]*?)\s*\}|\$\{/g, (whole, name?: string) => {
    if (name) return `\uFDD0${NONCE}${Buffer.from(name).toString('hex')}\uFDD1`;
    if (whole.startsWith('$'))
      throw new Error('has a ${ with no name or no closing brace. Write \\${ for the signs themselves.');
    return whole === '\\\\' ? whole : '${';
  });
}

/** A line of which no part is a parameter. */
export const withoutParameters = (line: string): string => line.replaceAll('${', '\\${');

export const parametersIn = (text = ''): string[] => [...text.matchAll(MARK)].map(([, hex = '']) => nameIn(hex));

/** `before` is the text up to the mark. */
export function replaceMarks(text: string, replacement: (name: string, before: string) => string): string {
  return text.replace(MARK, (_, hex: string, at: number) => replacement(nameIn(hex), text.slice(0, at)));
}
