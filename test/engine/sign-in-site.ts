import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openEngine } from '../../engine/open-engine.ts';
import { drive } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

export const SESSION = 'quince-4417';
export const TOKEN = 'medlar-9052';

const html = (response, headers, body) =>
  response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body);

/** Signs in with a session cookie and a token in local storage. `/` says which it has, and shows neither. */
export async function serveSignIn(more = {}) {
  const site = await serveSite({
    '/in': (_, response) =>
      html(
        response,
        { 'set-cookie': `sid=${SESSION}; HttpOnly` },
        `<script>localStorage.token = '${TOKEN}'</script>In`,
      ),
    '/out': (_, response) =>
      html(response, { 'set-cookie': 'sid=; Max-Age=0' }, `<script>localStorage.removeItem('token')</script>Out`),
    '/': ({ headers: { cookie = '' } }, response) =>
      html(
        response,
        {},
        `cookie ${cookie.includes(SESSION)}, <script>document.write('token ' + ('token' in localStorage))</script>`,
      ),
    ...more,
  });
  onTestFinished(site.close);
  return site;
}

export const SIGNED_IN = 'cookie true, token true';
export const SIGNED_OUT = 'cookie false, token false';

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-logins-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** An engine with a browser of its own. */
export function agent(site, settings, options = {}) {
  const engine = openEngine({ settings: { headless: true, ...settings }, ...options });
  onTestFinished(() => engine.close());
  return drive(engine, site);
}

export const stateIn = (file) => JSON.parse(readFileSync(file, 'utf8'));
export const valuesIn = (file) => {
  const { cookies, origins } = stateIn(file);
  return [...cookies, ...origins.flatMap(({ localStorage }) => localStorage)].map(({ value }) => value);
};
