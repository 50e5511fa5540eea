import { byDeadline } from '../../cdp/remote/deadline.ts';
import { request } from '../../cdp/transports/request.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { connectorFor } from './connector.ts';

/** Reaches the browser that the settings name, asks what it is, and lets go. Rejects with a ReinsError. */
export async function browserVersion(settings: Settings): Promise<string> {
  const { transport } = await connectorFor(settings)();
  try {
    return (await byDeadline(request(transport, 'Browser.getVersion'), 10_000)).product;
  } catch (cause) {
    throw new ReinsError('unresponsive', 'The browser did not answer. Restart it.', { cause });
  } finally {
    await transport.close();
  }
}
