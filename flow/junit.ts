import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { messageOf, ReinsError } from '../core/failure.ts';

export interface TestCase {
  name: string;
  seconds: number;
  /** Absent for one that passed. */
  fault?: { kind: 'failure' | 'error' | 'skipped'; message: string; details?: string };
}

/** XML has no way to write most control characters. */
const escaped = (text: string) =>
  text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function caseOf({ name, seconds, fault }: TestCase, suite: string): string {
  const start = `    <testcase classname="${suite}" name="${escaped(name)}" time="${seconds.toFixed(3)}"`;
  if (!fault) return `${start}/>`;
  const { kind, message, details = '' } = fault;
  return `${start}>\n      <${kind} message="${escaped(message)}">${escaped(details)}</${kind}>\n    </testcase>`;
}

/** Writes over an earlier report, and over no other file. */
export function writeJunit(path: string, flow: string, cases: TestCase[]): void {
  const suite = escaped(basename(flow));
  const count = (kind: string) => cases.filter(({ fault }) => fault?.kind === kind).length;
  const seconds = cases.reduce((sum, each) => sum + each.seconds, 0).toFixed(3);
  const totals = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" time="${seconds}"`;
  const lines = [
    ...['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites ${totals}>`],
    `  <testsuite name="${suite}" ${totals} skipped="${count('skipped')}">`,
    ...cases.map((each) => caseOf(each, suite)),
    ...['  </testsuite>', '</testsuites>', ''],
  ];
  try {
    if (existsSync(path) && !(statSync(path).isFile() && /^\s*$|<testsuite/.test(readFileSync(path, 'utf8'))))
      throw new Error('it exists, and is no JUnit report');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, lines.join('\n'));
  } catch (error) {
    throw new ReinsError('bad-file', `${path} cannot be written: ${messageOf(error)}. Give --junit another name.`);
  }
}
