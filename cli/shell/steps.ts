import { messageOf, ReinsError } from '../../core/failure.ts';
import { parseStep } from '../../core/step-grammar.ts';
import { withPath } from '../../host/page-path.ts';
import { STDIN } from './piped-steps.ts';

/** Windows PowerShell and a `.cmd` shim drop the double quotes within an argument, and cmd has no single ones. */
const ON_WINDOWS = ` On Windows, swap the quotes, as in "click button 'Save'", or pipe the steps to \`reins act -\`, one a line.`;

interface Shell {
  /** For the paths of uploads and local pages. */
  resolve(path: string): string;
  platform: NodeJS.Platform;
  stdin?: string;
}

const isJson = (text: string) => /^\s*[[{]/.test(text);

/** A step a line. JSON whose first line is not complete is one value over all of them. */
function stepsOnStdin(text = ''): string[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const [first] = lines;
  if (!first) throw new ReinsError('bad-arguments', 'There are no steps on stdin. Pipe them in, one a line.');
  try {
    if (isJson(first)) JSON.parse(first);
    return lines;
  } catch {
    return [text];
  }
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

/** The steps of `reins act`, each in words or in JSON. */
export function parseSteps(args: string[], { resolve, platform, stdin }: Shell): unknown[] {
  const written = args.flatMap((arg) => (arg === STDIN ? stepsOnStdin(stdin) : arg));
  const more = platform === 'win32' && !args.includes(STDIN) ? ON_WINDOWS : '';
  const steps = written.flatMap((text, index) => {
    try {
      return isJson(text) ? parseJson(text) : parseStep(text);
    } catch (error) {
      throw new ReinsError('bad-arguments', `Step ${index + 1} ${messageOf(error)}${more} Nothing was run.`);
    }
  });
  return steps.map((step) => withPaths(step, resolve));
}
