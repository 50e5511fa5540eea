import type { Activity } from '../core/activity.ts';
import type { Request } from '../core/requests.ts';
import type { Step } from '../core/steps.ts';
import { cut } from '../core/text.ts';
import type { ReplyRecord } from './events.ts';
import { withoutUser } from './urls.ts';

const LONGEST_WISH = 500;
const LONGEST_REPLY = 40_000;
const FENCED = /\n<page untrusted>\n.*\n<\/page>/s;
const ANSWER = /^(The human answered h\d+): .*/gm;

const stepOf = ({ do: verb, target, text = '' }: Step) =>
  [verb, verb === 'goto' ? withoutUser(text) : target].filter(Boolean).join(' ');

/** A call's arguments in a line. */
function askedIn(request: Request): string {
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

/** Makes a record of each reply. The engine's own words are always kept, the page's only on request, and a human's answer never. */
export function createReplyRecorder({
  keepsPages = false,
  now = Date.now,
}): (activity: Activity) => ReplyRecord | undefined {
  /** When each call that has no reply yet began. */
  const began = new Map<number, number>();
  return (activity) => {
    if (activity.type === 'call') began.set(activity.call, now());
    if (activity.type !== 'reply') return undefined;
    const { call, request, reply, tokens } = activity;
    const ms = now() - (began.get(call) ?? now());
    began.delete(call);
    const text = (keepsPages ? reply.text : reply.text.replace(FENCED, '')).replace(ANSWER, '$1.');
    return {
      ...{
        tool: request.tool,
        asked: askedIn(request),
        status: reply.status,
        tab: reply.tab,
        url: reply.url && withoutUser(reply.url),
      },
      ...{ timestamp: new Date(now()).toISOString(), ms, tokens, text: cut(text, LONGEST_REPLY) },
    };
  };
}
