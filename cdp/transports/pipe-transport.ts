import type { Readable, Writable } from 'node:stream';
import { Inbox } from './inbox.ts';
import type { Transport } from './transport.ts';

const TERMINATOR = '\0';

/** CDP as `--remote-debugging-pipe` frames it: JSON texts, each ended by a zero byte. */
export function pipeTransport({ toBrowser, fromBrowser }: { toBrowser: Writable; fromBrowser: Readable }): Transport {
  const inbox = new Inbox();
  const lost = () => inbox.end('the browser exited');

  let unfinished = '';
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    // Only the new chunk is searched, so a message of many chunks costs linear time.
    const [first = '', ...rest] = chunk.split(TERMINATOR);
    unfinished += first;
    for (const next of rest) {
      inbox.receiveText(unfinished);
      unfinished = next;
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
