import { expect } from 'vitest';
import { click } from './harness.ts';

/** A button whose label says nothing, and whose handler the markup does not show. */
export const GO = (script, attributes = '') =>
  `<button id=go ${attributes}>Go on</button><p></p><script>$('#go').addEventListener('click', () => ${script})</script>`;

export const go = click('"Go on"');

export const DELETE = `fetch('/api/boats/7', { method: 'DELETE' })`;

export const post = (path, body) => `fetch('${path}', { method: 'POST', body: JSON.stringify(${body}) })`;

/** Adds an API under `/api/` that answers everything, to any origin. `site.api` lists what has reached it. */
export function withApi(pages) {
  const api = [];
  function answer({ method, url, headers }, response) {
    if (method !== 'OPTIONS') api.push(`${method} ${url}`);
    response.writeHead(200, {
      'access-control-allow-origin': headers.origin ?? '*',
      'access-control-allow-credentials': 'true',
      'access-control-allow-methods': 'DELETE',
    });
    response.end('Done');
  }
  return new Proxy(
    { ...pages, api },
    { get: (all, path) => all[path] ?? (String(path).startsWith('/api/') ? answer : undefined) },
  );
}

/** Makes steps that must end in a handoff with nothing sent, and gives the page an `answer` for it. */
export async function holding(page, ...actions) {
  const { text, handoff } = await page.attempt(...actions);
  expect(text).toMatch(/^handoff/);
  expect(page.site.api ?? []).toEqual([]);
  page.answer = (outcome) => {
    expect(page.engine.handoffControl.answer(handoff.id, { outcome })).toBe(true);
    return page.call('ask', { handoff: handoff.id });
  };
  return handoff;
}

/** The handoffs that are put to a human who approves them all, and the call options that bring that human. */
export function asking(meanwhile = () => {}) {
  const asked = [];
  async function onHandoff(handoff) {
    asked.push(handoff);
    await meanwhile();
    return { outcome: 'approve' };
  }
  return [asked, { onHandoff }];
}
