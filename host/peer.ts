import type { Socket } from 'node:net';

/** One end of a connection that carries a JSON value a line. */
export interface Peer {
  /** Never throws: after the end, a message is dropped. */
  send(message: unknown): void;
  /** Starts reading. A line that is not JSON ends the connection. */
  listen(onMessage: (message: unknown) => void): void;
  readonly closed: Promise<void>;
  /** Ends the connection once what was sent is out. */
  close(): void;
}

export function peerOf(socket: Socket): Peer {
  return {
    closed: new Promise((resolve) => socket.once('close', () => resolve())),
    send(message) {
      if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
    },
    listen(onMessage) {
      let unfinished = '';
      socket.setEncoding('utf8').on('data', (chunk: string) => {
        const lines = chunk.split('\n');
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? '';
        for (const line of lines) {
          let message: unknown;
          try {
            message = JSON.parse(line);
          } catch {
            socket.destroy();
            return;
          }
          onMessage(message);
        }
      });
    },
    close: () => socket.destroySoon(),
  };
}
