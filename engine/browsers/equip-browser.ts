import { parseProxy } from '../../cdp/launch/proxy.ts';
import { withCertificateExceptions } from '../../cdp/transports/certificate-exceptions.ts';
import { withProxyCredentials } from '../../cdp/transports/proxy-credentials.ts';
import type { Connector } from '../../cdp/transports/transport.ts';
import type { Settings } from '../../core/settings.ts';
import { matchesOrigin } from '../../policy/origins.ts';
import { prepareStateFile } from './state-file.ts';
import type { StateKeeper } from './state-keeper.ts';

interface EquippedBrowser {
  connector: Connector;
  /** Brings the state file up to date. Resolves to what went wrong, if anything did. */
  saveState(): Promise<string | undefined>;
}

/**
 * Gives each link its saved state, its certificate exceptions and the proxy's credentials. All that happens beneath
 * the kernel, so none of it is in a reply, trace or journal. Throws a ReinsError for a state file that cannot be used.
 */
export function equipBrowser(connect: Connector, { state, insecure = [], proxy: address }: Settings): EquippedBrowser {
  const file = state && prepareStateFile(state);
  const proxy = address ? parseProxy(address) : undefined;
  const isInsecure = (url: string) => insecure.some((host) => matchesOrigin(host, url.replace(/^wss:/, 'https:')));
  let keeper: StateKeeper | undefined;
  return {
    async connector() {
      const link = await connect();
      let { transport } = link;
      if (file) {
        keeper = await (await import('./state-keeper.ts')).keepState(transport, file);
        transport = keeper.transport;
      }
      if (proxy?.credentials) transport = withProxyCredentials(transport, proxy);
      if (insecure.length > 0) transport = withCertificateExceptions(transport, isInsecure);
      return { ...link, transport };
    },
    saveState: async () => keeper?.save(),
  };
}
