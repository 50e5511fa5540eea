import { serveHttp } from '../../agent/mcp/http.ts';
import { ReinsError } from '../../core/failure.ts';
import { SERVING } from '../../core/limits.ts';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { openAttendedEngine } from '../attended-engine.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT } from '../printout.ts';
import { stopSignal } from '../signals.ts';
import { idleTime, wholeNumber } from '../whole-number.ts';

/** Serves many clients from one Chrome, until a signal. */
export async function mcpHttp({ values, settings, privatePaths }: Invocation): Promise<number> {
  const { http = '', maxClients = String(SERVING.clients), idle } = values;
  const token = process.env.REINS_TOKEN || undefined;
  if (token && !/^[!-~]{16,}$/.test(token)) {
    throw new ReinsError('bad-arguments', 'REINS_TOKEN needs at least 16 ASCII characters and no spaces.');
  }
  if (settings.record) throw new ReinsError('bad-arguments', "--record keeps one client's journal. Leave out --http.");
  const options = {
    token,
    port: wholeNumber(http, { flag: '--http', min: 0, max: 65_535 }),
    maxClients: wholeNumber(maxClients, { flag: '--max-clients', min: 1, max: 10_000 }),
    idleMs: idleTime(idle),
  };

  const stopped = stopSignal();
  const browser = shareBrowser(settings);
  const openEngine = (name?: string) =>
    openAttendedEngine({ name, settings, privatePaths, connector: browser.connector() });
  // Bad settings stop the start, rather than each client's first call.
  await (await openEngine()).close();
  const server = await serveHttp({ ...options, forms: settings.forms, openEngine });
  console.error(`Serving MCP at ${server.url}\nAuthorization: Bearer ${token ? '$REINS_TOKEN' : server.token}`);
  await stopped;
  await server.close();
  await browser.close();
  return EXIT.ok;
}
