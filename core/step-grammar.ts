/** Steps in words, as the shell and flows write them. */

import { DIRECTIONS, HISTORY_WORDS, isClick, READINGS, type Step, VERBS, type Verb } from './steps.ts';
import { unitEscape } from './text.ts';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const MODIFIER = '(?:[Cc]ontrol|[Cc]trl|[Ss]hift|[Aa]lt|[Mm]eta|[Cc]md)';
/** A selector ends at a space, unless that is within quotes or brackets, or follows a comma. */
const SELECTOR = String.raw`css=(?:${QUOTED}|'[^']*'|\[[^\]]*\]|\([^)]*\)|,\s*(?=\S)|[^\s"'[(,])+`;
/** Text that starts like this may as well be the rest of a selector with spaces, and then the text proper. */
const MORE_SELECTOR = /^\s+([.#[][a-zA-Z_]\S*|[>+~]|(input|textarea|select|div|span|t[dr]|li|ul)([.#[:]\S*)?)\s+\S/;
/** A name in single quotes may hold an apostrophe. */
const NAME = String.raw`(?:${QUOTED}|'(?:[^'\\]|\\.|'(?=\w))*')`;
const TARGET = String.raw`e\d+|\[e\d+\]|${SELECTOR}|[a-z]+ +in +${NAME}|(?:[a-z]+ +)?${NAME}(?: +in +${NAME})?`;

/** What each capital word of a form stands for. A group is named after the step's field that it fills. */
const SLOTS: Record<string, string> = {
  TARGET: `(?<target>${TARGET})`,
  /** Where nothing follows, a selector needs no quotes for its spaces. */
  LONE_TARGET: `(?<target>${TARGET}|css=.+)`,
  OTHER: `(?<to>${TARGET}|css=.+)`,
  POINT: String.raw`(?<x>${NUMBER})(?:\s*,\s*|\s+)(?<y>${NUMBER})`,
  PIXEL: String.raw`(?<to>${NUMBER}\s*,\s*${NUMBER})`,
  TEXT: String.raw`(?<text>\S.*)`,
  SELECTOR: '(?<target>css=.+?)',
  WORDS: String.raw`(?<text>(?!in +["'])\S.*)`,
  QUOTE: `(?<text>${QUOTED})`,
  /** A target that cannot pass for text. */
  ELEMENT: String.raw`(?<target>e\d+|\[e\d+\])`,
  WORD: String.raw`(?<text>${QUOTED}|[^\s"]+)`,
  NEW: String.raw`(?<to>\S.*)`,
  LIST: String.raw`(?<values>${QUOTED}(?:\s+${QUOTED})+)`,
  KEYS: String.raw`(?<text>${MODIFIER}(?:\+${MODIFIER})*)`,
  DIRECTION: `(?<text>${DIRECTIONS.join('|')})`,
  /** Only `el` tells a name from the string that a script starts with. */
  ON_EL: String.raw`(?<text>(?=.*\bel\b)[^\s.+].*)`,
  PLACE: String.raw`(?<target>e\d+|${SELECTOR})`,
  READING: `(?<target>${READINGS.join('|')})`,
  SETTING: '(?<target>[a-z]+)',
  REQUEST: String.raw`(?<target>${QUOTED}|(?:[A-Z]+ +)?[^\s"]+)`,
  OUTCOME: String.raw`(?<text>\d{3}|abort)`,
  TOOL: String.raw`(?<target>e\d+|\[e\d+\]|(?:tool +)?${NAME}|[\w.-]+)`,
  LIST_AT: `(?<target>${TARGET}|css=.+?)`,
  FILE: String.raw`(?<text>${QUOTED}|[^\s"]+\.(?:csv|json|CSV|JSON))`,
  COLUMNS: String.raw`(?<values>${QUOTED}(?:\s+${QUOTED})*)`,
};

interface Syntax {
  /** Tried in order. */
  forms: string[];
  example: string;
  more?: string;
}

const POINTER: Syntax = { forms: ['POINT', 'TARGET POINT', 'LONE_TARGET'], example: 'button "Save"' };
const CLICK: Syntax = { ...POINTER, forms: ['POINT KEYS', 'TARGET POINT KEYS', 'TARGET KEYS', ...POINTER.forms] };
/** Words that may be left out could be more of a selector, so after one they stand in quotes. */
const ON_SELECTOR = ['SELECTOR QUOTE', 'SELECTOR'];
const TOGGLE: Syntax = { forms: ['LONE_TARGET'], example: 'e4' };

const SYNTAX: Record<Verb, Syntax> = {
  goto: { forms: ['TEXT'], example: 'example.com' },
  click: CLICK,
  dblclick: CLICK,
  rightclick: CLICK,
  hover: POINTER,
  type: {
    forms: ['TARGET TEXT', 'QUOTE'],
    example: 'e5 some text',
    more: ' Keys for the focus stand in double quotes.',
  },
  replace: { forms: ['TARGET WORD NEW'], example: 'e5 "old text" "new text"' },
  press: { forms: ['TARGET WORD', 'WORD'], example: 'e5 Enter' },
  select: { forms: ['TARGET LIST', 'TARGET TEXT'], example: 'e6 North' },
  check: TOGGLE,
  uncheck: TOGGLE,
  scroll: { forms: ['DIRECTION', 'TARGET DIRECTION', 'LONE_TARGET'], example: 'e7 down' },
  drag: {
    forms: ['TARGET by POINT', 'TARGET POINT', 'TARGET to PIXEL', 'TARGET to OTHER', 'TARGET OTHER'],
    example: 'e3 to e8',
  },
  upload: { forms: ['TARGET LIST', 'TARGET TEXT'], example: 'e9 report.pdf' },
  wait: { forms: ['gone NEW', ...ON_SELECTOR, 'TARGET WORDS', 'ELEMENT', 'TEXT'], example: 'Saved' },
  accept: { forms: ['', 'TEXT'], example: 'some text' },
  dismiss: { forms: [''], example: '' },
  find: { forms: ['TEXT'], example: 'some words' },
  read: {
    forms: [
      '',
      '--what READING',
      '--what READING --query TEXT',
      '--query TEXT --what READING',
      '--query TEXT',
      ...ON_SELECTOR,
      'TARGET',
      'TARGET WORDS',
      'TEXT',
    ],
    example: 'css=table "some words"',
  },
  eval: { forms: ['PLACE TEXT', 'TARGET ON_EL', 'TEXT'], example: 'e4 el.scrollWidth' },
  set: { forms: ['SETTING', 'SETTING TEXT'], example: 'viewport 390x844' },
  mock: { forms: ['', 'REQUEST OUTCOME', 'REQUEST OUTCOME NEW'], example: 'GET /api/rows* 500 {"error": "down"}' },
  collect: {
    forms: ['FILE', 'LIST_AT FILE'].flatMap((start) =>
      ['', ' next OTHER', ' columns COLUMNS', ' columns COLUMNS next OTHER', ' next OTHER columns COLUMNS']
        .map((rest) => start + rest)
        .reverse(),
    ),
    example: 'css=table rows.csv columns "Name" "Date" next link "Next"',
  },
  call: { forms: ['TOOL', 'TOOL TEXT'], example: 'e4 {"name": "Ada"}' },
};

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Text that is wholly in double quotes loses them and has its escapes read. Any other text is literal. */
function unquote(text: string): string {
  if (!new RegExp(`^${QUOTED}$`, 's').test(text)) return text;
  return text.slice(1, -1).replace(/\\(.)/g, (whole, letter) => ESCAPES[letter] ?? whole);
}

/** A name keeps its quotes and escapes, which the engine reads as the outline prints them. */
function tidyTarget(target: string): string {
  if (target.startsWith('css=')) return `css=${unquote(target.slice('css='.length))}`;
  return target.replace(/^\[(e\d+)\]$/, '$1');
}

function match(form: string, text: string) {
  const parts = form.split(' ').map((word) => SLOTS[word] ?? word);
  return new RegExp(`^${parts.join(String.raw`\s+`)}$`, 's').exec(text);
}

/** One step, such as `type e5 hello`. The error never quotes the step, which may hold a password. */
export function parseStep(line: string, place: 'shell' | 'flow' = 'shell'): Step {
  const isShell = place === 'shell';
  const [, word, rest = ''] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  if (!rest && HISTORY_WORDS.has(word ?? '')) return { do: 'goto', text: word };
  const verb = VERBS.find((each) => each === word);
  if (!verb)
    throw new Error(
      `starts with no verb. Use ${VERBS.join(', ')}${isShell ? ', and put each step in single quotes' : ''}.`,
    );
  const { forms, example, more = '' } = SYNTAX[verb];
  const found = forms.map((form) => match(form, rest)).find(Boolean);
  if (!found) {
    const targets =
      example && ` A target is ${isShell ? 'e4, ' : ''}button "Save", "Save", button in "ROW" or css=SELECTOR.`;
    const model = `${verb} ${isShell ? example : example.replace(/\be\d/g, 'TARGET')}`.trim();
    throw new Error(`is not written like '${model}'${isShell ? ', in single quotes' : ''}.${targets}${more}`);
  }
  const { target, text, values, to, x, y } = found.groups ?? {};
  if (target && verb !== 'eval' && /^css=(?!")/.test(target) && MORE_SELECTOR.test(rest.slice(target.length)))
    throw new Error(
      'does not show where its selector ends. Put the selector, as in css="form input", or the text in double quotes.',
    );
  return {
    do: verb,
    ...(target && { target: verb === 'mock' ? unquote(target) : tidyTarget(target) }),
    ...(text && { text: unquote(text) }),
    ...(values && { values: values.match(new RegExp(QUOTED, 'gs'))?.map(unquote) }),
    ...(to && { to: verb === 'drag' || verb === 'collect' ? tidyTarget(to) : unquote(to) }),
    ...(x && y && { x: Number(x), y: Number(y) }),
  };
}

const quote = (text: string) =>
  `"${text.replace(/["\\\n\r\t]/g, (sign) => `\\${Object.keys(ESCAPES).find((letter) => ESCAPES[letter] === sign)}`)}"`;

/** What would break a line, or be obeyed by a terminal. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Cs}\u2028\u2029]/gu;

/** A step's words after its verb. With `isPlain`, as few as may be of its parts are in quotes. */
function wordsOf({ do: verb, target, text, values, to, x, y }: Step, isPlain: boolean): (string | false | undefined)[] {
  const aimed = (at?: string) => (!isPlain && at?.startsWith('css=') ? `css=${quote(at.slice('css='.length))}` : at);
  const bare = (words?: string) => (words === undefined || (isPlain && words) ? words : quote(words));
  const quoted = (words?: string) => (words === undefined ? words : quote(words));
  const point = x !== undefined && `${x},${y}`;
  const list = values?.map(quote).join(' ');
  switch (verb) {
    case 'type':
    case 'replace':
    case 'select':
    case 'upload':
    case 'accept':
      return [aimed(target), quoted(text), quoted(to), list];
    case 'wait': {
      const awaited = (words?: string) => (isPlain && words?.endsWith('"') ? words : quoted(words));
      return [aimed(target), awaited(text), to && `gone ${awaited(to)}`];
    }
    case 'drag':
      return [aimed(target), to && `to ${aimed(to)}`, point && `by ${point}`];
    case 'collect':
      return [aimed(target), bare(text), list && `columns ${list}`, to && `next ${aimed(to)}`];
    case 'mock':
      return [bare(target), text, bare(to)];
    default:
      return [aimed(target), point, isClick(verb) || verb === 'scroll' ? text : bare(text)];
  }
}

const fieldsOf = ({ do: verb, target, text, values, to, x, y }: Step) =>
  JSON.stringify({ do: verb, target, text, values, to, x, y });

/** One line that reads back as this step: in words where they can say it, and `isFit` agrees, and else in JSON. */
export function printStep(step: Step, isFit: (line: string) => boolean): string {
  const readsBack = (line: string) => {
    try {
      return line.search(UNPRINTABLE) < 0 && isFit(line) && fieldsOf(parseStep(line)) === fieldsOf(step);
    } catch {
      return false;
    }
  };
  const lines = [true, false].map((isPlain) => [step.do, ...wordsOf(step, isPlain)].filter(Boolean).join(' '));
  return lines.find(readsBack) ?? fieldsOf(step).replace(UNPRINTABLE, unitEscape);
}
