import { type Measure, median, type Result } from './measure.ts';
import type { BenchPage } from './site.ts';

interface Results {
  /** Reins over MCP, and as a shell command. */
  reins: Result;
  shell: Result;
  floor: Result;
  peers: Result[];
}

const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
const whole = (value: number) => (Number.isFinite(value) ? Math.round(value).toLocaleString('en-US') : '');
const head = (cells: string[]) => [row(cells), `|---|${'--:|'.repeat(cells.length - 1)}`];

function over(result: Result, measure: Measure, counts: (page: BenchPage) => boolean): number {
  return median([...result.pages].flatMap(([page, each]) => (counts(page) ? each[measure] : [])));
}

const usual = (page: BenchPage) => page.inMedians;
const stepOnRows = (result: Result, rows: number) => over(result, 'stepMs', ({ name }) => name === `list?rows=${rows}`);

function summary({ reins, shell, floor, peers }: Results): string[] {
  const lines: [label: string, of: (result: Result) => number][] = [
    ['First view, tokens', (result) => over(result, 'viewTokens', usual)],
    ['First view with the load, ms', (result) => over(result, 'viewMs', usual)],
    ['Step, tokens', (result) => over(result, 'stepTokens', usual)],
    ['Step, ms', (result) => over(result, 'stepMs', usual)],
    ['Step on 10,000 elements, ms', (result) => stepOnRows(result, 2000)],
    ['Start to first view, ms', (result) => result.startMs],
  ];
  const tools = [reins, shell, ...peers];
  const compared = peers.length > 0 ? [reins, shell] : [];
  return [
    ...head([
      'Median over pages',
      ...[...tools, floor].map(({ name }) => name),
      ...compared.map(({ name }) => `${name} / best peer`),
    ]),
    ...lines.map(([label, of]) =>
      row([
        label,
        ...tools.map(of).map(whole),
        label.endsWith('ms') ? whole(of(floor)) : '',
        ...compared.map((ours) => (of(ours) / Math.min(...peers.map(of))).toFixed(2)),
      ]),
    ),
  ];
}

function alone({ reins, floor }: Results): string[] {
  const overLoad = median(
    [...reins.pages].flatMap(([page, { viewMs }]) =>
      usual(page) ? viewMs - (floor.pages.get(page)?.viewMs ?? 0) : [],
    ),
  );
  const longest = Math.max(...[...reins.pages.values()].map(({ viewTokens }) => viewTokens));
  return [
    ...head([`${reins.name} alone`, 'Measured']),
    row(['Longest first view, tokens', whole(longest)]),
    row(['First view over the bare load, ms', whole(overLoad)]),
    row(['Step on 5,000 rows / on 500', (stepOnRows(reins, 5000) / stepOnRows(reins, 500)).toFixed(2)]),
    row(['Server memory, MB', whole(reins.megabytes)]),
  ];
}

function byPage({ reins, shell, floor, peers }: Results): string[] {
  const cells = (page: BenchPage, measure: Measure) =>
    [reins, shell, ...peers, ...(measure.endsWith('Ms') ? [floor] : [])]
      .map(({ pages }) => whole(pages.get(page)?.[measure] ?? Number.NaN))
      .join(' / ');
  const measures = ['viewTokens', 'viewMs', 'stepTokens', 'stepMs'] as const;
  return [
    ...head(['Page, in the order above', 'Elements', 'View, tokens', 'View, ms', 'Step, tokens', 'Step, ms']),
    ...[...floor.pages].map(([page, { view }]) =>
      row([page.name, whole(Number(view)), ...measures.map((measure) => cells(page, measure))]),
    ),
  ];
}

/** Markdown tables. */
export function report(results: Results): string {
  return [...summary(results), '', ...alone(results), '', ...byPage(results)].join('\n');
}
