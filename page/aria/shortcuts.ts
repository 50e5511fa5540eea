/** Takes the keys that work a control out of its name: `Stir Ctrl+K`, `Delete Del`, `Edit [Alt+E]`. */

import { firstNodes, lineage } from '../dom/flat-tree.ts';

const MODIFIER = '(?:ctrl|control|alt|shift|cmd|command|meta|opt|option|win|super|strg|umschalt|maj)';
/** Keys whose names end no label by chance. */
const PLAIN_KEY = String.raw`(?:f\d\d?|del|delete|entf|ins|esc|escape|enter|backspace|[⌫⌦⏎↵↩⎋])`;
const KEY = String.raw`(?:${PLAIN_KEY}|return|space|tab|home|end|insert|page ?(?:up|down)|pg(?:up|dn)|(?:arrow ?)?(?:up|down|left|right)(?: ?arrow)?|\S)`;
const chordWith = (joint: string) => `(?:(?:${MODIFIER} ?${joint} ?|[⌘⌥⇧⌃] ?\\+? ?)+${KEY})`;
const CHORD = chordWith('[+-]');

const BRACKETED = new RegExp(String.raw` ?[(\[](?:${CHORD}(?:,? (?:${CHORD}|\S))?|esc|escape|del|enter)[)\]]`, 'gi');
const LAST_CHORDS = new RegExp(`(?:[,:]| [-–—])? ${CHORD}(?:,? ${CHORD})*$`, 'i');
/** Keys that are drawn as caps need no sign between them, and no space before them. */
const DRAWN_CHORD = new RegExp(`^${chordWith('[+-]?')}+\\S?$`, 'i');
const DRAWN_PLAIN_KEY = new RegExp(`^${PLAIN_KEY}$`, 'i');
const DRAWN_KEY = new RegExp(`^${KEY}\\S?$`, 'i');
const KEY_CAPS = 'kbd,[class*=shortcut i],[class*=keybind i],[class*=hotkey i],[class*=accel i],[class*=kbd i]';
/** The keys are a part of the sentence. */
const LEADS_ON = /\b(press|hit|type|use|using|with|or|on|to|is|key)$/i;
const LONGEST_KEYS = 24;

/** A box or a radio button may well choose between keys, and a link may be about them. */
const COMMANDS = new Set('button tab menuitem menuitemcheckbox menuitemradio option treeitem clickable'.split(' '));
const CHOICES = new Set(['checkbox', 'radio', 'switch']);

const compact = (text: string) => text.replace(/\s+/g, '');

/** The keys that a control draws after its words, in elements of their own. */
function drawnKeys(element: Element, inMenu: boolean): string | undefined {
  const texts = firstNodes(element, 40).filter((node): node is Text => node instanceof Text && /\S/.test(node.data));
  let [tail, keys]: [string, string?] = [''];
  for (let i = texts.length - 1; i > 0 && tail.length < LONGEST_KEYS; i--) {
    const [before, text] = [texts[i - 1], texts[i]] as [Text, Text];
    tail = compact(text.data) + tail;
    const isChord = DRAWN_CHORD.test(tail);
    if (!text.parentElement || !(isChord || DRAWN_KEY.test(tail))) continue;
    const path = [...lineage(text.parentElement)];
    const holders = path.slice(0, path.indexOf(element)).filter((holder) => !holder.contains(before));
    const isBoxed = () => holders.some((holder) => getComputedStyle(holder).display !== 'inline');
    const isCap = holders.some((holder) => holder.matches(KEY_CAPS));
    if (isCap || (isChord && holders.length > 0) || (inMenu && DRAWN_PLAIN_KEY.test(tail) && isBoxed())) keys = tail;
  }
  return keys;
}

function lessTail(name: string, tail: string | undefined): string {
  if (!tail || !compact(name).toLowerCase().endsWith(tail.toLowerCase())) return name;
  return name.replace(new RegExp(`(?: ?\\S){${tail.length}}$`), '');
}

function withoutBracketedKeys(name: string): string {
  return name.replace(BRACKETED, '').trim() || name;
}

/** For a name whose control is not at hand, as one that a caller gives. */
export const withoutChords = (name: string): string => withoutBracketedKeys(name).replace(LAST_CHORDS, '');

export function withoutShortcut(name: string, element: Element, role: string): string {
  if (CHOICES.has(role)) return name;
  let rest = withoutBracketedKeys(name);
  const accessKey = element.getAttribute('accesskey')?.toLowerCase();
  if (accessKey && rest.toLowerCase().endsWith(`[${accessKey}]`)) rest = rest.slice(0, -accessKey.length - 2).trim();
  if (COMMANDS.has(role)) {
    const inMenu = role.startsWith('menuitem');
    if (element.childElementCount > 0) rest = lessTail(rest, drawnKeys(element, inMenu));
    if (inMenu || role === 'button') rest = rest.replace(LAST_CHORDS, '');
  }
  return rest !== name && /\p{L}/u.test(rest) && !LEADS_ON.test(rest) ? rest : name;
}
