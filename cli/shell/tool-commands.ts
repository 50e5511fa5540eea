import { ReinsError } from '../../core/failure.ts';
import { SERVING } from '../../core/limits.ts';
import { parseRequest, type ToolName } from '../../core/requests.ts';
import { resolvePath } from '../../engine/live/settings-file.ts';
import { withPath } from '../../host/page-path.ts';
import type { Invocation } from '../command-table.ts';
import { wholeNumber } from '../whole-number.ts';
import { parseSteps } from './steps.ts';

interface ToolCommand {
  tool: ToolName;
  operands: string;
  summary: string;
  flags: Record<string, string>;
  /** The tool's arguments, not yet checked. */
  args(invocation: Invocation): Record<string, unknown>;
}

export const NAME_FLAG = { '--name <name>': 'which of several browsers (default)' };
const COMMON = {
  ...NAME_FLAG,
  '--json': 'print the reply as JSON',
  '--idle <seconds>': `close the browser after this long without a command (${SERVING.idleSeconds})`,
};
const ON_TAB = { '--tab <id>': 'a tab other than the current one', ...COMMON };

const phrase = (words: string[]) => words.join(' ') || undefined;

/** The seven tools as shell commands. */
export const TOOL_COMMANDS: ToolCommand[] = [
  {
    tool: 'navigate',
    operands: '[url]',
    summary: 'open a URL (or back, forward, reload) and print its outline',
    flags: { '--tab <id>': 'a tab id, new or list', '--close': 'close the tab', ...COMMON },
    args: ({ operands: [url], values: { tab }, switches: { close }, line: { cwd } }) => ({
      url: url && withPath(url, (path) => resolvePath(cwd, path)),
      tab,
      close,
    }),
  },
  {
    tool: 'act',
    operands: '<steps...>',
    summary: "run steps such as 'click e4' 'type e5 hello', or JSON, or - for stdin, and print what changed",
    flags: ON_TAB,
    args: ({ operands, values: { tab }, line: { cwd, stdin } }) => ({
      actions: parseSteps(operands, { resolve: (path) => resolvePath(cwd, path), platform: process.platform, stdin }),
      tab,
    }),
  },
  {
    tool: 'find',
    operands: '[query...]',
    summary: 'search the whole page',
    flags: { '--role <role>': 'only elements of this role', ...ON_TAB },
    args: ({ operands, values: { role, tab } }) => ({ query: phrase(operands), role, tab }),
  },
  {
    tool: 'read',
    operands: '[target]',
    summary: 'print the page, or a part of it, as Markdown',
    flags: {
      '--query <text>': 'keep what mentions it; of network, with headers and bodies',
      '--what <kind>': 'text, outline, table, console, network or storage',
      '--from <number>': 'continue an earlier read',
      ...ON_TAB,
    },
    args: ({ operands: [target], values: { query, what, from, tab } }) => ({
      target,
      query,
      what,
      from: from && wholeNumber(from, { flag: '--from', min: 0, max: 1e9 }),
      tab,
    }),
  },
  {
    tool: 'screenshot',
    operands: '[target]',
    summary: 'save an image of the page and print its path',
    flags: { '--out <file>': 'where to save it', '--full': 'the whole page', '--marks': 'draw the refs', ...ON_TAB },
    args: ({ operands: [target], values: { tab }, switches: { full, marks } }) => ({ target, full, marks, tab }),
  },
  {
    tool: 'ask',
    operands: '[question...]',
    summary: 'ask the human, or wait for a handoff',
    flags: { '--mode <mode>': 'answer, pick or takeover', '--handoff <id>': 'wait for this handoff', ...ON_TAB },
    args: ({ operands, values: { mode, handoff, tab } }) => ({ question: phrase(operands), mode, handoff, tab }),
  },
  {
    tool: 'done',
    operands: '<status> [summary...]',
    summary: 'end the task as success or failed',
    flags: { '--save <file>': "write the task's flow, under --files or beside the downloads", ...COMMON },
    args: ({ operands: [status, ...summary], values: { save } }) => ({ status, summary: phrase(summary), save }),
  },
];

/** The arguments that a command line gives a tool. A bad one is refused here, before a browser starts for it. */
export function toolArguments(tool: string, invocation: Invocation): Record<string, unknown> {
  const args = TOOL_COMMANDS.find((command) => command.tool === tool)?.args(invocation) ?? {};
  const request = parseRequest(tool, args);
  if ('advice' in request) throw new ReinsError(request.code, request.advice);
  return args;
}
