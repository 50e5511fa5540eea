import type { Readable, Writable } from 'node:stream';
import { Inbox } from './inbox.ts';
import { isPausedRequest, MARGIN, MOST_BYTES, withoutBody } from './oversize.ts';
import type { Transport } from './transport.ts';

const TERMINATOR = '\0';

/** CDP as `--remote-debugging-pipe` frames it: JSON texts, each ended by a zero byte. */
export function pipeTransport({ toBrowser, fromBrowser }: { toBrowser: Writable; fromBrowser: Readable }): Transport {
  const inbox = new Inbox();
  const lost = () => inbox.end('the browser exited');

  let unfinished = '';
  /** The start of an event whose middle is being skipped. */
  let head: string | undefined;
  function add(part: string): void {
    unfinished += part;
    if (
      head === undefined &&
      unfinished.length - part.length <= MOST_BYTES &&
      unfinished.length > MOST_BYTES &&
      isPausedRequest(unfinished)
    )
      head = unfinished.slice(0, MARGIN);
    if (head !== undefined) unfinished = unfinished.slice(-MARGIN);
  }
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    // Only the new chunk is searched, so a message of many chunks costs linear time.
    const [first = '', ...rest] = chunk.split(TERMINATOR);
    add(first);
    for (const next of rest) {
      inbox.receiveText(head === undefined ? unfinished : withoutBody(head, unfinished));
      [head, unfinished] = [undefined, next];
    }
  });
  fromBrowser.on('close', lost).on('error', lost);
  toBrowser.on('error', lost);

  return inbox.transport({
    write(command) {
      // Each write wakes the browser, so the commands of one turn go out together.
      toBrowser.cork();
      toBrowser.write(JSON.stringify(command) + TERMINATOR);
      queueMicrotask(() => toBrowser.uncork());
    },
    release() {
      toBrowser.destroy();
      fromBrowser.destroy();
    },
  });
}
