/**
 * Chrome puts the whole body of a paused request into its event, twice, and has no setting against that. An upload can
 * so outgrow the longest string that V8 has. Such a body is a file, of which the gate reads nothing.
 */
import { LIMITS } from '../../core/limits.ts';

const PAUSED = '{"method":"Fetch.requestPaused"';
/** All that stands before or after the body fits into this. */
export const MARGIN = 100_000;
export const MOST_BYTES = LIMITS.requestEventBytes;

export const isPausedRequest = (text: string): boolean => text.startsWith(PAUSED);

/** The event, from its two ends. Neither key can stand inside a string, where its quotes would be escaped. */
export function withoutBody(head: string, tail: string): string {
  const [from, to] = [head.search(/,"(postData|hasPostData)":/), tail.lastIndexOf(',"initialPriority":')];
  return `${head.slice(0, from)},"hasPostData":true${tail.slice(to)}`;
}
