import type { Entry } from '../../core/page-api.ts';
import { type Sender, sendInput } from '../operation.ts';
import { type Chord, isModifier, type Key, keyFor, keyNamed, MODIFIER_BITS, type Modifier } from './keys.ts';

/** Longer text goes in as one insertion and a last key, since a key costs a millisecond or two. */
const MOST_KEYS = 200;

/** On macOS the menu bar, not the page, turns these chords into edits, so CDP must name the edit. */
const EDITS: Record<string, string> = {
  'Meta+a': 'selectAll',
  'Meta+c': 'copy',
  'Meta+x': 'cut',
  'Meta+v': 'paste',
  'Meta+z': 'undo',
  'Meta+Shift+Z': 'redo',
  'Meta+Backspace': 'deleteToBeginningOfLine',
  'Meta+ArrowLeft': 'moveToBeginningOfLine',
  'Meta+ArrowRight': 'moveToEndOfLine',
  'Meta+ArrowUp': 'moveToBeginningOfDocument',
  'Meta+ArrowDown': 'moveToEndOfDocument',
  'Meta+Shift+ArrowLeft': 'moveToBeginningOfLineAndModifySelection',
  'Meta+Shift+ArrowRight': 'moveToEndOfLineAndModifySelection',
  'Meta+Shift+ArrowUp': 'moveToBeginningOfDocumentAndModifySelection',
  'Meta+Shift+ArrowDown': 'moveToEndOfDocumentAndModifySelection',
  'Alt+Backspace': 'deleteWordBackward',
};

/** Models write Control for these whatever the platform. */
const PORTABLE = new Set(['a', 'c', 'x', 'v', 'z', 'Z']);

export function forPlatform(chord: Chord, mac: boolean): Chord {
  const [from, to]: [Modifier, Modifier] = mac ? ['Control', 'Meta'] : ['Meta', 'Control'];
  if (!PORTABLE.has(chord.key.key) || chord.modifiers.includes(to)) return chord;
  return { ...chord, modifiers: chord.modifiers.map((modifier) => (modifier === from ? to : modifier)) };
}

/** Control with a click means Meta on macOS, where it would open the context menu, and Meta means Control elsewhere. */
export function clickModifiers(named: string[], mac: boolean): Modifier[] {
  const own = mac ? 'Meta' : 'Control';
  return [...new Set(named.filter(isModifier).map((name) => (name === 'Control' || name === 'Meta' ? own : name)))];
}

const bitsOf = (held: Modifier[]) => held.reduce((bits, modifier) => bits | MODIFIER_BITS[modifier], 0);

function sendKey(sender: Sender, type: 'keyDown' | 'rawKeyDown' | 'keyUp', pressed: Key, bits: number, more = {}) {
  return sendInput(sender, 'Input.dispatchKeyEvent', {
    type,
    key: pressed.key,
    code: pressed.code,
    windowsVirtualKeyCode: pressed.keyCode,
    modifiers: bits,
    ...more,
  });
}

/** Sends input with keys held, all at once and releases included, so that no interruption leaves a key down. */
export function holding(
  sender: Sender,
  modifiers: Modifier[],
  send: (bits: number) => Promise<unknown>,
): Promise<unknown> {
  const held = modifiers.flatMap((modifier) => keyNamed(modifier) ?? []);
  return Promise.all([
    ...held.map((key, i) => sendKey(sender, 'rawKeyDown', key, bitsOf(modifiers.slice(0, i + 1)))),
    send(bitsOf(modifiers)),
    ...held.map((key, i) => sendKey(sender, 'keyUp', key, bitsOf(modifiers.slice(i + 1)))),
  ]);
}

export function pressChord(sender: Sender, { key, modifiers }: Chord): Promise<unknown> {
  const text = modifiers.some((modifier) => modifier !== 'Shift') ? undefined : key.text;
  const edit = EDITS[[...[...modifiers].sort(), key.key].join('+')];
  return holding(sender, modifiers, (held) => {
    const bits = held | (key.shifted ? MODIFIER_BITS.Shift : 0);
    return Promise.all([
      sendKey(sender, text ? 'keyDown' : 'rawKeyDown', key, bits, { text, commands: edit ? [edit] : undefined }),
      sendKey(sender, 'keyUp', key, bits),
    ]);
  });
}

export function pressKey(sender: Sender, name: string, modifiers: Modifier[] = []): Promise<unknown> {
  const key = keyNamed(name);
  return key ? pressChord(sender, { key, modifiers }) : Promise.resolve();
}

const graphemes = new Intl.Segmenter();

/** A single-line field holds no line break, and Enter there would submit. */
export function forEntry(text: string, entry: Entry | undefined): string {
  const lines = text.replace(/\r\n?/g, '\n');
  return entry === 'line' ? lines.split('\n').filter(Boolean).join(' ') : lines;
}

/** Many pages take a field's text only as a key comes up, so one with no meaning follows text that had no keys. */
export async function endInsertion(sender: Sender): Promise<void> {
  if (!sender.operation.signal.aborted)
    await sendInput(sender, 'Input.dispatchKeyEvent', { type: 'keyUp', key: 'Unidentified' });
}

/** Types at the caret: with key events where a key exists, and by insertion elsewhere. */
export async function typeText(sender: Sender, text: string): Promise<void> {
  const tail = [...graphemes.segment(text.slice(-MOST_KEYS))].map(({ segment }) => segment);
  const last = tail.at(-1) ?? '';
  const pieces = text.length <= MOST_KEYS ? tail : keyFor(last) ? [text.slice(0, -1), last] : [text];
  for (const piece of pieces) {
    const key = keyFor(piece);
    await (key ? pressChord(sender, { key, modifiers: [] }) : sendInput(sender, 'Input.insertText', { text: piece }));
  }
  if (last !== '' && !keyFor(last)) await endInsertion(sender);
}
