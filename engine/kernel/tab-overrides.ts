import type { Protocol } from 'devtools-protocol';
import type { CdpEvent, Session } from '../../cdp/connection.ts';
import { emulate } from '../../cdp/emulation.ts';
import { type Failure, failure, messageOf } from '../../core/failure.ts';
import { type Overrides, PERMISSIONS, type Permission } from '../../core/overrides.ts';
import { PERMISSION_BINDING } from '../../core/page-api.ts';
import { originOf } from '../../core/url.ts';
import type { TabRuntime } from './tab-runtime.ts';

/** Where Chrome grants a permission under another description than its name. */
const DESCRIPTORS: { [Name in Permission]?: Protocol.Browser.PermissionDescriptor[] } = {
  // It asks for MIDI as a whole under the name of its stronger half.
  midi: [{ name: 'midi', sysex: true }],
  'local-network-access': [{ name: 'local-network' }, { name: 'loopback-network' }],
};

const namesIn = (overrides: Overrides) => Object.entries(overrides).flatMap(([name, value]) => (value ? name : []));

function permissionMissedIn({ method, params }: CdpEvent): Permission | undefined {
  if (method === 'Network.loadingFailed' && params.corsErrorStatus?.corsError === 'LocalNetworkAccessPermissionDenied')
    return 'local-network-access';
  if (method !== 'Runtime.bindingCalled' || params.name !== PERMISSION_BINDING) return undefined;
  return PERMISSIONS.find((name) => name === params.payload);
}

/** Keeps a tab as `set` has declared it: in each new frame, and on each origin that it comes to. */
export class TabOverrides {
  /** As `name origin`. Chrome keeps a permission by origin, and not by tab. */
  readonly #granted = new Set<string>();

  constructor(private readonly tab: TabRuntime) {}

  get declared(): Overrides {
    return this.tab.standing.overrides;
  }

  prepare(session: Session): void {
    emulate(session, this.declared, namesIn(this.declared), session === this.tab.session).catch(() => {});
  }

  async change(changes: Overrides): Promise<Failure | undefined> {
    const before = this.declared;
    const added = changes.permission && { permission: [...(before.permission ?? []), ...changes.permission] };
    try {
      await this.#apply({ ...before, ...changes, ...added }, Object.keys(changes));
      return undefined;
    } catch (error) {
      await this.#apply(before, Object.keys(changes)).catch(() => {});
      const advice = changes.permission
        ? 'This browser lets only its owner grant a permission. Ask the human to.'
        : 'Chrome refused that. Tabs of one site may share a locale and a time zone: take it back in the other tab first.';
      return failure('unsupported', advice, messageOf(error));
    }
  }

  watch(event: CdpEvent): void {
    const { method, params } = event;
    const { tab } = this;
    const loads =
      method === 'Page.frameStartedNavigating'
        ? params
        : method === 'Page.frameNavigated' && { frameId: params.frame.id, url: params.frame.url };
    if (loads && loads.frameId === tab.targetId) this.#grant(originOf(loads.url)).catch(() => {});
    const asked = permissionMissedIn(event);
    if (asked) tab.notify({ kind: tab.kernel.link.owned ? 'permission' : 'prompt', text: asked });
  }

  async revoke(): Promise<void> {
    const granted = [...this.#granted].map((each) => each.split(' ') as [Permission, string]);
    this.#granted.clear();
    await Promise.allSettled(granted.map(([name, origin]) => this.#setPermission(name, origin, 'prompt')));
  }

  async #apply(overrides: Overrides, names: string[]): Promise<void> {
    const { tree, standing } = this.tab;
    standing.overrides = overrides;
    // A frame that shares its renderer with another has the override already, and refuses a second.
    for (const session of tree.sessions)
      if (session !== tree.main.session) emulate(session, overrides, names, false).catch(() => {});
    await emulate(tree.main.session, overrides, names, true);
    if (names.includes('permission'))
      await (overrides.permission ? this.#grant(originOf(tree.main.url)) : this.revoke());
    for (const frame of tree.all) if (frame.knownWorld) frame.tell('restyle');
  }

  async #grant(origin: string): Promise<void> {
    const due = (this.declared.permission ?? []).filter(
      (each) => origin !== 'null' && (each.origin ?? origin) === origin && !this.#granted.has(`${each.name} ${origin}`),
    );
    await Promise.all(
      due.map(({ name }) =>
        this.#setPermission(name, origin, 'granted').then(() => this.#granted.add(`${name} ${origin}`)),
      ),
    );
  }

  #setPermission(name: Permission, origin: string, setting: 'granted' | 'prompt'): Promise<unknown> {
    const { kernel, targetId } = this.tab;
    const browserContextId = kernel.link.owned ? undefined : kernel.sessions.contextOf(targetId);
    const browser = kernel.ports.connection.session();
    const set = (permission: Protocol.Browser.PermissionDescriptor) =>
      browser.send('Browser.setPermission', { permission, origin, setting, browserContextId });
    return Promise.all((DESCRIPTORS[name] ?? [{ name }]).map(set));
  }
}
