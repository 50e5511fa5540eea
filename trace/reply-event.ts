import type { Activity } from '../core/activity.ts';
import type { Request } from '../core/requests.ts';
import type { Step } from '../core/steps.ts';
import { cut } from '../core/text.ts';
import type { TraceEventBody } from './events.ts';
import { withoutUser } from './urls.ts';

const LONGEST_WISH = 500;
const FENCED = /\n<page untrusted>\n.*\n<\/page>/s;
const ANSWER = /^(The human answered h\d+): .*/gm;

const stepOf = ({ do: verb, target, text = '' }: Step) =>
  [verb, verb === 'goto' ? withoutUser(text) : target].filter(Boolean).join(' ');

/** A call's arguments in a line. */
export function askedIn(request: Request): string {
  const { tool, ...args } = request;
  const given =
    tool === 'act'
      ? request.actions.map(stepOf)
      : Object.entries(args).flatMap(([name, value]) => {
          if (value === undefined || value === false) return [];
          return value === true ? name : name === 'url' ? withoutUser(String(value)) : String(value);
        });
  return cut(given.join(', '), LONGEST_WISH);
}

/** The engine's own words are always kept, the page's only on request, and a human's answer never. */
export function replyEvent(
  { request, reply, tokens }: Extract<Activity, { type: 'reply' }>,
  { ms, keepsPages }: { ms: number; keepsPages: boolean },
): TraceEventBody {
  const text = (keepsPages ? reply.text : reply.text.replace(FENCED, '')).replace(ANSWER, '$1.');
  const url = reply.url && withoutUser(reply.url);
  return {
    event_type: 'reply',
    data: { tool: request.tool, asked: askedIn(request), status: reply.status, url, ms, tokens, text },
  };
}
