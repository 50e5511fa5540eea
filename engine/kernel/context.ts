import { TargetSessions } from '../../cdp/target-sessions.ts';
import type { LinkTraits } from '../../cdp/transports/transport.ts';
import { PageError } from '../../core/failure.ts';
import { CONSOLE_PATH } from '../../core/handoff.ts';
import type { Mock, Overrides } from '../../core/overrides.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import { LOCAL_ORIGIN, originOf } from '../../core/url.ts';
import type { Caller } from '../../perception/perceiver.ts';
import { RefTable } from '../../perception/refs.ts';
import { mayLoad } from '../../policy/origins.ts';
import { Downloads } from '../../streams/downloads.ts';
import { isAgentTab } from '../../streams/target-facts.ts';
import type { KernelSettings } from './io.ts';
import type { Ports } from './ports.ts';
import type { TabRuntime } from './tab-runtime.ts';
import { Takeovers } from './takeovers.ts';

/** A listener on loopback answers to any of these names. */
const sameListener = (origin: string) =>
  origin.replace(/\/\/(localhost|\[::1\]|0\.0\.0\.0|127(\.\d+){3}|[^/:]+\.localhost)\.?(?=:)/, '//loopback');

/** What the effects of all of one kernel's machines share. */
export class KernelContext {
  readonly caller: Caller;
  readonly tabs = new Map<string, TabRuntime>();
  /** The targets that the engine has opened in a browser that is not its own. */
  readonly opened = new Set<string>();
  readonly takeovers = new Takeovers();
  readonly sessions: TargetSessions;
  readonly downloads: Downloads;
  /** By target, what `set` and `mock` have declared. It outlasts a tab's session, which the extension may lose. */
  readonly standing = new Map<string, { overrides: Overrides; mocks: Mock[] }>();
  /** How many tasks have ended. */
  tasks = 0;
  link: LinkTraits = { owned: false, local: true, visible: false };
  lastActedIn: TabRuntime | undefined;
  readonly #forbidden = new Set<string>();
  readonly #counts = new Map<string, number>();

  constructor(
    readonly ports: Ports,
    readonly settings: KernelSettings,
  ) {
    const { connection, host } = ports;
    const tabs = () => [...this.tabs.values()];
    connection.events$.subscribe(
      ({ method, params }) => method === 'Target.targetDestroyed' && this.standing.delete(params.targetId),
    );
    this.caller = { refs: new RefTable(settings.refsGiven), budget: settings.budget };
    this.sessions = new TargetSessions(connection, {
      attachesByItself: () => this.attachesByItself,
      isWanted: (target) =>
        (this.link.owned || tabs().some(({ targetId }) => targetId === target.openerId)) &&
        isAgentTab(target, (url) => this.mayShow(url)),
    });
    this.downloads = new Downloads({
      connection,
      link: () => this.link,
      tabOf: (frame) => tabs().find((tab) => tab.hasFrame(frame)),
      keep: (file) => host('keepDownload', file),
      discard: (file) => host('discardDownload', file),
    });
  }

  get attachesByItself(): boolean {
    return this.link.owned || this.settings.origins !== undefined || this.settings.rules.writes !== undefined;
  }

  /** Someone else than the agent may use the browser without a takeover. */
  get mayHaveHuman(): boolean {
    return this.link.visible || !this.link.owned;
  }

  get isAtWork(): boolean {
    return [...this.tabs.values()].some(({ isInCall }) => isInCall);
  }

  /** Now and then, forgets old refs whose document has gone. */
  sweepRefs(): void {
    this.caller.refs.sweep((entry) => {
      const home = this.tabs.get(entry.tab);
      return home?.session !== undefined && home.tree.frameOf(entry) !== undefined;
    });
  }

  /** `h1`, `h2`, … for the prefix `h`. */
  nextId(prefix: string): string {
    const count = (this.#counts.get(prefix) ?? 0) + 1;
    this.#counts.set(prefix, count);
    return `${prefix}${count}`;
  }

  tab(id: string): TabRuntime {
    const tab = this.tabs.get(id);
    if (!tab) throw new PageError(`${id} has closed.`);
    return tab;
  }

  forbid(origin: string): void {
    this.#forbidden.add(sameListener(origin));
  }

  mayLoad(given: string): boolean {
    // With a mark in its host, an address would not parse.
    const url = given.replaceAll(SECRET_MARK, 'secret');
    if (originOf(url) === LOCAL_ORIGIN) return this.settings.hasFiles === true;
    const listener = sameListener(originOf(url));
    if (listener.startsWith('http://loopback:') && URL.parse(url)?.pathname === CONSOLE_PATH) return false;
    return !this.#forbidden.has(listener) && mayLoad(url, this.settings.origins);
  }

  /** In a browser that is not Reins' own, tabs can be anywhere before the engine sees them. */
  mayShow(url: string): boolean {
    return this.link.owned || !/^(https?|file|view-source):/.test(url) || (url.startsWith('http') && this.mayLoad(url));
  }
}
