import { unescape as percentDecode } from 'node:querystring';
import type { Protocol } from 'devtools-protocol';
import { callPage } from '../../cdp/page-frame.ts';
import type { LogOperations } from '../../core/log-api.ts';
import type { Performed } from '../../core/operations.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import { cut } from '../../core/text.ts';
import { PAGE_SCRIPTS } from '../../page/scripts.generated.ts';
import { maskNamed, maskStored } from '../../policy/masking.ts';
import type { BrowserLink } from './browser-link.ts';
import type { Exchanges } from './exchanges.ts';
import type { SourceMaps } from './source-maps.ts';
import type { Vault } from './vault.ts';

const LONGEST_STORED = 2_000;
const MOST_STORED = 500;

type Cookie = Pick<Protocol.Network.Cookie, 'name' | 'value'> & Partial<Protocol.Network.Cookie>;

/** A cookie that is kept from the page's scripts is kept from the model too. */
function cookieLine({ name, value, httpOnly, secure, sameSite, path, domain, expires = 0 }: Cookie): string {
  const traits = [
    domain?.startsWith('.') && `domain ${domain}`,
    path !== '/' && path && `path ${path}`,
    expires > 0 && `until ${new Date(expires * 1_000).toISOString().slice(0, 10)}`,
    httpOnly && 'HttpOnly',
    secure && 'Secure',
    sameSite && `SameSite=${sameSite}`,
  ].filter(Boolean);
  const shown = httpOnly ? SECRET_MARK : maskStored(name, percentDecode(value));
  return `cookie ${name} = ${shown}${traits.length > 0 ? ` (${traits.join(', ')})` : ''}`;
}

function cookiesIn(header: string): Cookie[] {
  const pairs = header
    .split('; ')
    .filter(Boolean)
    .map((pair) => (pair.includes('=') ? pair : `=${pair}`).split(/=(.*)/s));
  return pairs.map(([name = '', value = '']) => ({ name, value }));
}

export function logOperations(link: BrowserLink, vault: Vault, exchanges: Exchanges): Performed<LogOperations> {
  const scrub = <Data>(data: Data, session: string | undefined) =>
    vault.scrubFromPage(data, link.origins.ofSession(session));
  let maps: Promise<SourceMaps> | undefined;
  return {
    // The tab may have left the request's origin since, so every origin's weak secrets are looked for.
    describeRequest: async ({ requestId, hasAnswer }) =>
      vault.scrubFromPage(await exchanges.describe(requestId, hasAnswer), undefined),

    describeObjects({ session, objects }) {
      const functionDeclaration = `function () { ${PAGE_SCRIPTS.printer} return printer.toJson(this, false) }`;
      const describe = async (objectId: string) => {
        const { result } = await link.side
          .session(session)
          .send('Runtime.callFunctionOn', { objectId, functionDeclaration, silent: true });
        return typeof result.value === 'string' ? scrub(maskNamed(result.value), session) : null;
      };
      return Promise.all(objects.map((objectId) => describe(objectId).catch(() => null)));
    },

    async mapPlaces({ session, frames, places }) {
      maps ??= import('./source-maps.ts').then(({ SourceMaps }) => new SourceMaps());
      return scrub(await (await maps).originalsOf(link.side.session(session), frames, places), session);
    },

    async readStorage({ session: id, world }) {
      const session = link.side.session(id);
      const [{ local, session: passing, cookies: visible }, all] = await Promise.all([
        callPage(session, world, 'storage', []),
        session.send('Network.getCookies', {}).catch(() => undefined),
      ]);
      const entries = (store: string, pairs: [string, string][]) =>
        pairs
          .slice(0, MOST_STORED)
          .map(([key, value]) => `${store} ${key} = ${maskStored(key, cut(value, 10 * LONGEST_STORED))}`);
      const lines = [
        ...(all?.cookies ?? cookiesIn(visible)).map(cookieLine),
        ...entries('local', local),
        ...entries('session', passing),
      ];
      return { lines: scrub(lines, id).map((line) => cut(line, LONGEST_STORED)), hasAllCookies: all !== undefined };
    },
  };
}
