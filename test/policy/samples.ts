import { readFileSync } from 'node:fs';
import { describeHold } from '../../perception/format/card.ts';
import { kindsOf } from '../../policy/controls/kinds.ts';
import { kindsHeld } from '../../policy/decide.ts';

const linesOf = (file) => readFileSync(new URL(file, import.meta.url), 'utf8').split(/\r?\n/);

export const labelled = (half) =>
  linesOf(`labelled/${half}.jsonl`)
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function gestureOf(html) {
  const [, verb, value] = /data-(press|select)="([^"]*)"/.exec(html) ?? [];
  if (verb === 'select') return { verb, options: [value] };
  const modifiers = value?.split('+');
  return verb ? { verb, key: modifiers.pop(), modifiers } : undefined;
}

function markupsOf(line) {
  if (line.startsWith('<')) return [line];
  const asked = (text) =>
    `<div role="dialog"><p>${text}</p><button>Cancel</button><button data-target>OK</button></div>`;
  if (line.startsWith('? ')) return line.slice(2).split(' | ').map(asked);
  return line.split(' | ').map((label) => `<button data-target>${label}</button>`);
}

/**
 * Reads a file of controls. `# KIND` starts a section. A line is markup whose control carries `data-target`,
 * `data-press="KEY"` or `data-select="LABEL"`, or else the labels of bare buttons, parted by `|`.
 * After `? ` come the texts of dialogs, each with an OK.
 */
export function controls(name) {
  let kind;
  return linesOf(`controls/${name}`).flatMap((line) => {
    if (line.startsWith('# ')) kind = line.slice(2);
    if (line.startsWith('# ') || !line) return [];
    return markupsOf(line).map((html) => ({ kind, html, gesture: gestureOf(html) }));
  });
}

/** Draws each sample in Chrome, and returns it with its facts and the kinds that the gate finds. */
export async function judge(page, samples) {
  const all = await page.evaluate(
    (list) =>
      list.map(({ html, gesture = { verb: 'click' } }) => {
        document.body.setHTMLUnsafe(html);
        const target = document.querySelector('[data-target],[data-press],[data-select]');
        return { ...gesture, origin: location.origin, control: gateProbe.factsOf(target, gesture) };
      }),
    samples,
  );
  return samples.map((sample, index) => ({ ...sample, facts: all[index], kinds: kindsOf(all[index]) }));
}

/** The card of a step that is held as this kind. */
export const cardOf = (kind, facts, rule = 'a rule') =>
  describeHold({
    kind,
    kinds: [...new Set([kind, ...kindsHeld(facts, { allow: [], origins: {} })])],
    rule,
    words: '',
    origin: facts.origin,
    facts,
  });
