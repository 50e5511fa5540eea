import { SERVING } from '../core/limits.ts';
import type { Settings } from '../core/settings.ts';
import { FLOW_FLAGS } from './flow-flags.ts';
import type { Printout } from './printout.ts';
import { NAME_FLAG, TOOL_COMMANDS } from './shell/tool-commands.ts';

export interface CommandLine {
  argv: string[];
  cwd: string;
  /** Read only for `act -`. */
  stdin?: string;
}

/** A command line, parsed. */
export interface Invocation {
  line: CommandLine;
  /** The words that are not flags. */
  operands: string[];
  /** The command's own flags that take a value, by camel-case name. */
  values: Record<string, string | undefined>;
  /** Those that may be given several times. */
  lists: Record<string, string[] | undefined>;
  /** Its own flags that take none. */
  switches: Record<string, boolean | undefined>;
  /** The browser flags laid over the config file. Empty without `browser`. */
  settings: Settings;
  /** For `EngineOptions.privatePaths`. */
  privatePaths: string[];
}

export interface CommandSpec {
  /** The name and operands, as commander writes them: `probe <url>`. */
  usage: string;
  summary: string;
  /** The command's own flags, each with its help. One whose help ends in "repeatable" gathers its values. */
  flags?: Record<string, string>;
  /** Also takes the flags that become Settings. */
  browser?: boolean;
  /** Started by Reins itself, and left out of the help. */
  hidden?: boolean;
  /** Imports the command's code only now, and resolves to the exit code. A ReinsError is printed as one line. */
  run(invocation: Invocation, parse: CommandParser): Promise<number>;
}

/** Gives the command that a line names, or the help or complaint to print instead. Prints nothing itself. */
export type CommandParser = (line: CommandLine) => { spec: CommandSpec; invocation: Invocation } | Printout;

export const COMMANDS: CommandSpec[] = [
  {
    usage: 'mcp',
    summary: 'serve the seven tools to an MCP host',
    flags: {
      '--http <port>': 'serve many clients over Streamable HTTP, not one over stdio',
      '--max-clients <count>': `with --http: refuse clients past this many (${SERVING.clients})`,
      '--idle <seconds>': `with --http: drop a client after this long without a call (${SERVING.idleSeconds})`,
    },
    browser: true,
    run: async (invocation) =>
      invocation.values.http === undefined
        ? (await import('./commands/mcp.ts')).mcp(invocation)
        : (await import('./commands/mcp-http.ts')).mcpHttp(invocation),
  },
  {
    usage: 'config <host>',
    summary: 'print the MCP settings for claude-code, claude-desktop, cursor, vscode or codex',
    run: async (invocation) => (await import('./commands/config.ts')).config(invocation),
  },
  {
    usage: 'demo',
    summary: 'fill and submit a bundled form in one batch',
    browser: true,
    run: async (invocation) => (await import('./commands/demo.ts')).demo(invocation),
  },
  {
    usage: 'probe <url>',
    summary: "print a page's outline and what it costs",
    flags: { '--json': 'print JSON' },
    browser: true,
    run: async (invocation) => (await import('./commands/probe.ts')).probe(invocation),
  },
  {
    usage: 'login <url>',
    summary: 'sign in by hand, and keep the sign-in in --state or --profile',
    browser: true,
    run: async (invocation) => (await import('./commands/login.ts')).login(invocation),
  },
  ...TOOL_COMMANDS.map(
    ({ tool, operands, summary, flags }): CommandSpec => ({
      usage: `${tool} ${operands}`,
      summary,
      flags,
      browser: true,
      run: async (invocation) => (await import('./commands/tool.ts')).tool(tool, invocation),
    }),
  ),
  {
    usage: 'stop',
    summary: 'close the browser that the shell commands keep',
    flags: { ...NAME_FLAG, '--all': 'close every named browser' },
    run: async (invocation) => (await import('./commands/stop.ts')).stop(invocation),
  },
  {
    usage: 'daemon',
    summary: 'keep a browser for the shell commands',
    hidden: true,
    run: async (_, parse) => (await import('./commands/daemon.ts')).daemon(parse),
  },
  {
    usage: 'run <task>',
    summary: 'let a model carry out a task',
    flags: {
      '--model <provider/model>': 'anthropic/NAME, openai/NAME or google/NAME',
      '--base-url <url>': "the provider's address; with openai/NAME, any OpenAI-compatible endpoint",
      '--max-steps <n>': 'the most answers that the model may give (50)',
      '--max-tokens <n>': 'stop once this many tokens are used (2000000)',
      '--context <tokens>': "the model's context window, to compact the history in time",
    },
    browser: true,
    run: async (invocation) => (await import('./commands/run.ts')).run(invocation),
  },
  {
    usage: 'console',
    summary: 'watch, pause and answer all running agents, in your browser',
    run: async () => (await import('./commands/console.ts')).openConsole(),
  },
  {
    usage: 'approve',
    summary: 'answer the open handoffs at this terminal',
    run: async () => (await import('./commands/approve.ts')).approve(),
  },
  {
    usage: 'trace <file|stats> [dir]',
    summary: "print a trace's timeline, or with stats how the tasks in a folder ended",
    flags: { '--granted <list>': 'check the trace against these capabilities; exit 1 if it did anything else' },
    run: async (invocation) => (await import('./commands/trace.ts')).trace(invocation),
  },
  {
    usage: 'view <file>',
    summary: 'read a trace or a journal call by call, in your browser',
    flags: { '--save <file>': 'write the view as one HTML file instead' },
    run: async (invocation) => (await import('./commands/view.ts')).view(invocation),
  },
  {
    usage: 'flow <trace>',
    summary: 'print a recorded task as a flow, which you can edit and rerun',
    flags: { '--playwright': 'print a Playwright test, of a trace or a flow' },
    run: async (invocation) => (await import('./commands/flow.ts')).flow(invocation),
  },
  {
    usage: 'rerun <flow|trace>',
    summary: 'do a task again with no model, once or for each row of a list',
    flags: FLOW_FLAGS,
    browser: true,
    run: async (invocation) => (await import('./commands/rerun.ts')).rerun(invocation),
  },
  {
    usage: 'replay <journal>',
    summary: 'run a --record journal again with no browser; exit 1 if anything differs',
    flags: { '--inspect': 'view it call by call, with its statecharts' },
    run: async (invocation) => (await import('./commands/replay.ts')).replay(invocation),
  },
  {
    usage: 'extension <install|uninstall>',
    summary: 'register the native host that the browser extension needs, or remove it',
    flags: {
      '--profile <dir>': 'for a browser that runs with this --user-data-dir',
      '--config <file>': 'settings for the tasks that are started in the side panel',
    },
    run: async (invocation) => (await import('./commands/extension.ts')).extension(invocation),
  },
  {
    usage: 'doctor',
    summary: 'check Node, the browser, the native host and a round trip',
    browser: true,
    run: async (invocation) => (await import('./commands/doctor.ts')).doctor(invocation),
  },
  {
    usage: 'install-chrome [version]',
    summary: 'download Chrome for Testing, for a machine with no browser',
    flags: { '--mirror <url>': "download from this server in place of Google's" },
    run: async ({ operands: [version], values: { mirror } }) =>
      (await import('./commands/install-chrome.ts')).installChrome({ version, mirror }),
  },
];
