import type { CaptureOptions } from '../../core/capture-api.ts';
import { digestOf } from '../../core/digest.ts';
import type { PageApi } from '../../core/page-api.ts';
import { cut } from '../../core/text.ts';
import type { Capture, Control, Line, Part } from '../../core/view.ts';
import { describe } from '../aria/control.ts';
import { bareName } from '../aria/display-name.ts';
import { FIELD_ROLES } from '../aria/roles.ts';
import { changes, clearChanges, flushChanges, rejected } from '../changes/mutations.ts';
import { clearTransientText, peekTransientText } from '../changes/transient-text.ts';
import { hasShadowProbes, hasUnaskedListeners, offerListenerRoots, pendingProbes } from '../dom/cdp-probes.ts';
import { elementOf, lineage, numberOf } from '../dom/flat-tree.ts';
import { isShown, visibilityOf } from '../dom/visibility.ts';
import { noteShown } from '../fields/blur-check.ts';
import { endWork } from '../idle/page-idle.ts';
import { isPdf } from '../queries/pdf.ts';
import { boldRows, isHead } from './bold-rows.ts';
import { botEvidence } from './bot-evidence.ts';
import { fixedBoxes } from './fixed-boxes.ts';
import { groupsAbove } from './groups.ts';
import { beginCapture } from './line-cache.ts';
import { controlsOf, type PageLine } from './line-writer.ts';
import { markBlocked } from './modal.ts';
import { Walk } from './walk.ts';
import { WalkRange } from './walk-range.ts';

/** In screens: the walk goes further only while it has too little to fill the budget. */
const RANGES = [0.5, 1, 2, 4, 8, 16];
const FIELD_SIZE = 12;
const TEXT_LENGTH = 1_500;

const textOrName = (part: Part) => (typeof part === 'string' ? part : part.name);
const wordsOf = (lines: Line[]) => lines.flatMap(({ parts }) => parts.map(textOrName)).join('\n');

function lengthOf({ line }: PageLine): number {
  // Of a long menu only the start is shown, so it must not stand in for the content after it.
  if (line.aside || (line.menu !== undefined && line.distance > 0)) return 0;
  // A form is followed further than other content.
  const sizeOf = ({ role, name }: Control) => (FIELD_ROLES.has(role) ? FIELD_SIZE : name.length + 24);
  return line.parts.reduce(
    (sum, part) => sum + Math.min(400, typeof part === 'string' ? part.length : sizeOf(part)),
    0,
  );
}

/** The first of the ranges that was enough last time. */
let firstTried = 0;

/** What a walk enters however far away it lies: the way to each fixed box, and to each notable change. */
export function pinnedElements(): Set<Element> {
  const leads = [...fixedBoxes(), ...changes.notable].filter((element) => element.isConnected);
  return new Set(leads.flatMap((element) => [...lineage(element)]));
}

function walkNearby(characters: number): { walk: Walk; range: WalkRange } {
  beginCapture();
  const pinned = pinnedElements();
  const ranges = RANGES.map((screens) => screens * Math.max(innerHeight, 400));
  for (let step = firstTried; ; ) {
    const range = new WalkRange(ranges[step] ?? Number.POSITIVE_INFINITY);
    const walk = new Walk({ range, pinned, cached: true });
    const foundWithin = (pixels: number) =>
      walk.lines.reduce((sum, line) => sum + (line.line.distance <= pixels ? lengthOf(line) : 0), 0);
    const found = foundWithin(Number.POSITIVE_INFINITY);
    if (found >= characters || range.needed === Number.POSITIVE_INFINITY) {
      const enough = ranges.findIndex((pixels) => foundWithin(pixels) >= characters);
      firstTried = enough >= 0 ? Math.min(step, enough) : step;
      return { walk, range };
    }
    // With the viewport, the second range covers only half as much again as the first.
    const next = step === 0 && found < characters / 2 ? 2 : step + 1;
    step = Math.max(next, ranges.filter((pixels) => pixels < range.needed).length);
  }
}

/** Words that only repeat the name of the control beside them. */
function isEcho(text: string, neighbours: (Part | undefined)[]): boolean {
  if (text.length > 100) return false;
  return neighbours.some(
    (part) =>
      typeof part === 'object' && part.name !== '' && part.name.length <= 100 && bareName(part.name) === bareName(text),
  );
}

const leads = (text: string) => (part: Part) =>
  typeof part === 'object' && part.role === 'clickable' && part.name !== '' && `${text} `.startsWith(`${part.name} `);

/** Lines as they leave the page. */
export function exported(lines: PageLine[]): Line[] {
  const bold = boldRows(lines);
  const all = lines.map((each): Line => {
    const { layer } = each.visibility;
    return {
      ...each.line,
      layer: layer && numberOf(layer),
      bold: bold.has(each) || undefined,
      isHead: isHead(each) || undefined,
    };
  });
  return all.flatMap((line, at) => {
    if (line.frame || line.parts.length === 0) return line;
    const { parts } = line;
    const plain = !line.heading && !line.isRow && !line.lead;
    const kept = parts.slice(0, 400).flatMap((part, i): Part[] => {
      if (typeof part !== 'string') return [line.menu === undefined ? { ...part, href: undefined } : part];
      // A clickable row or card is named by the words that it starts with.
      const surface = parts
        .slice(parts.slice(0, i).findLastIndex((other) => typeof other === 'string') + 1, i)
        .find(leads(part));
      if (typeof surface === 'object')
        return part === surface.name ? [] : [cut(part.slice(surface.name.length + 1), TEXT_LENGTH)];
      const next = parts[i + 1] ?? (parts.length === 1 ? all[at + 1]?.parts[0] : undefined);
      const field = typeof next === 'object' && next.role !== 'link' && next.role !== 'button' ? next : undefined;
      return plain && isEcho(part, [parts[i - 1], parts[i + 1] ?? field]) ? [] : [cut(part, TEXT_LENGTH)];
    });
    const long = parts.filter((part) => typeof part === 'string' && part.length > TEXT_LENGTH).join('');
    return kept.length > 0 ? { ...line, parts: kept, digest: long ? digestOf(long) : undefined } : [];
  });
}

/** What the last capture was asked for, and the ways to bring back what it cleared. */
let last: { characters: number; mutationCount: number; undo: (() => void)[] } | undefined;
let known = { text: '', version: 0 };

/** Style sheets and layout change with no event, so only the lines themselves tell that a frame is as it was. */
function versionOf(view: Omit<Capture, 'version'>): number {
  const text = JSON.stringify({ ...view, gone: [], scrolled: false });
  if (text !== known.text) known = { text, version: known.version + 1 };
  return known.version;
}

function captureView({ characters, watch, peek }: Pick<CaptureOptions, 'characters' | 'watch' | 'peek'>) {
  const { walk, range } = walkNearby(characters);
  const modal = markBlocked(walk.lines);
  const seen = new Set(walk.lines.flatMap(({ line }) => [line.node, ...controlsOf(line).map(({ node }) => node)]));
  const isGone = (node: number) => {
    const element = elementOf(node);
    // Near the viewport, a block that yields no line has lost its words.
    return !element || !isShown(element) || visibilityOf(element)?.distance === 0;
  };
  const invalid = (peek ? [] : [...rejected]).flatMap(([node, message]) => {
    const field = elementOf(node);
    const control = field && describe(field, walk.rows);
    return control ? { control, message } : [];
  });
  const lines = exported(walk.lines);
  return {
    url: location.href,
    title: cut(document.title, 400),
    lines,
    groups: groupsAbove(walk.lines),
    scrolled: changes.scrolled,
    above: range.skipped.above / innerHeight,
    below: range.skipped.below / innerHeight,
    screenHeight: innerHeight,
    modal,
    gone: watch.filter((node) => !seen.has(node) && isGone(node)),
    transientText: peek ? [] : peekTransientText(() => wordsOf(lines)),
    invalid,
    pdf: isPdf(),
    bot: window === top && !peek ? botEvidence() : undefined,
  };
}

export const capture: PageApi['capture'] = (options) => {
  const { characters, probe, peek, repeat } = options;
  flushChanges();
  if (repeat) for (const undo of last?.undo.splice(0) ?? []) undo();
  const listenerRoots = probe ? offerListenerRoots() : 0;
  if (listenerRoots > 0) return { listenerRoots, shadowHosts: 0 };
  const view = captureView(options);
  if (probe && hasShadowProbes()) return pendingProbes();
  if (!peek) {
    const words = () => wordsOf(view.lines);
    last = { characters, mutationCount: changes.mutationCount, undo: [clearChanges(), clearTransientText(words)] };
    noteShown();
    endWork();
  }
  return { ...view, version: window === top ? 0 : versionOf(view) };
};

/** The version of the capture that this frame would give now, or 0 if it cannot vouch for one. */
export function presentVersion(): number {
  flushChanges();
  if (changes.mutationCount !== last?.mutationCount || hasUnaskedListeners()) return 0;
  const view = captureView({ characters: last.characters, watch: [], peek: false });
  // A script can set a field's value at any moment, and nothing tells of it.
  const isField = ({ node }: Control) => elementOf(node)?.matches('input,select,textarea');
  return hasShadowProbes() || view.lines.flatMap(controlsOf).some(isField) ? 0 : versionOf(view);
}
