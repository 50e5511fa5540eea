import { EXTENSION_PROTOCOL, type FromHost, HOST_NAME, type ToHost } from '../../core/extension-protocol.ts';
import { joinChunks } from './join-chunks.ts';

/** Chrome starts a stopped worker only for an event, so an alarm brings it back. It also retries a missing host. */
const WAKE_SECONDS = { connected: 5, waiting: 30 };

/** The worker's one connection to the native host. While it is open, Chrome keeps the worker alive. */
export class NativePort {
  #port?: chrome.runtime.Port;

  constructor(private readonly options: { onMessage(message: FromHost): void; onLost(reason: string): void }) {}

  connect(): void {
    if (this.#port) return;
    const port = chrome.runtime.connectNative(HOST_NAME);
    this.#port = port;
    const lose = (reason: string) => {
      this.#port = undefined;
      this.options.onLost(reason);
    };
    port.onMessage.addListener(
      joinChunks((message) => {
        if (message.type === 'listening') wakeEvery(WAKE_SECONDS.connected);
        if (message.type !== 'refused') return this.options.onMessage(message);
        port.disconnect();
        lose(message.reason);
      }),
    );
    port.onDisconnect.addListener(() => {
      const cause = chrome.runtime.lastError?.message ?? '';
      lose(`${cause} Run "reins ${cause.includes('not found') ? 'extension install' : 'doctor'}" in a terminal.`);
    });
    wakeEvery(WAKE_SECONDS.waiting);
    this.send({ type: 'hello', protocol: EXTENSION_PROTOCOL });
  }

  /** Throws for a message over Chrome's limit of 64 MiB. */
  send(message: ToHost): void {
    this.#port?.postMessage(message);
  }
}

function wakeEvery(seconds: number): void {
  void chrome.alarms.create('wake', { periodInMinutes: seconds / 60 });
}
