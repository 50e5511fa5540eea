import { Option } from 'commander';
import { ReinsError } from '../core/failure.ts';
import { GATE_KINDS } from '../core/gate.ts';
import { LIMITS } from '../core/limits.ts';
import { type Settings, settingsSchema } from '../core/settings.ts';
import { readSettingsFile, resolvePath, withAbsolutePaths } from '../engine/live/settings-file.ts';
import { wholeNumber } from './whole-number.ts';

interface Flag {
  usage: string;
  help: string;
  setting: keyof Settings;
  /** The setting's value, from every word given for the flag. By default the last word, or true for a switch. */
  value?(words: string[]): unknown;
}

const list = (words: string[]) => words.flatMap((word) => word.split(/[\s,]+/)).filter(Boolean);

function viewport(words: string[]) {
  const [, width, height] = /^(\d+)x(\d+)$/i.exec(words.at(-1) ?? '') ?? [];
  if (!width) throw new ReinsError('bad-arguments', '--viewport takes a width and a height, such as 1280x720.');
  return { width: Number(width), height: Number(height) };
}

function header(line: string): [string, string] {
  const [, name, value = ''] = /^([\w-]+):\s*(.*)$/.exec(line) ?? [];
  if (!name) throw new ReinsError('bad-arguments', '--header takes a name and a value, such as "X-Api-Key: abc".');
  return [name, value];
}

/** The flags of every command that opens a browser. */
const FLAGS: Flag[] = [
  { usage: '--headless', help: 'show no window', setting: 'headless' },
  { usage: '--headed', help: 'show a window', setting: 'headless', value: () => false },
  { usage: '--chrome <path>', help: 'the browser to launch (or set CHROME_PATH)', setting: 'chrome' },
  { usage: '--profile <dir>', help: 'keep logins there; by default the profile is temporary', setting: 'profile' },
  {
    usage: '--state <file>',
    help: 'load cookies and local storage from there, and keep it up to date',
    setting: 'state',
  },
  { usage: '--insecure <hosts>', help: "accept these hosts' own certificates", setting: 'insecure', value: list },
  { usage: '--proxy <url>', help: 'reach sites through this HTTP or SOCKS proxy', setting: 'proxy' },
  {
    usage: '--chrome-arg <arg>',
    help: 'one more switch for Chrome, such as --lang=de; repeatable',
    setting: 'chromeArgs',
    value: (words) => words,
  },
  { usage: '--cdp <url>', help: 'use a running DevTools endpoint', setting: 'cdp' },
  { usage: '--attach', help: 'use your own Chrome, through its remote-debugging opt-in', setting: 'attach' },
  { usage: '--extension', help: 'use your own Chrome, through the extension', setting: 'extension' },
  { usage: '--grid <url>', help: 'take a browser from a Selenium Grid', setting: 'grid' },
  {
    usage: '--header <line>',
    help: '"Name: value" to send with --cdp or --grid; repeatable',
    setting: 'headers',
    value: (lines) => Object.fromEntries(lines.map(header)),
  },
  {
    usage: '--allow <kinds>',
    help: `lift the gate for all, or for some of ${GATE_KINDS.join(',')}; KIND@ORIGIN lifts it there alone`,
    setting: 'allow',
    value: (words) => (list(words).join() === 'all' ? 'all' : list(words)),
  },
  {
    usage: '--writes <mode>',
    help: 'hold risky writes (risky), hold every write (ask) or send none (deny)',
    setting: 'writes',
  },
  { usage: '--origins <list>', help: 'load tabs and frames only from these origins', setting: 'origins', value: list },
  {
    usage: '--read-only',
    help: 'only look at pages: click and type nothing, and send no write',
    setting: 'readOnly',
  },
  { usage: '--secrets <file>', help: 'secrets that the model may type by name', setting: 'secrets' },
  {
    usage: '--files <dir>',
    help: 'upload from here unasked, open local pages here, and write collected rows here',
    setting: 'files',
  },
  { usage: '--downloads <dir>', help: 'save downloads there', setting: 'downloads' },
  {
    usage: '--budget <tokens>',
    help: `the size of an outline (${LIMITS.outlineTokens})`,
    setting: 'budget',
    value: (words) => wholeNumber(words.at(-1) ?? '', { flag: '--budget', min: 100, max: LIMITS.replyTokens }),
  },
  { usage: '--viewport <WxH>', help: 'the page size (1280x720 when headless)', setting: 'viewport', value: viewport },
  { usage: '--no-cursor', help: 'draw no ghost cursor in a visible window', setting: 'cursor', value: () => false },
  { usage: '--no-forms', help: 'never ask the human through the MCP host', setting: 'forms', value: () => false },
  {
    usage: '--on-handoff <command>',
    help: 'give each handoff to this command, which may answer it',
    setting: 'onHandoff',
  },
  { usage: '--trace <dir>', help: 'write a trace of each task there', setting: 'trace' },
  {
    usage: '--trace-pictures',
    help: "keep each step's picture and the page's text in the trace",
    setting: 'tracePictures',
  },
  { usage: '--record <file>', help: 'write a journal for reins replay', setting: 'record' },
  { usage: '--inspect', help: 'show the live statecharts', setting: 'inspect' },
];

const BROWSER_SOURCES = ['cdp', 'attach', 'extension', 'grid'] as const;

/** Keeps each value of a flag that is given several times. */
export const gathering = (option: Option): Option =>
  option.argParser((word, earlier: string[] = []) => [...earlier, word]);

export function settingOptions(): Option[] {
  const options = FLAGS.map(({ usage, help }) => {
    const option = new Option(usage, help);
    return option.required ? gathering(option) : option;
  });
  return [...options, new Option('--config <file>', 'these settings as JSON, and gate rules by origin')];
}

export function flagOf(setting: string): string {
  return FLAGS.find((flag) => flag.setting === setting)?.usage.split(' ')[0] ?? setting;
}

function fromFlags(options: Record<string, unknown>): Settings {
  if (options.headless && options.headed)
    throw new ReinsError('bad-arguments', 'Give --headless or --headed, not both.');
  const given: Record<string, unknown> = {};
  for (const { usage, setting, value } of FLAGS) {
    const option = new Option(usage);
    const raw = options[option.attributeName()];
    if (raw === undefined || (option.negate && raw)) continue;
    const words = Array.isArray(raw) ? raw.map(String) : [];
    // An unset shell variable gives an empty word, which must not pass for "no limit" or "this folder".
    if (words.some((word) => list([word]).length === 0))
      throw new ReinsError('bad-arguments', `${option.long} needs a value.`);
    given[setting] = value ? value(words) : (words.at(-1) ?? true);
  }
  const parsed = settingsSchema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const setting = String(issue?.path[0]);
  const problem = setting === 'writes' ? 'give risky, ask or deny' : issue?.message;
  throw new ReinsError('bad-arguments', `${flagOf(setting)}: ${problem}.`);
}

/** The flags laid over the config file, with paths made absolute from `cwd`. */
export function settingsFrom(
  options: Record<string, unknown>,
  cwd: string,
): { settings: Settings; privatePaths: string[] } {
  const flags = withAbsolutePaths(fromFlags(options), cwd);
  if (typeof options.config !== 'string') return { settings: flags, privatePaths: [] };
  const path = resolvePath(cwd, options.config);
  const config = readSettingsFile(path);
  // The config's secrets and state stay private even where a flag names others.
  const privatePaths = [path, config.secrets, config.state].filter((each) => typeof each === 'string');
  if (BROWSER_SOURCES.some((source) => flags[source])) {
    // Its headers hold the key to its own endpoint, and must not go to another.
    if (config.cdp || config.grid) delete config.headers;
    for (const source of BROWSER_SOURCES) delete config[source];
  }
  return { settings: { ...config, ...flags }, privatePaths };
}
