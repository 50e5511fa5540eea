/** Matches the page's new tree to its old one from the top, as a virtual DOM does. */

import type { PlacedLine } from '../snapshot/placed-line.ts';
import { labelOf, mayContinue, withoutNumbers } from './content.ts';
import { type Branch, type Tree, treeOf } from './tree.ts';

export interface Continuation {
  old: PlacedLine;
  /** No step on the way down to it was a guess, so it is the same record even where others read alike. */
  isSure: boolean;
}

type KeyOf = (branch: Branch) => string | number | undefined;

function byKey(branches: Branch[], keyOf: KeyOf): Map<ReturnType<KeyOf>, Branch[]> {
  const found = new Map<ReturnType<KeyOf>, Branch[]>();
  for (const branch of branches) {
    const key = keyOf(branch);
    if (key !== undefined) found.get(key)?.push(branch) ?? found.set(key, [branch]);
  }
  return found;
}

class Matcher {
  /** By new branch. */
  readonly pairs = new Map<Branch, { old: Branch; isSure: boolean }>();
  readonly #taken = new Set<Branch>();

  constructor(
    private readonly before: Tree,
    private readonly after: Tree,
  ) {}

  #pair(old: Branch, branch: Branch, isSure: boolean): void {
    if (this.pairs.has(branch) || this.#taken.has(old)) return;
    this.pairs.set(branch, { old, isSure });
    this.#taken.add(old);
  }

  /** Pairs those whose key no other has, on either side. */
  #pairUnique(olds: Branch[], news: Branch[], keyOf: KeyOf, isSure: boolean): void {
    if (news.every((branch) => this.pairs.has(branch))) return;
    const [were, are] = [byKey(olds, keyOf), byKey(news, keyOf)];
    for (const [key, [branch, twin]] of are) {
      const [old, rival] = were.get(key) ?? [];
      if (old && branch && !twin && !rival) this.#pair(old, branch, isSure);
    }
  }

  /** Pairs what is left in its order, where it has the same key. */
  #pairInOrder(
    olds: Branch[],
    news: Branch[],
    keyOf: KeyOf,
    judge: (old: Branch, branch: Branch) => boolean | undefined,
  ) {
    const rest = news.filter((branch) => !this.pairs.has(branch));
    if (rest.length === 0) return;
    const waiting = byKey(
      olds.filter((old) => !this.#taken.has(old)),
      keyOf,
    );
    for (const branch of rest) {
      const old = waiting.get(keyOf(branch))?.shift();
      const isSure = old && judge(old, branch);
      if (old && isSure !== undefined) this.#pair(old, branch, isSure);
    }
  }

  /** Pairs what stands alone between the same two neighbours, or as many on both sides. */
  #pairInGaps(olds: Branch[], news: Branch[], judge: (old: Branch, branch: Branch) => boolean | undefined): void {
    let [from, gap] = [0, [] as Branch[]];
    for (const branch of [...news, undefined]) {
      const anchor = branch && this.pairs.get(branch)?.old;
      const at = anchor ? olds.indexOf(anchor) : olds.length;
      if (branch && !anchor) gap.push(branch);
      else if (at >= 0) {
        const left = gap.length > 0 ? olds.slice(from, at).filter((old) => !this.#taken.has(old)) : [];
        for (const [i, old] of left.length === gap.length ? left.entries() : []) {
          const isSure = old.kind === gap[i]?.kind ? judge(old, gap[i]) : undefined;
          if (isSure !== undefined) this.#pair(old, gap[i] as Branch, isSure);
        }
        [from, gap] = [at + 1, []];
      }
    }
  }

  /** The sibling that held a line which is known to be in this branch now. */
  #holderOf(branch: Branch, parent: Branch): Branch | undefined {
    for (const line of branch.lines) {
      let old = this.pairs.get(this.after.leaves.get(line) as Branch)?.old;
      while (old && old.parent !== parent) old = old.parent;
      if (old && !old.line && !this.#taken.has(old)) return old;
    }
    return undefined;
  }

  #matchChildren(parent: Branch, heir: Branch, isSure: boolean): void {
    const [olds, news] = [parent.children, heir.children];
    const count = (among: Branch[], fits: (other: Branch) => boolean) => among.filter(fits).length;
    const isAlone = ({ kind }: Branch) =>
      [olds, news].every((among) => count(among, (other) => other.kind === kind) === 1);
    const hasKeptOrder = () =>
      news
        .map((branch) => olds.indexOf(this.pairs.get(branch)?.old as Branch))
        .filter((at) => at >= 0)
        .every((at, i, all) => at > (all[i - 1] ?? -1));
    const asTwins = (old: Branch, { label }: Branch) => {
      const isLike = (other: Branch) => other.label === label;
      return old.label === label ? isSure && count(olds, isLike) === count(news, isLike) && hasKeptOrder() : undefined;
    };
    const asChanged = (old: Branch, branch: Branch) => {
      if (old.line && branch.line) return mayContinue(old.line, branch.line) ? isSure && isAlone(branch) : undefined;
      if (isAlone(branch)) return isSure;
      const isOneLine = old.lines.length === 1 && branch.lines.length === 1;
      return isOneLine || withoutNumbers(old.label) === withoutNumbers(branch.label) ? false : undefined;
    };
    const tagged =
      (keyOf: KeyOf): KeyOf =>
      (branch) =>
        `${branch.kind} ${keyOf(branch)}`;

    this.#pairInOrder(
      olds,
      news,
      ({ place, words }) => `${place} ${words}`,
      () => isSure,
    );
    this.#pairUnique(
      olds,
      news,
      tagged(({ words }) => words),
      isSure,
    );
    this.#pairUnique(olds, news, ({ key }) => key || undefined, isSure);
    this.#pairInOrder(
      olds,
      news,
      ({ place, label }) => `${place} ${label}`,
      () => isSure,
    );
    this.#pairUnique(
      olds,
      news,
      tagged(({ label }) => label),
      isSure,
    );
    this.#pairInGaps(olds, news, asTwins);
    for (const branch of news) {
      const holder = branch.line || this.pairs.has(branch) ? undefined : this.#holderOf(branch, parent);
      if (holder) this.#pair(holder, branch, isSure && isAlone(branch));
    }
    this.#pairInOrder(
      olds,
      news,
      tagged(({ words }) => words),
      () => false,
    );
    this.#pairInOrder(olds, news, ({ place }) => place, asChanged);
    this.#pairInGaps(olds, news, asChanged);
    this.#pairUnique(olds, news, ({ kind }) => (kind === 'line' ? undefined : kind), isSure);
  }

  matchFrame(root: Branch, heir: Branch): void {
    const leavesOf = ({ leaves }: Tree, { lines }: Branch) => lines.flatMap((line) => leaves.get(line) ?? []);
    const [olds, news] = [leavesOf(this.before, root), leavesOf(this.after, heir)];
    const inPlace: KeyOf = ({ place, label }) => `${place} ${label}`;
    this.#pairUnique(olds, news, inPlace, true);
    // A line that is the only one to read so is the same line wherever it has gone.
    this.#pairUnique(olds, news, ({ line, words }) => (line?.skipped ? undefined : words), true);
    const isPaired = (line: PlacedLine) => this.pairs.has(this.after.leaves.get(line) as Branch);
    const parents = [{ old: root, branch: heir, isSure: true }];
    for (const { old, branch, isSure } of parents) {
      this.#matchChildren(old, branch, isSure);
      for (const child of branch.children) {
        const pair = child.line ? undefined : this.pairs.get(child);
        if (pair && !child.lines.every(isPaired)) parents.push({ ...pair, branch: child });
      }
    }
  }
}

/** Most steps leave every line in its place, and reword at most one that is no item of a list. That needs no trees. */
function matchInPlace(before: PlacedLine[], after: PlacedLine[]): Map<PlacedLine, Continuation> | undefined {
  if (before.length !== after.length) return undefined;
  const continuations = new Map<PlacedLine, Continuation>();
  let reworded = 0;
  for (const [at, line] of after.entries()) {
    const old = before[at] as PlacedLine;
    const isSure = labelOf(old) === labelOf(line);
    if (old.node !== line.node || old.doc !== line.doc || old.skipped !== line.skipped) return undefined;
    if (!isSure && (++reworded > 1 || line.run !== undefined || line.isRow || !mayContinue(old, line)))
      return undefined;
    continuations.set(line, { old, isSure });
  }
  return continuations;
}

/** For each new line, the old one that it continues. A frame's lines continue those of another document only if `isReloaded`. */
export function match(before: PlacedLine[], after: PlacedLine[], isReloaded = false): Map<PlacedLine, Continuation> {
  const inPlace = matchInPlace(before, after);
  if (inPlace) return inPlace;
  const dictionary = new Map<string, number>();
  const [was, now] = [treeOf(before, dictionary), treeOf(after, dictionary)];
  const matcher = new Matcher(was, now);
  for (const [frame, heir] of now.roots) {
    const root = was.roots.get(frame);
    if (root && (isReloaded || root.place === heir.place)) matcher.matchFrame(root, heir);
  }
  return new Map(
    [...matcher.pairs].flatMap(([{ line }, { old, isSure }]) =>
      line && old.line ? [[line, { old: old.line, isSure }]] : [],
    ),
  );
}
