import { filter } from 'rxjs';
import { byDeadline } from '../../cdp/remote/deadline.ts';
import { cookieChanges } from '../../cdp/transports/cookie-changes.ts';
import type { Transport } from '../../cdp/transports/transport.ts';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { readCookies, setCookies } from './browser-cookies.ts';
import { readState, saveChanges } from './state-file.ts';
import { StorageChanges } from './storage-changes.ts';
import { type Changes, type Cookie, hasChanges, hasExpired, type Item, originIn } from './storage-state.ts';
import { StorageTab } from './storage-tab.ts';

const ANSWER_MS = 5_000;

const warn = (text: string) => process.emitWarning(text, 'ReinsStateWarning');

/** Keeps a state file up to date with what one browser changes. */
export class StateKeeper {
  /** The browser without the hidden tab. Closing it saves first. */
  readonly transport: Transport;
  readonly #tab: StorageTab;
  readonly #changes: StorageChanges;
  /** What the browser held at the last save. */
  #cookies: Cookie[] = [];
  readonly #storage = new Map<string, Item[]>();
  #saving: Promise<unknown> = Promise.resolve();
  #queued: Promise<string | undefined> | undefined;
  #problem: string | undefined;
  #isOpen = true;

  constructor(
    private readonly browser: Transport,
    private readonly file: string,
  ) {
    this.#tab = new StorageTab(browser);
    this.#changes = new StorageChanges(browser, () => this.#storage.keys());
    const messages = browser.messages.pipe(filter((message) => !this.#tab.owns(message)));
    messages.subscribe({ next: (message) => this.#changes.note(message), complete: () => (this.#isOpen = false) });
    this.transport = { ...browser, messages, close: () => this.save().then(browser.close) };
  }

  /** Gives the browser what the file holds, and saves its changes from then on. What Chrome refuses stays in the file. */
  async start(): Promise<void> {
    const { cookies, origins } = readState(this.file);
    const refused = await byDeadline(
      setCookies(
        this.browser,
        cookies.filter((cookie) => !hasExpired(cookie)),
      ),
    );
    for (const { domain } of refused)
      warn(`Chrome refuses a cookie of ${domain} in ${this.file}, so it is not loaded.`);
    this.#cookies = await byDeadline(readCookies(this.browser));
    await this.#tab.open();
    for (const entry of origins.filter(
      ({ origin, localStorage }) => /^https?:/i.test(origin) && localStorage.length > 0,
    )) {
      const origin = originIn(entry);
      const held = await this.#tab.write(origin, entry.localStorage);
      if (held) this.#storage.set(origin, held);
      else warn(`Chrome refuses the local storage of ${origin} in ${this.file}, so not all of it is loaded.`);
    }
    cookieChanges(this.browser, this.#changes.noted$).subscribe(() => this.#queue());
  }

  /** Saves all that has changed until now. Never rejects: it resolves to what went wrong, if anything did. */
  save(): Promise<string | undefined> {
    this.#changes.includeOpenPages();
    return this.#queue();
  }

  /** One save runs at a time, and one more serves all who ask meanwhile. */
  #queue(): Promise<string | undefined> {
    this.#queued ??= this.#saving.then(async () => {
      this.#queued = undefined;
      if (this.#isOpen)
        await this.#write().then(
          () => (this.#problem = undefined),
          (error) => this.#report(error),
        );
      return this.#problem;
    });
    this.#saving = this.#queued;
    return this.#queued;
  }

  async #write(): Promise<void> {
    const origins = this.#changes.take();
    try {
      const after = await byDeadline(readCookies(this.browser), ANSWER_MS);
      const cookies = { before: this.#cookies, after };
      // Cookies do not wait for a renderer, which may be slow to start.
      await this.#merge({ cookies, storage: new Map() });
      const storage: Changes['storage'] = new Map();
      for (const origin of origins) {
        const items = await this.#tab.read(origin);
        if (items) storage.set(origin, { before: this.#storage.get(origin) ?? [], after: items });
      }
      await this.#merge({ cookies: { before: after, after }, storage });
    } catch (error) {
      this.#changes.putBack(origins);
      throw error;
    }
  }

  async #merge(changes: Changes): Promise<void> {
    if (!hasChanges(changes)) return;
    await saveChanges(this.file, changes);
    this.#cookies = changes.cookies.after;
    for (const [origin, { after }] of changes.storage) {
      if (after.length > 0) this.#storage.set(origin, after);
      else this.#storage.delete(origin);
    }
  }

  /** A browser that has gone is told of by the next call. */
  #report(error: unknown): void {
    if (!this.#isOpen) return;
    const problem = `The state was not saved in ${this.file}: ${messageOf(error)}`;
    if (!this.#problem) warn(problem);
    this.#problem = problem;
  }
}

/** Ends the browser if the state cannot be loaded, since its pages would open signed out. */
export async function keepState(browser: Transport, file: string): Promise<StateKeeper> {
  const keeper = new StateKeeper(browser, file);
  try {
    await keeper.start();
    return keeper;
  } catch (error) {
    await browser.close();
    if (error instanceof ReinsError) throw error;
    throw new ReinsError(
      'no-browser',
      `The browser did not take the state in ${file} (${messageOf(error)}). Try again, or update it.`,
    );
  }
}
