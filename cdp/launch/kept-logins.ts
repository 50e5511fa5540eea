import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, ReinsError } from '../../core/failure.ts';
import type { CdpEvent } from '../connection.ts';
import { cookieChanges } from '../transports/cookie-changes.ts';
import { postIn } from '../transports/request.ts';
import type { Transport } from '../transports/transport.ts';

const withProfile = z.looseObject({ profile: z.looseObject({}).default({}) });
/** The name is reserved, so it has no cookies. */
const NO_SITE = { origin: 'https://reins.invalid', storageTypes: 'cookies' };

/** A file that is missing or damaged is Chrome's to make anew. */
const readPreferences = (file: string) =>
  readFile(file, 'utf8')
    .then((text) => withProfile.parse(JSON.parse(text)))
    .catch(() => undefined);

/**
 * Chrome stores session cookies with the others, and drops them at the start unless it reopens the last tabs or has
 * crashed. So the last exit is marked as a crash, which opens no tab. The cookies stay in Chrome's encrypted store.
 */
export async function keepSessionCookies(profile: string, flags: string[]): Promise<void> {
  const chosen = flags.findLast((flag) => flag.startsWith('--profile-directory='))?.replace(/^.*?=/, '');
  const lastUsed = (await readPreferences(join(profile, 'Local State')))?.profile.last_used;
  const file = join(profile, chosen ?? String(lastUsed || 'Default'), 'Preferences');
  const preferences = await readPreferences(file);
  if (!preferences || preferences.profile.exit_type === 'Crashed') return;
  preferences.profile.exit_type = 'Crashed';
  try {
    await writeFile(`${file}.reins`, JSON.stringify(preferences), { mode: 0o600 });
    await rename(`${file}.reins`, file);
  } catch (error) {
    throw new ReinsError(
      'no-browser',
      `The profile cannot be written (${messageOf(error)}). Choose another --profile.`,
    );
  }
}

/** Chrome writes cookies to disk every 30 s, and after any deletion, even of nothing. Only a tab can ask for one. */
export function flushCookies(transport: Transport): void {
  const tabs = new Map<string, string | undefined>();
  transport.messages.subscribe((message) => {
    const { method, params } = message as CdpEvent;
    if (method === 'Target.attachedToTarget' && params.targetInfo.type === 'page')
      tabs.set(params.sessionId, params.targetInfo.browserContextId);
    if (method === 'Target.detachedFromTarget') tabs.delete(params.sessionId);
  });
  cookieChanges(transport).subscribe(() => {
    const oneTabEach = new Map([...tabs].map(([sessionId, context]) => [context, sessionId]));
    for (const sessionId of oneTabEach.values())
      postIn({ transport, sessionId }, 'Storage.clearDataForOrigin', NO_SITE);
  });
}
