import { folded, squeeze } from '../../core/text.ts';

const wordsOf = (text: string) =>
  folded(text)
    .replace(/[^\p{L}\p{N}+#.-]+/gu, ' ')
    .trim();

/** What sets a remark apart from the name before it: "Large (+$2)", "Paris, France", "DE - Germany". */
const BREAK = /[,:|·•()[\]\n]|\s[-–—/]\s/;

/**
 * The one item that a label names: exactly, else without case and accents, else as the only one that has it as a
 * whole part or begins with it. "Virginia" is never "West Virginia". An item's first name is the one that it shows.
 */
export function bestMatch<Item>(items: Item[], label: string, namesOf: (item: Item) => string[]): Item | undefined {
  const named = items.map((item) => ({ item, names: namesOf(item) }));
  const [tidy, loose, words] = [squeeze(label), folded(label), wordsOf(label)];
  const exact =
    named.find(({ names: [name] }) => name === tidy) ?? named.find(({ names: [name = ''] }) => folded(name) === loose);
  if (exact || !words) return exact?.item;
  const tests = [
    (names: string[]) => names.some((name) => folded(name) === loose),
    ([name = '']: string[]) => wordsOf(name) === words,
    ([name = '']: string[]) => name.split(BREAK).some((part) => wordsOf(part) === words),
    ([name = '']: string[]) => `${wordsOf(name)} `.startsWith(`${words} `),
  ];
  const found = tests.map((test) => named.filter(({ names }) => test(names))).find((some) => some.length > 0);
  return found?.length === 1 ? found[0]?.item : undefined;
}
