import type { Typed } from '../../core/action.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import { NAMED_SECRETS } from '../../core/steps.ts';
import { mayBeKey } from '../../core/text.ts';
import { matchesOrigin } from '../../policy/origins.ts';
import { isWord, type Scrubber, type Secret, scrubberFor } from '../../policy/scrub.ts';
import type { HostOperations } from '../kernel/io.ts';
import { HiddenAddresses } from './hidden-addresses.ts';
import { keepNewest } from './keep-newest.ts';
import { runSecretCommand, type SecretCommand } from './secret-command.ts';
import type { NamedSecret } from './settings-file.ts';
import { freshCode } from './totp.ts';

interface SealedText {
  text: string;
  to?: string;
  /** Only the caller's text can name a secret. A page's is sealed since a part of it is hidden. */
  from: 'caller' | 'list' | 'human' | 'page';
  /** It was opened for a secret field, or vouched for as a secret. */
  isSecret?: boolean;
  /** What each name in it stood for as it was last opened. A field is read back against the code that was typed. */
  filled?: Map<string, string>;
}

const MOST_SEALED = 500;
const MOST_LEARNED = 200;

const NOT_AT_HOME = failure(
  'bad-secret',
  "That secret is not for this page's origin, so nothing was typed. Check that this is the right site.",
);

/** Holds the text that the kernel knows only by handle, and every secret that must be scrubbed. */
export class Vault {
  readonly addresses = new HiddenAddresses();
  readonly #named: Map<string, NamedSecret>;
  /** By name: the commands that are running, or have given their secret. */
  readonly #outputs = new Map<string, Promise<string | Failure>>();
  readonly #closed = new AbortController();
  /** A page's text is kept apart, so that no amount of it pushes out the steps that wait. */
  readonly #sealed = { given: new Map<number, SealedText>(), found: new Map<number, SealedText>() };
  /** By the field that holds it, or by itself and its origin once no field does. */
  readonly #learned = new Map<string, Secret>();
  /** The single words that the caller has typed into ordinary fields. */
  readonly #commonWords = new Set<string>();
  #scrubber: Scrubber | undefined;
  #count = 0;
  /** The caller may have been shown a mark. */
  hasHidden = false;

  constructor(named: Record<string, NamedSecret>) {
    this.#named = new Map(Object.entries(named));
  }

  /** It is the same object for as long as the secrets are the same. */
  get scrubber(): Scrubber {
    this.#scrubber ??= scrubberFor(
      [...this.#named.values(), ...this.#learned.values()].map((secret) => ({
        ...secret,
        isCommon: this.#commonWords.has(secret.value),
      })),
    );
    return this.#scrubber;
  }

  /** Scrubs what came from a page, and keeps the originals that may have to go back to it. */
  scrubFromPage<Data>(data: Data, origin: string | undefined): Data {
    const source = origin === undefined ? undefined : { origin };
    return this.scrubber.data(data, source, (original, key) => {
      this.hasHidden = true;
      this.addresses.note(original, origin, (address) => this.scrubber.text(address, source));
      return key === 'verbatim' ? { handle: this.seal({ text: original, from: 'page' }) } : undefined;
    });
  }

  seal(entry: SealedText): number {
    const kept = entry.from === 'page' ? this.#sealed.found : this.#sealed.given;
    kept.set(++this.#count, entry);
    keepNewest(kept, MOST_SEALED);
    return this.#count;
  }

  /** Gives the text in plain, unless it is or holds a secret. */
  async open(args: Parameters<HostOperations['openText']>[0]): Promise<Typed | Failure> {
    const typed = await this.#open(args);
    if (!args.runs || !('handle' in typed)) return typed;
    const { text, isSecret } = this.#entry(typed.handle);
    return { ...typed, masked: isSecret ? SECRET_MARK : this.scrubber.text(text) };
  }

  async #open({ handle, origin, secret, key }: Parameters<HostOperations['openText']>[0]): Promise<Typed | Failure> {
    const entry = this.#entry(handle);
    const { text, to, from } = entry;
    const names =
      from === 'caller' ? [...`${text} ${to ?? ''}`.matchAll(NAMED_SECRETS)].map(([, name]) => name ?? '') : [];
    const known = names.filter((name) => this.#named.has(name));
    if (known.some((name) => !this.#named.get(name)?.origins.some((pattern) => matchesOrigin(pattern, origin))))
      return NOT_AT_HOME;
    // In an ordinary field, {{name}} may be part of a template.
    if (known.length === 0 && text === `{{${names[0]}}}` && (secret || key || text === text.toUpperCase())) {
      const offer =
        this.#named.size > 0
          ? `The named secrets are ${[...this.#named.keys()].join(', ')}.`
          : 'None are set: ask the human to take over.';
      return failure('bad-secret', `There is no secret of that name. ${offer}`);
    }
    if (known.length > 0)
      return (
        (await this.#fill(entry, known, origin)) ?? { handle, name: known[0], amongText: text !== `{{${known[0]}}}` }
      );
    entry.isSecret = secret || (key && mayBeKey(text));
    if (entry.isSecret) return { handle };
    if (key || from === 'page' || [text, to ?? ''].some((part) => this.scrubber.text(part, 'caller') !== part))
      return { handle, isOrdinary: true };
    if (isWord(text)) this.#noteCommon(text);
    return { text, ...(to !== undefined && { to }) };
  }

  async #fill(entry: SealedText, names: string[], origin: string): Promise<Failure | undefined> {
    const filled = new Map<string, string>();
    const wanted = [...this.#named].filter(([name]) => names.includes(name));
    for (const [name, secret] of wanted) {
      const value = secret.command ? await this.#outputOf(name, secret, secret.command) : secret.value;
      if (isFailure(value)) return value;
      if (!secret.totp) filled.set(name, value);
    }
    // Codes come last, since a command may wait for a person.
    for (const [name, { totp }] of wanted) {
      if (!totp) continue;
      const code = await freshCode(totp);
      this.learn(code, origin);
      filled.set(name, code);
    }
    entry.filled = filled;
    return undefined;
  }

  /** A command runs once, unless it fails. */
  #outputOf(name: string, secret: NamedSecret, command: SecretCommand): Promise<string | Failure> {
    const output =
      this.#outputs.get(name) ??
      runSecretCommand(name, command, { signal: this.#closed.signal }).then((value) => {
        if (isFailure(value)) this.#outputs.delete(name);
        else {
          this.#named.set(name, { ...secret, value });
          this.#scrubber = undefined;
        }
        return value;
      });
    this.#outputs.set(name, output);
    return output;
  }

  /** Ends any command that is still running. */
  close(): void {
    this.#closed.abort();
  }

  /** The text behind a handle, with named secrets filled in. A secret is scrubbed from then on. */
  spend(handle: number, { part = 'text', origin }: { part?: 'text' | 'to'; origin?: string } = {}): string {
    const { [part]: text = '', filled, isSecret } = this.#entry(handle);
    if (isSecret) this.learn(text, origin);
    return filled ? text.replace(NAMED_SECRETS, (all, name) => filled.get(name) ?? all) : text;
  }

  learn(value: string, origin: string | undefined): void {
    this.#keep(`${origin} ${value}`, value, origin);
  }

  /** Follows what a secret field holds. The beginnings of a value that is still being typed are not kept. */
  learnField(field: string, value: string, origin: string | undefined): void {
    const before = this.#learned.get(field)?.value;
    const isTyping =
      before !== undefined &&
      (value.startsWith(before) || (value !== '' && before.length < 6 && before.startsWith(value)));
    if (before && !isTyping) this.learn(before, origin);
    this.#keep(field, value, origin);
  }

  /** Whether the caller's text has a mark where the real text should be. */
  holdsMark(text: string): boolean {
    return this.hasHidden && [SECRET_MARK, encodeURI(SECRET_MARK)].some((mark) => text.includes(mark));
  }

  #keep(key: string, value: string, origin: string | undefined): void {
    if (this.#learned.get(key)?.value === value) return;
    this.#learned.set(key, { value, origins: origin === undefined ? undefined : [origin] });
    keepNewest(this.#learned, MOST_LEARNED);
    this.#scrubber = undefined;
  }

  #noteCommon(word: string): void {
    this.#commonWords.add(word);
    keepNewest(this.#commonWords, MOST_LEARNED);
    if ([...this.#named.values(), ...this.#learned.values()].some(({ value }) => value === word))
      this.#scrubber = undefined;
  }

  #entry(handle: number): SealedText {
    const entry = this.#sealed.given.get(handle) ?? this.#sealed.found.get(handle);
    if (!entry) throw new Error('The text of this step is no longer kept. Send it again.');
    return entry;
  }
}
