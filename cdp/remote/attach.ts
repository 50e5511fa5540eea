import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ReinsError } from '../../core/failure.ts';
import { type Machine, thisMachine } from '../../host/machine.ts';
import { usualDataFolders } from '../launch/usual-places.ts';
import type { Link } from '../transports/transport.ts';
import { openWebSocketTransport } from '../transports/websocket-transport.ts';
import { causeOf } from './remote.ts';

const PORT_FILE = /^(\d{1,5})\r?\n(\/devtools\/browser[\w/-]*)\s*$/;

/**
 * Links to the user's running browser through its remote-debugging opt-in. That mode serves no `/json/version`,
 * so the address comes from the file that the browser writes in its data folder.
 */
export async function attachToChrome(profile: string | undefined, machine: Machine = thisMachine()): Promise<Link> {
  for (const folder of profile ? [profile] : usualDataFolders(machine)) {
    const [, port, path] =
      PORT_FILE.exec(await readFile(join(folder, 'DevToolsActivePort'), 'utf8').catch(() => '')) ?? [];
    if (!port) continue;
    try {
      const transport = await openWebSocketTransport({ url: `ws://127.0.0.1:${port}${path}` });
      return { transport, owned: false, local: true, visible: true };
    } catch (error) {
      // The file outlives the browser that wrote it.
      if ((error as NodeJS.ErrnoException).code === 'ECONNREFUSED') continue;
      throw new ReinsError(
        'no-browser',
        `The browser of ${folder} did not let Reins in (${causeOf(error)}). Try again, and choose Allow when it asks.`,
      );
    }
  }
  throw new ReinsError(
    'no-browser',
    `No running browser${profile ? ` with the profile ${profile}` : ''} allows remote debugging. ` +
      'In Chrome 144 or later, open chrome://inspect/#remote-debugging and turn it on.',
  );
}
