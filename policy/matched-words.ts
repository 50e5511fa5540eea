import type { GateFacts } from '../core/gate.ts';
import { cut } from '../core/text.ts';

/** The facts that hold the page's words. The others describe the step or the markup's structure. */
const WORDED =
  /^(name|labels?|hints|address|asks|heading|row|nearby|beyond|area|value|offers|options|message|description)$/;
const WORD = /(?:[\p{L}\p{M}\p{N}\p{Sc}\p{So}]|(?<=\d)[.,](?=\d))+/gu;
const LONGEST = 80;

function replaceWords(facts: GateFacts, replace: (word: string, text: string) => string): GateFacts {
  const inText = (text: unknown) =>
    typeof text === 'string' ? text.replace(WORD, (word) => replace(word, text)) : text;
  const inFact = (fact: unknown) => (Array.isArray(fact) ? fact.map(inText) : inText(fact));
  return JSON.parse(JSON.stringify(facts, (key, fact: unknown) => (WORDED.test(key) ? inFact(fact) : fact)));
}

/** The words that a rule rests on: it still `holds` with all others blanked, so no rule has to report its matches. */
export function matchedWords(facts: GateFacts, holds: (facts: GateFacts) => boolean): string {
  const all = new Set<string>();
  const texts = new Set<string>();
  replaceWords(facts, (word, text) => texts.add(text) && all.add(word) && word);
  const suffice = (kept: Set<string>) => holds(replaceWords(facts, (word) => (kept.has(word) ? word : '_')));
  // By halves, and the later half first, since the control's own name comes early.
  function needed(words: string[], others: string[]): string[] {
    if (suffice(new Set(others))) return [];
    if (words.length <= 1) return words;
    const early = words.slice(0, words.length >> 1);
    const late = needed(words.slice(early.length), [...others, ...early]);
    return [...needed(early, [...others, ...late]), ...late];
  }
  const found = needed([...all], []);
  // Those that make a phrase of the page keep its order.
  const phrases = [...texts].filter((text) => text.length <= LONGEST).map((text) => [...new Set(text.match(WORD))]);
  const [phrase = []] = phrases.filter((each) => each.length > 1 && each.every((word) => found.includes(word)));
  const rest = found.filter((word) => !phrase.includes(word) || word === found.find((each) => phrase.includes(each)));
  return cut(rest.flatMap((word) => (phrase.includes(word) ? phrase : word)).join(' '), LONGEST);
}
