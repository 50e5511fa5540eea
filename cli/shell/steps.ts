import { pathToFileURL } from 'node:url';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { DIRECTIONS, READINGS, type Step, VERBS, type Verb } from '../../core/steps.ts';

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

const HISTORY = ['back', 'forward', 'reload'];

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

/** One step in words, such as `type e5 hello`. The error never quotes the step, which may hold a password. */
function parseStep(line: string): Step {
  const [, word, rest = ''] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  if (!rest && HISTORY.includes(word ?? '')) return { do: 'goto', text: word };
  const verb = VERBS.find((each) => each === word);
  if (!verb) throw new Error(`starts with no verb. Use ${VERBS.join(', ')}, and put each step in single quotes.`);
  const { forms, example, more = '' } = SYNTAX[verb];
  const found = forms.map((form) => match(form, rest)).find(Boolean);
  if (!found) {
    const targets = example && ' A target is e4, button "Save", "Save", button in "ROW" or css=SELECTOR.';
    throw new Error(`is not written like '${`${verb} ${example}`.trim()}', in single quotes.${targets}${more}`);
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

/** A step, a list of steps, or the tool's own `{"actions": […]}`. */
function parseJson(text: string): unknown[] {
  try {
    const value = JSON.parse(text);
    return [Object.keys(value).join() === 'actions' ? value.actions : value].flat();
  } catch {
    throw new Error('is not valid JSON. Check its quotes, commas and brackets.');
  }
}

/** An address, or a file as the shell's own folder sees it. */
export function withPath(address: string, resolve: (path: string) => string): string {
  const [, path, rest = ''] = /^(\.{1,2}[\\/][^?#]*)(.*)$/s.exec(address) ?? [];
  return path ? pathToFileURL(resolve(path)).href + rest : address;
}

function withPaths(step: unknown, resolve: (path: string) => string): unknown {
  if (typeof step !== 'object' || step === null || !('do' in step)) return step;
  if (step.do === 'goto' && 'text' in step && typeof step.text === 'string')
    return { ...step, text: withPath(step.text, resolve) };
  if (step.do !== 'upload') return step;
  const resolved = (path: unknown) => (typeof path === 'string' ? resolve(path) : path);
  return {
    ...step,
    ...('text' in step && { text: resolved(step.text) }),
    ...('values' in step && Array.isArray(step.values) && { values: step.values.map(resolved) }),
  };
}

/** The steps of `reins act`, each argument in words or in JSON, with the paths of uploads and local pages put through `resolve`. */
export function parseSteps(args: string[], resolve: (path: string) => string): unknown[] {
  const steps = args.flatMap((arg, index) => {
    try {
      return /^\s*[[{]/.test(arg) ? parseJson(arg) : parseStep(arg);
    } catch (error) {
      throw new ReinsError('bad-arguments', `Step ${index + 1} ${messageOf(error)} Nothing was run.`);
    }
  });
  return steps.map((step) => withPaths(step, resolve));
}
