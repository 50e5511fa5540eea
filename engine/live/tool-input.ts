import { runInNewContext } from 'node:vm';
import { type Schema, Validator } from '@cfworker/json-schema';
import { messageOf } from '../../core/failure.ts';

/** The schema is the page's, and one of its patterns could take for ever. */
const PATIENCE = 500;
const MOST_TOLD = 5;
/** These only say that something under them is wrong. */
const SUMMARIES = ['properties', 'items', 'false', '$ref'];

/** How an input falls short of a tool's schema. Chrome checks nothing. */
export function flawsOf(input: unknown, schema: unknown): string[] {
  try {
    const check = () => new Validator(schema as Schema, '2020-12', false).validate(input).errors;
    const errors: ReturnType<typeof check> = runInNewContext('check()', { check }, { timeout: PATIENCE });
    const telling = errors.filter(({ keyword }) => !SUMMARIES.includes(keyword));
    return (telling.length > 0 ? telling : errors)
      .slice(0, MOST_TOLD)
      .map(({ instanceLocation, error }) => `${instanceLocation.slice('#/'.length) || 'input'}: ${error}`);
  } catch (error) {
    return [`The tool's own schema cannot be used: ${messageOf(error)}`];
  }
}
