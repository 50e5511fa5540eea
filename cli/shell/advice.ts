import { DEFAULT_NAME } from './daemon-client.ts';

const FENCE = '\n<page untrusted>\n';
const VALUE = String.raw`"[\w-]+"|\w+`;
const ARGUMENT = new RegExp(String.raw`(\w+): (${VALUE})`, 'g');

/** The ways in which the engine advises a call, after a quotation, which is someone else's words and is passed over. */
const ADVICE = new RegExp(
  [
    String.raw`"(?:[^"\\\n]|\\.)*"`,
    String.raw`\b(navigate|find|read|screenshot|ask) \{((?:\w+: (?:${VALUE})(?:, )?)*)\}`,
    String.raw`(?<=\bwith )(from: \d+)`,
    String.raw`\b(accept or dismiss)\b`,
  ].join('|'),
  'g',
);

const flagsOf = (args: string) =>
  [...args.matchAll(ARGUMENT)].map(([, name, value = '']) =>
    value === 'true' ? `--${name}` : `--${name} ${value.replaceAll('"', '')}`,
  );

/** A reply with its advice as shell commands. Only the engine's own lines change, which stand before the page's. */
export function withShellAdvice(text: string, name = DEFAULT_NAME): string {
  const command = (...words: string[]) =>
    `\`${['reins', ...words, ...(name === DEFAULT_NAME ? [] : ['--name', name])].join(' ')}\``;
  const end = text.includes(FENCE) ? text.indexOf(FENCE) : text.length;
  const own = text.slice(0, end).replace(ADVICE, (whole, tool?: string, args = '', lone?: string, answers?: string) => {
    if (tool) return command(tool, ...flagsOf(args));
    if (answers) return `${command('act accept')} or ${command('act dismiss')}`;
    return lone ? flagsOf(lone).join(' ') : whole;
  });
  return own + text.slice(end);
}
