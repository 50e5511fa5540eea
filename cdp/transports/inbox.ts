import { type Observable, Subject } from 'rxjs';
import type { Message } from './transport.ts';

/** The receiving half of a transport. It ends once, with the first reason given, and is silent afterwards. */
export class Inbox {
  static readonly CLOSED_BY_US = 'the connection was closed';

  readonly #messages = new Subject<Message>();
  #resolveClosed: (reason: string) => void = () => {};
  #open = true;

  readonly messages: Observable<Message> = this.#messages.asObservable();
  readonly closed = new Promise<string>((resolve) => {
    this.#resolveClosed = resolve;
  });

  get open(): boolean {
    return this.#open;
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
