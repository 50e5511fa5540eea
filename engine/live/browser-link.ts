import { type CdpEvent, Connection } from '../../cdp/connection.ts';
import { keepDrawing } from '../../cdp/transports/keep-drawing.ts';
import { isHousekeeping } from '../../cdp/transports/request.ts';
import type { Command, Connector, LinkTraits, Message, Transport } from '../../cdp/transports/transport.ts';
import { CHANGE_BINDING, SECRET_BINDING } from '../../core/page-api.ts';
import type { Scrubber } from '../../policy/scrub.ts';
import type { Input } from '../kernel/io.ts';
import { sanitize } from './sanitize.ts';
import { SessionOrigins } from './session-origins.ts';
import type { Vault } from './vault.ts';
import { WindowTracker } from './window-tracker.ts';

/** The kernel numbers its commands from 1, and the side channel from here. */
const SIDE_IDS = 1_000_000_000;

/** The link to the browser. What it passes to the kernel is sanitised; its side channel passes by kernel and journal. */
export class BrowserLink {
  readonly side = new Connection((command) => this.send(command), SIDE_IDS);
  readonly windows = new WindowTracker(this.side);
  readonly origins = new SessionOrigins();
  #transport: Transport | undefined;
  #scrubbing: { scrubber?: Scrubber; generation: number } = { generation: 0 };
  #connecting: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: { connector: Connector; vault: Vault; enqueue(input: Input): void }) {}

  send(command: Command): void {
    this.#transport?.send(command);
  }

  connect(): Promise<LinkTraits> {
    const connecting = this.#open();
    this.#connecting = connecting.catch(() => {});
    return connecting;
  }

  /** Waits for a browser that is still starting, so that none is left behind. */
  async disconnect(): Promise<void> {
    await this.#connecting;
    await this.#drop();
  }

  async #drop(): Promise<void> {
    const transport = this.#transport;
    this.#transport = undefined;
    this.side.abandon();
    await transport?.close();
  }

  async #open(): Promise<LinkTraits> {
    await this.#drop();
    const link = await this.options.connector();
    const transport = keepDrawing(link);
    this.#transport = transport;
    const { owned, local, visible, scripted, unstoppable } = link;
    const subscription = transport.messages.subscribe(
      (message) => this.#transport === transport && this.#receive(message),
    );
    void transport.closed.then((reason) => {
      subscription.unsubscribe();
      if (this.#transport !== transport) return;
      this.options.enqueue({ kind: 'lost', reason });
      this.side.abandon();
    });
    return { owned, local, visible, scripted, unstoppable };
  }

  /** Goes up when the secrets have changed, after which no capture that was scrubbed of fewer may be used again. */
  #generation(): number {
    const { scrubber } = this.options.vault;
    if (scrubber !== this.#scrubbing.scrubber)
      this.#scrubbing = { scrubber, generation: this.#scrubbing.generation + 1 };
    return this.#scrubbing.generation;
  }

  #receive(message: Message): void {
    const { vault, enqueue } = this.options;
    if (message.id === undefined || message.id > SIDE_IDS) this.side.receive(message);
    if ((message.id ?? 0) > SIDE_IDS || isHousekeeping(message)) return;
    const event = message as CdpEvent;
    this.origins.note(event);
    const origin = this.origins.ofEvent(event);
    if (event.method === 'Runtime.bindingCalled') {
      const { name, payload, executionContextId } = event.params;
      const [node, value] = name === SECRET_BINDING ? JSON.parse(payload) : [];
      if (typeof value === 'string' && value.length <= 1_000)
        vault.learnField(`\0${message.sessionId}:${executionContextId}:${node}`, value, origin);
      if (name === CHANGE_BINDING) Object.assign(event.params, { generation: this.#generation() });
    }
    const clean = sanitize(message, (data) => vault.scrubFromPage(data, origin));
    if (clean) enqueue({ kind: 'cdp', message: clean });
  }
}
