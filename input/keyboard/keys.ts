import { type Failure, failure } from '../../core/failure.ts';

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  /** What it types. */
  text?: string;
  shifted?: boolean;
}

export const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 } as const;
export type Modifier = keyof typeof MODIFIER_BITS;

export interface Chord {
  key: Key;
  modifiers: Modifier[];
}

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 112 + i])),
};

const ALIASES: Record<string, string> = {
  ctrl: 'Control',
  controlormeta: 'Control',
  pgup: 'PageUp',
  pgdn: 'PageDown',
  cmd: 'Meta',
  command: 'Meta',
  win: 'Meta',
  super: 'Meta',
  option: 'Alt',
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  space: ' ',
  spacebar: ' ',
  plus: '+',
};

/** A US keyboard's other keys: code, key code, then what each types without and with Shift. */
const SIGN_KEYS: [string, number, string][] = [
  ['Space', 32, ' '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, '\'"'],
  ...[...')!@#$%^&*('].map((sign, digit): [string, number, string] => [`Digit${digit}`, 48 + digit, `${digit}${sign}`]),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter): [string, number, string] => [
    `Key${letter}`,
    letter.charCodeAt(0),
    letter.toLowerCase() + letter,
  ]),
];

const TYPING_KEYS = new Map(
  SIGN_KEYS.flatMap(([code, keyCode, typed]) =>
    [...typed].map((text, i): [string, Key] => [text, { key: text, code, keyCode, text, shifted: i > 0 }]),
  ),
);

/** The key that types a character, where a US keyboard has one. */
export function keyFor(character: string): Key | undefined {
  return TYPING_KEYS.get(character);
}

export function isModifier(name: string): name is Modifier {
  return Object.hasOwn(MODIFIER_BITS, name);
}

export function keyNamed(given: string): Key | undefined {
  const lower = given.toLowerCase();
  const byCode = SIGN_KEYS.find(([code]) => code.toLowerCase() === lower)?.[2][0];
  const name =
    (Object.hasOwn(ALIASES, lower) ? ALIASES[lower] : undefined) ??
    Object.keys(KEY_CODES).find((key) => key.toLowerCase() === lower) ??
    byCode ??
    given;
  if (Object.hasOwn(KEY_CODES, name)) {
    return {
      key: name,
      code: isModifier(name) ? `${name}Left` : name,
      keyCode: KEY_CODES[name] ?? 0,
      text: name === 'Enter' ? '\r' : undefined,
    };
  }
  return keyFor(name) ?? (/^[^\p{C}\p{Z}]$/u.test(name) ? { key: name, code: '', keyCode: 0, text: name } : undefined);
}

/** Reads `Enter`, `Control+a` or `Shift++`. Case matters only for a lone letter. */
export function parseChord(text: string): Chord | Failure {
  const names = text === ' ' ? [text] : (text === '\n' ? 'Enter' : text).trim().split(/\s*\+(?!$)\s*/);
  const keys = names.map(keyNamed);
  const last = keys.pop();
  const modifiers = [...new Set(keys.flatMap((key) => (key && isModifier(key.key) ? key.key : [])))];
  if (!last || keys.some((key) => !key || !isModifier(key.key))) {
    return failure(
      'bad-arguments',
      'press takes one key or chord, such as Enter, ArrowDown, a or Control+a. To enter words, use type.',
    );
  }
  const shifts = modifiers.includes('Shift');
  const typed = SIGN_KEYS.find(([code]) => code === last.code)?.[2];
  // Control+A means the A key, not Shift as well.
  const meant = shifts
    ? typed?.at(-1)
    : modifiers.length > 0 && /^[A-Z]$/.test(last.key)
      ? last.key.toLowerCase()
      : undefined;
  return { key: (meant && keyFor(meant)) || last, modifiers };
}

/** Reads the `text` of a click: `Control`, `Shift+Alt`, or nothing. */
export function parseModifiers(text: string | undefined): Modifier[] | Failure {
  const names = text?.trim() ? text.split('+').map((name) => keyNamed(name.trim())?.key ?? '') : [];
  return names.every(isModifier)
    ? [...new Set(names)]
    : failure('bad-arguments', "A click's text names the keys to hold: Control, Shift, Alt or Meta, joined by +.");
}
