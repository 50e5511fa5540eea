import { randomBytes } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/server';
import { failure } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { refusal } from '../../engine/refusal.ts';
import type { ToolCall } from './host-calls.ts';
import { OFFER, type Offer } from './offer.ts';
import type { Place, Places } from './places.ts';
import { type OpenForm, STALE_RETRY } from './round-trips.ts';
import { createMcpServer } from './server.ts';

const HOW = 'Pass browser: "new" in your first call, and the handle that its reply gives in every later one.';

export const WITH_HANDLE: Offer = {
  instructions: `${OFFER.instructions} ${HOW}`,
  tools: () =>
    OFFER.tools().map(({ inputSchema, ...tool }) => ({
      ...tool,
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, browser: { type: 'string' } } },
    })),
};

const NO_HANDLE = refusal(
  failure('bad-arguments', `This server has a browser for each client. Nothing was run. ${HOW}`),
);
const ENDED = refusal(
  failure('browser-closed', `No browser has this handle: an unused one is closed. Nothing was run. ${HOW}`),
);

interface Held {
  handle: string;
  place: Place;
  /** Its last call was `done`. */
  isDone: boolean;
}

/**
 * Revision 2026-07-28 has no sessions, so a client's place goes by a handle that its model passes with each call.
 * Gives the server for one request.
 */
export function serveHandles(places: Places): () => Server {
  const held = new Map<string, Held>();

  function open(): Held | Reply {
    const handle = randomBytes(8).toString('hex');
    const place = places.take({
      isSpare: () => held.get(handle)?.isDone === true,
      onEnd: () => held.delete(handle),
    });
    if (!place) return refusal(failure('no-browser', places.whyFull));
    const opened = { handle, place, isDone: false };
    held.set(handle, opened);
    return opened;
  }

  function find({ retry }: ToolCall, browser: unknown): Held | Reply {
    // A repeated call may still say "new".
    if (retry) return [...held.values()].find(({ place }) => place.awaits(retry)) ?? STALE_RETRY;
    if (!browser) return NO_HANDLE;
    return browser === 'new' ? open() : (held.get(String(browser)) ?? ENDED);
  }

  async function answer(call: ToolCall): Promise<Reply | OpenForm> {
    const { browser, ...args } = call.args ?? {};
    const found = find(call, browser);
    if ('status' in found) return found;
    found.isDone = false;
    const outcome = await found.place.answer({ ...call, args });
    if (!('status' in outcome)) return outcome;
    found.isDone = call.tool === 'done' && outcome.status === 'ok';
    if (browser !== 'new') return outcome;
    return { ...outcome, text: `${outcome.text}\nPass browser: "${found.handle}" in every later call.` };
  }

  return () => createMcpServer({ era: 'modern', offer: WITH_HANDLE, answer });
}
