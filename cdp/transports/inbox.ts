import { Subject } from 'rxjs';
import type { Command, Message, Transport } from './transport.ts';

/** The receiving half of a transport. It ends once, with the first reason given, and is silent afterwards. */
export class Inbox {
  readonly #messages = new Subject<Message>();
  #resolveClosed: (reason: string) => void = () => {};
  #open = true;
  readonly #closed = new Promise<string>((resolve) => {
    this.#resolveClosed = resolve;
  });

  /** Adds the sending half. `release` frees what carried the messages, whichever side ends the connection. */
  transport({ write, release }: { write(command: Command): void; release(): unknown }): Transport {
    const released = this.#closed.then(release);
    return {
      messages: this.#messages.asObservable(),
      closed: this.#closed,
      send: (command) => {
        if (this.#open) write(command);
      },
      close: async () => {
        this.end('the connection was closed');
        await released;
      },
    };
  }

  receive(message: Message): void {
    this.#messages.next(message);
  }

  receiveText(text: string): void {
    const message = parse(text);
    if (message) this.receive(message);
    else this.end('the other side does not speak the DevTools protocol');
  }

  end(reason: string): void {
    this.#open = false;
    this.#messages.complete();
    this.#resolveClosed(reason);
  }
}

function parse(text: string): Message | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
