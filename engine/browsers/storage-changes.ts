import { Subject } from 'rxjs';
import type { CdpEvent } from '../../cdp/connection.ts';
import { hasResponseHeader } from '../../cdp/transports/cookie-changes.ts';
import { postIn } from '../../cdp/transports/request.ts';
import type { Message, Transport } from '../../cdp/transports/transport.ts';

const webOriginOf = (url: string) => (/^https?:/.test(url) ? URL.parse(url)?.origin : undefined);

/** Follows which origins' local storage may have changed. */
export class StorageChanges {
  readonly noted$ = new Subject<void>();
  readonly #changed = new Set<string>();
  /** By target. */
  readonly #shown = new Map<string, string | undefined>();

  constructor(
    private readonly transport: Transport,
    private readonly stored: () => Iterable<string>,
  ) {}

  note(message: Message): void {
    const { method, params } = message as CdpEvent;
    switch (method) {
      case 'Target.attachedToTarget':
        if (params.targetInfo.type === 'page')
          postIn({ transport: this.transport, sessionId: params.sessionId }, 'DOMStorage.enable');
        break;
      case 'DOMStorage.domStorageItemAdded':
      case 'DOMStorage.domStorageItemUpdated':
      case 'DOMStorage.domStorageItemRemoved':
      case 'DOMStorage.domStorageItemsCleared':
        if (params.storageId.isLocalStorage) this.#add(webOriginOf(params.storageId.securityOrigin ?? ''));
        break;
      // No event tells of what a page writes as it leaves.
      case 'Target.targetCreated':
      case 'Target.targetInfoChanged':
        this.#add(this.#shown.get(params.targetInfo.targetId));
        this.#shown.set(params.targetInfo.targetId, webOriginOf(params.targetInfo.url));
        break;
      case 'Target.targetDestroyed':
        this.#add(this.#shown.get(params.targetId));
        this.#shown.delete(params.targetId);
        break;
      default:
        if (hasResponseHeader(message, 'clear-site-data')) for (const origin of this.stored()) this.#add(origin);
    }
  }

  /** An event may still be on its way from any page that is open. */
  includeOpenPages(): void {
    for (const origin of this.#shown.values()) if (origin) this.#changed.add(origin);
  }

  take(): string[] {
    const origins = [...this.#changed];
    this.#changed.clear();
    return origins;
  }

  putBack(origins: string[]): void {
    for (const origin of origins) this.#changed.add(origin);
  }

  #add(origin: string | undefined): void {
    if (!origin) return;
    this.#changed.add(origin);
    this.noted$.next();
  }
}
