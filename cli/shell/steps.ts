import { messageOf, ReinsError } from '../../core/failure.ts';
import { parseStep } from '../../core/step-grammar.ts';
import { withPath } from '../../host/page-path.ts';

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
