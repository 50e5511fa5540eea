import type { PageFrame } from '../../cdp/page-frame.ts';
import type { View } from '../../core/call.ts';
import { LEFT_OUT } from '../../core/left-out.ts';
import { LIMITS } from '../../core/limits.ts';
import { folded } from '../../core/text.ts';
import { estimateTokens } from '../../core/tokens.ts';
import type { Block } from '../../core/view.ts';
import { printLine } from '../format/print.ts';
import type { Perceiver } from '../perceiver.ts';
import { askFrames, type FrameAnswer, type Page } from '../snapshot/each-frame.ts';
import { type PlacedLine, place } from '../snapshot/placed-line.ts';
import { frameLine } from '../snapshot/snapshot.ts';

type Text = Exclude<Block, { frame: string }>;

/** What is read: one element, or the whole page. */
interface Scope {
  frame: PageFrame;
  node: number | null;
}

/** A section up to this long is kept whole; of a longer one, the blocks around each mention. */
const WHOLE_SECTION = 1_500;

const framesIn = (items: object[]) =>
  items.flatMap((item) => ('frame' in item && typeof item.frame === 'string' ? item.frame : []));

function stitched<Item extends object, Out>(
  answers: FrameAnswer<Item[]>[],
  id: string,
  convert: (item: Item, from: FrameAnswer<Item[]>, inner: Out[]) => Out[],
): Out[] {
  const own = answers.find(({ frame }) => frame.id === id);
  const innerOf = (item: Item) => framesIn([item]).flatMap((child) => stitched(answers, child, convert));
  return own?.answer.flatMap((item) => convert(item, own, innerOf(item))) ?? [];
}

/** Of a block longer than this, such as a log, only the lines around each mention are kept. */
const LONGEST_BLOCK = 4_000;
const LINES_AROUND = 1;
/** A line with no end is taken in pieces of about this length. */
const PIECE = /[^\n]{1,400}(?:\n|$|(?<= ))|[^\n]{1,400}|\n/gu;

function excerpts(text: string, words: string[]): string {
  const pieces = text.match(PIECE) ?? [];
  const plain = pieces.map(folded);
  const starts = (word: string, i: number) => {
    const [own = '', next = ''] = [plain[i], plain[i + 1]];
    return (
      own.includes(word) || (!next.includes(word) && [own + next, `${own} ${next}`].some((both) => both.includes(word)))
    );
  };
  const best = [...plain.keys()].filter((i) => words.every((word) => starts(word, i)));
  const hits = new Set(best.length > 0 ? best : [...plain.keys()].filter((i) => words.some((word) => starts(word, i))));
  const isKept = (i: number) =>
    ((i === 0 || i === pieces.length - 1) && /^`{3,}$/.test(plain[i] ?? '')) ||
    Array.from({ length: 2 * LINES_AROUND + 1 }, (_, near) => i - LINES_AROUND + near).some((near) => hits.has(near));
  return pieces
    .map((piece, i) => (isKept(i) ? piece : i === 0 || isKept(i - 1) ? '…\n' : ''))
    .join('')
    .trimEnd();
}

/** The sections that mention the query, each under its heading; a table's rows come with its head. */
export function sectionsAbout(blocks: Text[], query: string): Text[] {
  const sought = folded(query);
  const texts = blocks.map(({ text }) => folded(text.replace(/\]\([^)]*\)/g, ']')));
  const exact = texts.some((text) => text.includes(sought));
  const mentions = texts.map((text) =>
    exact ? text.includes(sought) : sought.split(' ').every((word) => text.includes(word)),
  );
  const starts = [0, ...blocks.flatMap(({ heading }, i) => (heading && i > 0 ? i : [])), blocks.length];
  const kept = new Set<number>();
  for (const [section, start] of starts.slice(0, -1).entries()) {
    const end = starts[section + 1] ?? start;
    const indexes = Array.from({ length: end - start }, (_, i) => start + i);
    const hits = indexes.filter((i) => mentions[i]);
    if (hits.length === 0) continue;
    const isAboutIt = blocks[start]?.heading && mentions[start];
    const isShort = indexes.reduce((sum, i) => sum + (texts[i]?.length ?? 0), 0) <= WHOLE_SECTION;
    // A match in a table's row wants that row, and not the form around the table.
    const whole =
      isAboutIt || (isShort && !hits.every((i) => (blocks[i]?.isRow && !blocks[i].tableHead) || blocks[i]?.isMenu));
    if (blocks[start]?.heading) kept.add(start);
    let head: number | undefined;
    for (const i of indexes) {
      if (blocks[i]?.tableHead) head = i;
      const follows = mentions[i - 1] && i > start && !blocks[i - 1]?.isRow;
      if (!mentions[i] && (blocks[i]?.isMenu ? !blocks[start]?.isMenu || !isAboutIt : !whole && !follows)) continue;
      kept.add(i);
      if (blocks[i]?.isRow && head !== undefined) kept.add(head);
    }
  }
  const firstKept = blocks.findIndex((_, i) => kept.has(i));
  return blocks.flatMap((block, i) => {
    if (!kept.has(i)) return [];
    const isLong = block.text.length > LONGEST_BLOCK;
    const text = isLong ? excerpts(block.text, exact ? [sought] : sought.split(' ')) : block.text;
    // Prose that follows a gap must not seem to go on from what stands above it.
    const followsGap = i > firstKept && !kept.has(i - 1) && !block.heading && !block.isRow && !block.isMenu;
    return [...(followsGap ? [{ text: '…' }] : []), { ...block, text }];
  });
}

export async function readText(page: Page, { frame, node }: Scope, query: string | undefined): Promise<string> {
  const answers = await askFrames(
    page,
    (each) => each.call('markdown', each === frame ? node : null, query ?? ''),
    framesIn,
    frame,
  );
  const blocks = stitched<Block, Text>(answers, frame.id, (block, _, inner) => ('frame' in block ? inner : [block]));
  return textAbout(blocks, query);
}

/** The text of every visible element that a selector matches. */
export async function readMatches(page: Page, selector: string, query: string | undefined): Promise<string> {
  const answers = await askFrames(page, (frame) => frame.call('markdownOfAll', selector, query ?? ''));
  const blocks = answers.flatMap(({ answer }) => answer.blocks);
  return textAbout(
    blocks.map((block) => ('frame' in block ? { text: '(a frame: read it alone)' } : block)),
    query,
  );
}

function textAbout(blocks: Text[], query: string | undefined): string {
  if (!query?.trim()) return blocks.map(({ text }) => text).join('\n');
  // What was left out may be what the query is after.
  const seen = blocks.filter(({ text }) => text !== LEFT_OUT);
  const texts = sectionsAbout(seen, query).map(({ text }) => text);
  return [...texts, ...(seen.length < blocks.length ? [LEFT_OUT] : [])].join('\n');
}

/** The outline with nothing folded, paged by lines. Only the lines that are shown take refs. */
export async function readOutline(
  page: Page,
  perceiver: Perceiver,
  { frame, node }: Scope,
  options: { query?: string; from?: number },
): Promise<View> {
  const answers = await askFrames(page, (each) => each.call('allLines', each === frame ? node : null), framesIn, frame);
  const all = stitched(answers, frame.id, (line, from, inner: PlacedLine[]) => {
    const placed = place([line], from.frame, from.doc);
    const child = page.tree.get(line.frame);
    if (!line.frame) return placed;
    return child && placed[0] && inner.length > 0 ? [frameLine(placed[0], child), ...inner] : [];
  });
  const plain = (line: PlacedLine) => printLine(line, () => 'e1000', 'full');
  const sought = folded(options.query ?? '');
  const wanted = sought ? all.filter((line) => folded(plain(line)).includes(sought)) : all;
  const from = options.from ?? 0;
  const lines: string[] = [];
  let left = LIMITS.readTokens - 100;
  for (const line of wanted.slice(from)) {
    left -= estimateTokens(`${plain(line)}\n`);
    if (left < 0 && lines.length > 0) break;
    lines.push(perceiver.print(line, left < 0 ? 'medium' : 'full'));
  }
  const next = from + lines.length;
  const remarks = next < wanted.length ? [`${wanted.length - next} more lines; continue with from: ${next}.`] : [];
  return { lines, remarks: lines.length > 0 ? remarks : ['There is nothing to read.'] };
}
