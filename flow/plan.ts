/** Everything that can be known of a run before its browser starts: its rows, their steps, and what is missing. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFailure, ReinsError } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import { namesPassword, namesToken } from '../core/page-request.ts';
import { listOf, type Step } from '../core/steps.ts';
import { namedIn } from '../core/target.ts';
import { plural } from '../core/text.ts';
import { withPath } from '../host/page-path.ts';
import { parseAddress } from '../policy/url.ts';
import { fillStep, secretsIn, UnfitValue, type Values } from './fill.ts';
import { DIRECTIVES, type Flow, type FlowLine, parametersOf, parseFlow, stepsOf } from './flow.ts';
import { parametersIn } from './parameters.ts';
import { columnKey, columnOf, readTable } from './table.ts';
import { readText } from './text-file.ts';

const MOST_NAMED = 10;

export interface FlowInput {
  /** The path of a flow file. */
  flow: string;
  /** Values for every row. */
  set?: Readonly<Record<string, string>>;
  /** The path of a CSV file, or its rows. */
  each?: string | readonly Readonly<Record<string, string>>[];
  /** Stands in for the origin of the flow's first address. */
  base?: string;
}

/** What the engine has to offer a flow. */
interface Surroundings {
  secrets: readonly string[];
  files?: string;
  downloads: string;
}

export interface Row {
  /** From 1, in the order of the list. */
  number: number;
  values: Values;
}

export interface Plan {
  flow: Flow;
  rows: Row[];
  isList: boolean;
  /** The parameters that tell one row from another. */
  columns: string[];
  /** Those that look like credentials, and are shown nowhere. */
  hidden: Set<string>;
  notes: string[];
  /** A line's step for a row. Throws an `UnfitValue`. */
  fill(step: Step, values: Values): ReturnType<typeof fillStep>;
  /** The files that a row would write, and that must not be there yet. */
  filesOf(row: Row): string[];
}

const quoted = (names: string[]) =>
  names
    .slice(0, MOST_NAMED)
    .map((name) => JSON.stringify(name))
    .join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

export function readFlow(path: string): Flow {
  const { text, isGarbled } = readText(path, LIMITS.flowBytes);
  if (isGarbled) throw new ReinsError('bad-file', `${path} is no flow or trace. Save a flow as UTF-8 text.`);
  return parseFlow(text, path);
}

function rowsOf(
  each: NonNullable<FlowInput['each']>,
  columns: string[],
): { rows: [string, string][][]; notes: string[] } {
  if (typeof each !== 'string') {
    const rows = each.map((row, at) =>
      columns.map((name): [string, string] => {
        const value = Object.values(row)[columnOf(Object.keys(row), name)];
        if (typeof value === 'string') return [name, value];
        throw new ReinsError(
          'bad-arguments',
          `Row ${at + 1} of each has no text for ${quoted([name])}. Nothing was run.`,
        );
      }),
    );
    return { rows, notes: [] };
  }
  const remedy = 'Add it, or give its value with --set.';
  const { header, rows, notes } = readTable(each, columns, { mostBytes: LIMITS.listBytes, remedy });
  const places = columns.map((name) => [name, columnOf(header, name)] as const);
  return { rows: rows.map(({ cells }) => places.map(([name, at]) => [name, cells[at] ?? ''])), notes };
}

/** Moves the addresses on the flow's first site to `base`, against which a path is read too. */
function rebasing(flow: Flow, base: string | undefined): (address: string) => string {
  if (base === undefined) return (address) => address;
  const given = parseAddress(base);
  const root = isFailure(given) ? undefined : new URL(given);
  if (!root || root.search || root.hash)
    throw new ReinsError(
      'bad-arguments',
      '--base takes the address of a site, such as https://staging.example. Nothing was run.',
    );
  const siteOf = (address = '') => /^(?:https?:\/\/|(?=[\w-]+[.:]\w|localhost))([^/?#]+)/i.exec(address);
  const addresses = stepsOf([...flow.once, ...flow.lines]).flatMap(
    ({ do: verb, text }) => (verb === 'goto' && text) || [],
  );
  const home = addresses.map(siteOf).find((site) => site && parametersIn(site[0]).length === 0)?.[1];
  // A run that was meant for a test site must not go to the real one.
  if (!home && !addresses.some((address) => address.startsWith('/')))
    throw new ReinsError('bad-arguments', `${flow.name} has no address that --base could change. Nothing was run.`);
  const folder = root.pathname.replace(/\/$/, '');
  return (address) => {
    const [site = '', host] = siteOf(address) ?? [];
    const path = address.slice(site.length);
    if (host ? host.toLowerCase() !== home?.toLowerCase() : !/^\/(?!\/)/.test(path)) return address;
    return root.origin + (`${path}/`.startsWith(`${folder}/`) ? '' : folder) + path;
  };
}

const looksSecret = (name = '') =>
  namesPassword(name) || namesToken(name) || /secret|api.?key|card.?(number|no)|\b(cv[cv]|pin)\b/i.test(name);

/** It types what looks like a credential, and has that in its own words. */
export const holdsSecret = (step: Step): boolean =>
  step.do === 'type' &&
  looksSecret(namedIn(step.target)?.name ?? step.target) &&
  parametersIn(step.text).length + secretsIn(step).length === 0;

function hiddenIn(lines: FlowLine[]): Set<string> {
  const typed = stepsOf(lines).flatMap(({ target, text }) =>
    looksSecret(namedIn(target)?.name ?? target) ? parametersIn(text) : [],
  );
  return new Set([...typed, ...parametersOf(lines).filter(looksSecret)]);
}

/** Throws one `ReinsError` that names all that is missing. */
export function planFlow(
  { flow: path, set = {}, each, base }: FlowInput,
  { secrets, files, downloads }: Surroundings,
): Plan {
  const flow = readFlow(path);
  const all = [...flow.once, ...flow.lines];
  const names = Object.keys(set);
  const fixed = parametersOf(all).flatMap((name): [string, string][] => {
    const value = Object.values(set)[columnOf(names, name)];
    return value === undefined ? [] : [[name, value]];
  });
  const open = (lines: FlowLine[]) => parametersOf(lines).filter((name) => columnOf(names, name) < 0);
  const faults: string[] = [];
  const need = (lacking: string[], sentence: (list: string) => string) => {
    if (lacking.length > 0) faults.push(sentence(quoted([...new Set(lacking)])));
  };
  const unused = names.filter((name) => !parametersOf(all).some((each) => columnKey(each) === columnKey(name)));
  need(unused, (list) => `The flow has no parameter ${list}. Write \${name} in place of a value.`);
  need(open(each === undefined ? all : flow.once), (list) =>
    each === undefined
      ? `Give ${list} with --set or --each.`
      : `Give ${list} with --set, since a line before "# ${DIRECTIVES.eachRow}" has no row.`,
  );
  need(
    stepsOf(all)
      .flatMap(secretsIn)
      .filter((name) => !secrets.includes(name)),
    (list) => `Give ${list} in a --secrets file.`,
  );
  const columns = each === undefined ? fixed.map(([name]) => name) : open(flow.lines);
  if (each !== undefined && parametersOf(flow.lines).length === 0)
    faults.push('The flow has no parameter, so every row would do the same. Write ${column} in place of a value.');
  let list: ReturnType<typeof rowsOf> = { rows: [[]], notes: [] };
  try {
    if (each !== undefined) list = rowsOf(each, columns);
  } catch (error) {
    if (!(error instanceof ReinsError) || faults.length === 0) throw error;
    throw new ReinsError(error.code, [...faults, error.advice].join(' '));
  }
  if (list.rows.length === 0) faults.push('The list has no rows under its header.');
  if (list.rows.length > LIMITS.listRows)
    faults.push(`The list is over the limit of ${plural(LIMITS.listRows, 'row')}. Split it.`);

  const rebased = rebasing(flow, base);
  const found = (file: string) =>
    [resolve(file), resolve(files ?? '', file)].find(existsSync) ?? resolve(files ?? '', file);
  const fill: Plan['fill'] = (given, values) => {
    const { step, verbatim } = fillStep(given, values);
    if (step.do === 'goto') return { step: { ...step, text: withPath(rebased(step.text ?? ''), found) }, verbatim };
    return {
      step: step.do === 'upload' ? { do: step.do, target: step.target, values: listOf(step).map(found) } : step,
      verbatim,
    };
  };
  const rows = list.rows.map((cells, at) => ({ number: at + 1, values: new Map([...fixed, ...cells]) }));
  /** A value that does not fit fails its own row when that is run. */
  const filled = (verb: Step['do'], lines: FlowLine[], { values }: Row) =>
    stepsOf(lines)
      .filter((step) => step.do === verb)
      .flatMap((step) => {
        try {
          return fill(step, values).step;
        } catch (error) {
          if (error instanceof UnfitValue) return [];
          throw error;
        }
      });
  const filesOf = (row: Row) => [
    ...new Set(filled('collect', flow.lines, row).map(({ text = '' }) => resolve(files ?? downloads, text))),
  ];
  if (faults.length === 0) {
    const written = rows.flatMap(filesOf);
    const made = new Set(written);
    const uploads = rows.flatMap((row) => filled('upload', all, row).flatMap(listOf));
    const isMissing = (file: string) => !existsSync(file) && !made.has(file) && !file.startsWith(downloads);
    need(uploads.filter(isMissing), (list) => `There is no file ${list} to upload.`);
    need(
      written.filter((file) => !made.delete(file)),
      (list) => `Several rows would collect into ${list}. Put a parameter in its name.`,
    );
  }
  if (faults.length > 0) throw new ReinsError('bad-arguments', `${faults.join(' ')} Nothing was run.`);
  return { flow, rows, isList: each !== undefined, columns, hidden: hiddenIn(all), notes: list.notes, fill, filesOf };
}
