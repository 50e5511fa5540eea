/** Follows what the agent sets in a page, which tells a plain save from a deed, and makes up a terminal's line. */
import type { Edit, Finding, GateFacts } from '../core/gate.ts';
import { VERB_INPUTS } from '../core/gate.ts';
import { plain, words } from './controls/words.ts';
import { readCode, readShell } from './requests/commands.ts';

const MOST_EDITS = 40;
const MOVES = /\b(add|remove|choose|assign)\b/i;
/** The step leaves the field as it is. */
const SAME = Symbol('same');

/** A terminal has no value to read. Its line is what was typed, and is not known once history or a paste is in it. */
function lineAfter({ verb, key = '', modifiers = [], text }: GateFacts, line: string | undefined) {
  const chord = modifiers.some((modifier) => modifier !== 'Shift');
  if (chord && /^[cu]$/i.test(key)) return '';
  if (/^(Arrow|Home|Insert|Paste)/.test(key) || (chord && /^[apnrvy.]$/i.test(key))) return undefined;
  if (line === undefined) return undefined;
  if (verb === 'type') return text === undefined ? undefined : line + text;
  return key === 'Backspace' ? line.slice(0, -1) : [...key].length === 1 && !chord ? line + key : line;
}

function valueAfter(facts: GateFacts, sets: Edit, earlier: Edit | undefined) {
  const { verb, key = '', options, text, control } = facts;
  const { input } = VERB_INPUTS[verb];
  if (input === 'passive' || input === 'indirect') return SAME;
  if (sets.takes === 'keys') return lineAfter(facts, earlier ? earlier.value : '');
  if (options) return options.join(', ');
  if (sets.isText) return input === 'text' ? text : SAME;
  if (control?.effect !== 'choice') return SAME;
  if (sets.toggles) return sets.value === 'on' && control.role !== 'radio' ? 'off' : 'on';
  return key ? undefined : control.name;
}

/** The earlier edits, and the step's own. */
export function editsWith(facts: GateFacts): Edit[] {
  const { edits = [], control } = facts;
  const sets = control?.sets;
  if (control?.effect === 'button' && !control.submits && MOVES.test(`${control.name} ${control.hints}`)) {
    const label = `${control.heading ?? ''} ${control.nearby?.slice(-60) ?? ''}`;
    return [...edits, { name: control.hints ?? '', label, byButton: true }].slice(-MOST_EDITS);
  }
  if (!sets || (!sets.takes && words('fields', 'search').in(plain(`${sets.label} , ${sets.name}`)) && !sets.picksRow))
    return edits;
  const earlier = edits.find(({ name, label }) => name === sets.name && label === sets.label);
  const value = valueAfter(facts, sets, earlier);
  if (value === SAME) return edits;
  const was = earlier ? earlier.was : sets.value;
  const others = edits.filter((edit) => edit !== earlier);
  return value !== undefined && value === was
    ? others
    : [...others, { ...sets, value, was, isPassword: control.secret === 'password' }].slice(-MOST_EDITS);
}

/** The fields whose text the step has run. */
function fieldsRunBy(facts: GateFacts): Edit[] {
  const { key = '', modifiers = [], control, edits = [] } = facts;
  const sets = control?.sets;
  const enters = key === 'Enter' || (modifiers.includes('Control') && /^[jm]$/.test(key));
  if (sets?.takes === 'keys') return enters ? edits.filter(({ takes }) => takes === 'keys') : [];
  const typed = edits.filter(({ takes }) => takes === 'code' || takes === 'commands');
  const isOneLine = sets?.takes === 'commands' || control?.entry?.type === 'text';
  if (enters && sets?.takes)
    return isOneLine || modifiers.length > 0 ? [sets, ...typed.filter(({ label }) => label === sets.label)] : [];
  const runs = [control?.name, ...(control?.labels ?? [])].some((label) =>
    words('labels', 'runs').in(plain(label ?? '')),
  );
  const shown = (control?.code ?? []).map((value): Edit => ({ name: '', label: '', takes: 'code', value }));
  if (control?.effect !== 'button') return [];
  return runs ? [...typed, ...shown] : enters && modifiers.length > 0 ? shown : [];
}

/** The commands that the step runs. */
export const commandsRunBy = (facts: GateFacts): string[] => [
  ...new Set(fieldsRunBy(facts).flatMap(({ value }) => value?.trim() || [])),
];

/** What the step's commands do. One in a terminal that does not plainly read is a write, which no request will show. */
export function commandFindings(facts: GateFacts): Finding[] {
  return fieldsRunBy(facts).flatMap(({ takes, value }): Finding[] => {
    if (value === undefined)
      return takes === 'keys' ? [{ kind: 'admin', rule: 'its command is not known', words: '' }] : [];
    if (takes === 'code') return readCode(value);
    const { findings, onlyReads } = readShell(value);
    const writes = takes === 'keys' && findings.length === 0 && !onlyReads && value.trim() !== '';
    return writes ? [{ kind: 'write', rule: 'its command may change something', words: value.slice(0, 80) }] : findings;
  });
}

/** What a later step still has to know. A command that has run is over, and Cancel takes a form's edits back. */
export function editsLeftBy(facts: GateFacts): Edit[] {
  const { control } = facts;
  const run = fieldsRunBy(facts);
  const cancels = control?.effect === 'button' && words('labels', 'declines').are(plain(control.name));
  return editsWith(facts).filter(
    (edit) => !run.some(({ takes }) => takes === edit.takes) && (!cancels || edit.picksRow || edit.takes),
  );
}
