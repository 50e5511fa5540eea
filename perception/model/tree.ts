import type { Group, PlacedLine } from '../snapshot/placed-line.ts';
import { labelOf, placeOf, wordsOf } from './content.ts';

/** A node of the model's tree: a group with its children, or a line. */
export interface Branch {
  place: string;
  kind: number | 'line';
  key: number;
  line?: PlacedLine;
  parent?: Branch;
  children: Branch[];
  /** The lines at or under it. */
  lines: PlacedLine[];
  /** Equal for branches that read the same, in all trees that share a dictionary. */
  words: number;
  /** That of its first line. */
  label: string;
}

export interface Tree {
  /** One for each frame, by its id. */
  roots: Map<string, Branch>;
  leaves: Map<PlacedLine, Branch>;
}

/** The counts before and after the items in view have no words, and are known by their sides. */
const sideOf = (line: PlacedLine, previous: PlacedLine | undefined) =>
  line.skipped ? `\u0003${previous?.run === line.run ? 'after' : 'before'}` : undefined;

export function treeOf(lines: PlacedLine[], dictionary: Map<string, number>): Tree {
  const numberFor = (text: string) => dictionary.get(text) ?? dictionary.set(text, dictionary.size).size - 1;
  const tree: Tree = { roots: new Map(), leaves: new Map() };
  const branches = new Map<Group, Branch>();
  const made: Branch[] = [];
  const sprout = (parent: Branch | undefined, place: string, kind: Branch['kind'], key: number, label: string) => {
    const branch: Branch = { place, kind, key, parent, label, children: [], lines: [], words: 0 };
    parent?.children.push(branch);
    made.push(branch);
    return branch;
  };
  for (const [at, line] of lines.entries()) {
    const side = sideOf(line, lines[at - 1]);
    const label = side ?? labelOf(line);
    const unknown: Group[] = [];
    let group = line.group;
    for (; group && !branches.has(group); group = group.parent) unknown.push(group);
    const root = tree.roots.get(line.owner.id) ?? sprout(undefined, line.doc, 0, 0, '');
    tree.roots.set(line.owner.id, root);
    let parent = (group && branches.get(group)) ?? root;
    for (const each of unknown.reverse()) {
      parent = sprout(parent, placeOf({ doc: line.doc, node: each.node }), each.kind, each.key, label);
      branches.set(each, parent);
    }
    const leaf = Object.assign(sprout(parent, placeOf(line), 'line', 0, label), { line });
    leaf.words = numberFor(side ?? wordsOf(line));
    tree.leaves.set(line, leaf);
    for (let above: Branch | undefined = leaf; above; above = above.parent) above.lines.push(line);
  }
  for (const branch of made.reverse()) {
    const [only, second] = branch.children;
    if (only) branch.words = second ? numberFor(branch.children.map(({ words }) => words).join('\u0004')) : only.words;
  }
  return tree;
}
