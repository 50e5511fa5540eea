import { z } from 'zod';
import type { Problem } from '../core/reply.ts';

export const problemSchema: z.ZodType<Problem> = z.union([
  z.object({
    kind: z.literal('request'),
    method: z.string(),
    url: z.string(),
    outcome: z.union([z.number(), z.string()]),
  }),
  z.object({ kind: z.enum(['exception', 'invalid']), text: z.string() }),
]);

/** An address less what differs from run to run: its query, and each part of its path that holds a digit. */
export function routeOf(address = ''): string {
  const url = URL.parse(address);
  return `${url?.origin}${url?.pathname.replace(/[^/]+/g, (part) => (/\d/.test(part) ? '*' : part))}`;
}

function describeProblem(problem: Problem): string {
  if (problem.kind !== 'request') return `${problem.kind === 'invalid' ? 'invalid field' : 'uncaught'} ${problem.text}`;
  return `${problem.method} ${problem.url} ${problem.outcome}`;
}

const keyOf = (problem: Problem) =>
  describeProblem(
    problem.kind === 'request'
      ? { ...problem, url: routeOf(problem.url) }
      : { ...problem, text: problem.text.replace(/\d+/g, '') },
  );

/** Each of these stands for a save that did not happen. Any other may come as often as the page likes. */
const isCounted = (problem: Problem) =>
  problem.kind === 'request' ? problem.method !== 'GET' && problem.outcome !== 'pending' : problem.kind === 'invalid';

/** The problems of a recording, against which a rerun's are held. */
export class KnownProblems {
  readonly #left: string[];

  constructor(recorded: readonly Problem[]) {
    this.#left = recorded.map(keyOf);
  }

  /** Undefined if the recording had it too. It holds a page's text. */
  whyNew(problem: Problem): string | undefined {
    const at = this.#left.indexOf(keyOf(problem));
    if (at < 0) return `it met an error that the recording did not have (${describeProblem(problem)})`;
    if (isCounted(problem)) this.#left.splice(at, 1);
    return undefined;
  }
}
