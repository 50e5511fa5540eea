import { launchChrome } from '../../cdp/launch/launch.ts';
import { connectEndpoint } from '../../cdp/remote/endpoint.ts';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { transportContract } from './transport-contract.ts';
import { launchWithPort, wire } from './wire.ts';

transportContract('a pipe', () => launchChrome({ headless: true }));

transportContract('a WebSocket', async () => {
  const chrome = await launchWithPort();
  const { transport } = await connectEndpoint({ url: chrome.http });
  return { transport, dispose: chrome.transport.close };
});

transportContract('a context of a shared browser, beside a client that auto-attaches', async () => {
  const shared = shareBrowser({ headless: true });
  const neighbour = wire((await shared.connector()()).transport);
  await neighbour.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
  const { transport } = await shared.connector()();
  return { transport, dispose: shared.close };
});
