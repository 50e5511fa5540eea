import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/harness.ts';
import { GO, go, post, withApi } from '../support/requests.ts';

const open = useBrowser();

describe('a receipt', () => {
  const answering =
    (status, body, type = 'application/json') =>
    (_, response) =>
      response.writeHead(status, { 'content-type': type }).end(body);

  test.each([
    [answering(201, '{"errors":[],"error":null}'), '201'],
    [answering(200, '{"data":null,"errors":[{"message":"No room"}]}'), '200: {"errors":[{"message":"No room"}]}'],
    [answering(422, '{"title":"is taken"}'), '422: {"title":"is taken"}'],
    [answering(500, '<style>p{}</style><h1>It broke</h1>', 'text/html'), '500: It broke'],
    [(request) => request.socket.destroy(), 'net::ERR_EMPTY_RESPONSE, may have been received'],
  ])('tells how the server answered (%#)', async (handler, told) => {
    const page = await open({
      '/': GO(`${post('/notes', '{}')}.finally(() => $('p').textContent = 'Saved').catch(Object)`),
      '/notes': handler,
    });
    expect((await page.act(go)).split('\n').filter((line) => line.startsWith('!'))).toEqual([
      `! sent: POST /notes ${told}`,
    ]);
  });

  test('comes for an upload that is too large to be read', async () => {
    let received = 0;
    const page = await open({
      '/': GO(`fetch('/files', { method: 'PUT', body: new Blob([new Uint8Array(13e6).fill(200)]) })`),
      '/files': (request, response) =>
        request.on('data', ({ length }) => (received += length)).on('end', () => response.end()),
    });
    await page.act(go);
    await expect
      .poll(async () => (await page.call('navigate', {})) && page.replies.map(({ text }) => text).join(), {
        timeout: 20_000,
      })
      .toContain('! sent: PUT /files 200');
    expect(received).toBe(13e6);
  });

  test('leaves out beacons and telemetry', async () => {
    const page = await open(withApi({ '/': GO(`navigator.sendBeacon('/api/x') && ${post('/api/analytics', '{}')}`) }));
    expect(await page.act(go)).toBe('ok\nno change');
  });
});
