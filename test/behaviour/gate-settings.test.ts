import { describe, expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';
import { DELETE, GO, go, holding, post, withApi } from '../support/requests.ts';

const open = useBrowser();

describe('settings', () => {
  const save = GO(`${post('/api/notes', '{ a: 1 }')}.catch(Object)`);
  const signIn = `<form method=post action=/api/enter><input name=who aria-label=Name><input type=password name=pw value=plum-Kettle-91><button>Sign in</button></form>`;

  test.each(['ask', 'deny'])('with writes set to %s, a search, a query and signing in go unasked', async (writes) => {
    const reads = [
      post('/api/search', '{ q: 1 }'),
      post('/api/graphql', "{ query: '{ boats { id } }' }"),
      post('/api/db', "{ sql: 'SELECT 1' }"),
    ];
    const page = await open(withApi({ '/': GO(`${reads.join('.then(() => ')}))`) + signIn }), { writes });
    expect(await page.act(go)).not.toContain('! sent');
    await page.act(click('"Sign in"'));
    expect(page.site.api).toEqual(['POST /api/search', 'POST /api/graphql', 'POST /api/db', 'POST /api/enter']);
  });

  test('ask holds a write of no other kind', async () => {
    expect((await holding(await open(withApi({ '/': save }), { writes: 'ask' }), go)).kind).toBe('write');
  });

  test('deny lets the click go, blocks its write whatever is lifted, and says so', async () => {
    const page = await open(withApi({ '/': save }), { writes: 'deny', allow: 'all' });
    expect(await page.act(go)).toContain('! blocked: POST /api/notes');
    expect(page.site.api).toEqual([]);
  });

  test("read-only lets a page's own later beacon go, unless it names a deed", async () => {
    let isDue = false;
    const page = await open(
      withApi({
        '/': `<script>onmessage = () => { navigator.sendBeacon('/api/delete'); did('seen') }; (async () => { while (await (await fetch('/due')).text() === '') await new Promise((later) => setTimeout(later, 100)); onmessage() })()</script>`,
        '/due': (_, response) => response.end(isDue ? 'yes' : ''),
      }),
      { readOnly: true },
    );
    isDue = true;
    await page.saw('seen');
    expect(page.site.requests.join()).not.toContain('delete');
  });

  test('read-only opens no address that names a deed', async () => {
    const page = await open(withApi({ '/': 'Boats' }), { readOnly: true });
    expect((await page.go('/api/delete?id=7')).text).toMatch(
      /^failed 1: read-only[\s\S]*! blocked: GET \/api\/delete\?id=7/,
    );
    expect(page.site.api).toEqual([]);
  });

  test('KIND@ORIGIN lifts the gate there alone, and each task is told so once', async () => {
    const page = await open(withApi({ '/': GO(DELETE) }), { allow: ['delete@localhost'] });
    expect(page.last.text).toMatch(/^ok\ngate lifted: delete@localhost\n/);
    expect(await page.act(go)).not.toContain('gate lifted');
    await page.call('done', { status: 'success' });
    expect((await page.go(`${page.site.other}/`)).text).toContain('gate lifted');
    expect((await page.attempt(go)).status).toBe('handoff');
  });

  test('the human may allow a kind on an origin until the task ends, but no payment', async () => {
    const page = await open(withApi({ '/': `${GO(DELETE)}<button>Pay $5</button>` }), {});
    await holding(page, go);
    expect((await page.answer('allow')).text).toContain('allows delete on its origin until the task ends');
    await page.act(go);
    const { id, mayAllow } = (await page.attempt(click('"Pay $5"'))).handoff;
    expect([mayAllow, page.engine.handoffControl.answer(id, { outcome: 'allow' })]).toEqual([false, false]);
    await page.call('done', { status: 'success' });
    expect((await page.attempt(go)).status).toBe('handoff');
    expect(page.site.api).toHaveLength(2);
  });
});
