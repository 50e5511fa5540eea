import { byDeadline } from '../remote/deadline.ts';
import { request } from './request.ts';
import type { Transport } from './transport.ts';

const BEAT_MS = 2_000;
const SILENCE_MS = 10_000;

/** Keeps asking the browser for a sign of life, and ends the transport when none comes. */
export function withHeartbeat(transport: Transport): Transport {
  let silent = false;
  const beating = setInterval(async () => {
    try {
      await byDeadline(request(transport, 'Browser.getVersion'), SILENCE_MS);
    } catch {
      silent = true;
      await transport.close();
    }
  }, BEAT_MS);
  const closed = transport.closed.then((reason) => {
    clearInterval(beating);
    return silent ? 'the browser stopped answering' : reason;
  });
  return { ...transport, closed };
}
