import { Command, CommanderError, Option } from 'commander';
import { VERSION } from '../core/version.ts';
import { COMMANDS, type CommandLine, type CommandParser, type CommandSpec, type Invocation } from './command-table.ts';
import { gathering, settingOptions, settingsFrom } from './flags.ts';
import { complaint, EXIT, type Printout } from './printout.ts';

function invocationOf(spec: CommandSpec, command: Command, line: CommandLine): Invocation {
  const options = command.opts();
  const entries = Object.entries(options);
  return {
    line,
    operands: command.args,
    values: Object.fromEntries(entries.filter(([, value]) => typeof value === 'string')),
    lists: Object.fromEntries(entries.filter(([, value]) => Array.isArray(value))),
    switches: Object.fromEntries(entries.filter(([, value]) => typeof value === 'boolean')),
    ...(spec.browser ? settingsFrom(options, line.cwd) : { settings: {}, privatePaths: [] }),
  };
}

const longName = (usage: string) => usage.split(' ')[0];

/** Moves the flags that stand before the command behind it, where commander looks for them. */
function commandFirst(argv: string[]): string[] {
  const settings = settingOptions().map(({ flags }) => flags);
  const usages = [...settings, ...COMMANDS.flatMap(({ flags = {} }) => Object.keys(flags))];
  const valued = new Set(usages.filter((usage) => usage.includes('<')).map(longName));
  const leading: string[][] = [];
  const rest = [...argv];
  while (rest[0]?.startsWith('--')) leading.push(rest.splice(0, valued.has(rest[0]) ? 2 : 1));
  const [command, ...operands] = rest;
  if (command === undefined) return argv;
  // An alias gives the same flags to each command, also to the one that ends the browser which they describe.
  const isSetting = ([flag = '']: string[]) => settings.map(longName).includes(flag.split('=')[0]);
  return [command, ...leading.filter((flag) => command !== 'stop' || !isSetting(flag)).flat(), ...operands];
}

export const parseCommandLine: CommandParser = (given) => {
  const line = { ...given, argv: commandFirst(given.argv) };
  const said = { stdout: '', stderr: '' };
  let chosen: { spec: CommandSpec; invocation: Invocation } | undefined;
  const program = new Command('reins')
    .description('Lets an AI agent use stock Chrome, with a human for anything irreversible.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help for usage.')
    .configureOutput({ writeOut: (text) => (said.stdout += text), writeErr: (text) => (said.stderr += text) });

  for (const spec of COMMANDS) {
    const command = program.command(spec.usage, { hidden: spec.hidden }).description(spec.summary);
    for (const [usage, help] of Object.entries(spec.flags ?? {})) {
      const option = new Option(usage, help);
      command.addOption(help.endsWith('repeatable') ? gathering(option) : option);
    }
    if (spec.browser) for (const option of settingOptions()) command.addOption(option.helpGroup('Browser:'));
    command.action(() => {
      chosen = { spec, invocation: invocationOf(spec, command, line) };
    });
  }

  try {
    program.parse(line.argv, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) return { ...said, code: error.exitCode === 0 ? 0 : EXIT.usage };
    return complaint(error);
  }
  return chosen ?? { ...said, code: EXIT.usage };
};

/** Runs a command line, and resolves to what is left to print. */
export async function runProgram(line: CommandLine): Promise<Printout> {
  const parsed = parseCommandLine(line);
  if ('code' in parsed) return parsed;
  const ending = await parsed.spec.run(parsed.invocation, parseCommandLine).then((code) => ({ code }), complaint);
  // An empty write queues behind whatever the command wrote itself.
  return { stdout: '', stderr: '', ...ending };
}
