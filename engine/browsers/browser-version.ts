import { request } from '../../cdp/transports/request.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { connectorFor } from './connector.ts';

/** Reaches the browser that the settings name, asks what it is, and lets go. Rejects with a ReinsError. */
export async function browserVersion(settings: Settings): Promise<string> {
  const { transport } = await connectorFor(settings)();
  const patience = setTimeout(() => void transport.close(), 10_000);
  try {
    return (await request(transport, 'Browser.getVersion')).product;
  } catch (cause) {
    throw new ReinsError('unresponsive', 'The browser did not answer. Restart it.', { cause });
  } finally {
    clearTimeout(patience);
    await transport.close();
  }
}
