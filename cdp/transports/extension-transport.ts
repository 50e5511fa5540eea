import type { FromAgent, ToAgent } from '../../core/extension-protocol.ts';
import { Inbox } from './inbox.ts';
import type { Transport } from './transport.ts';

/** A connection to the native host. */
export interface HostLine {
  send(said: FromAgent): void;
  listen(hear: (said: ToAgent) => void): void;
  readonly closed: Promise<void>;
  close(): void;
}

/** CDP as the extension relays it. Closing it makes the extension let go of the tabs, which stay open. */
export function extensionTransport(line: HostLine): Transport {
  const inbox = new Inbox();
  line.listen((said) => {
    if (said.type === 'cdp') inbox.receive(said.message);
  });
  line.closed.then(() => inbox.end('the browser closed, or its Reins extension restarted'));
  return {
    messages: inbox.messages,
    closed: inbox.closed,
    send: (command) => line.send({ type: 'cdp', command }),
    async close() {
      inbox.end(Inbox.CLOSED_BY_US);
      line.close();
      await line.closed;
    },
  };
}
