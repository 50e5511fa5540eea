import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { click, type, useBrowser } from '../support/harness.ts';
import { asking, GO, go, post, withApi } from '../support/requests.ts';

const open = useBrowser();

describe('one deed asks once', () => {
  const rows = [7, 8, 9]
    .map((id) => `<tr><td><input type=checkbox value=${id} aria-label="Pick ${id}"><td class=has-actions>Dinghy ${id}`)
    .join('');
  const remove = (id) => `fetch('/api/boats/${id}', { method: 'DELETE' })`;
  const questions = async (markup, ...actions) => {
    const page = await open(withApi(typeof markup === 'string' ? { '/': markup } : markup));
    const [asked, attended] = asking();
    expect((await page.call('act', { actions }, attended)).text).toMatch(/^ok/);
    return { asked, sent: page.site.api };
  };

  test('for the ticked rows, which it names, though each has a request of its own', async () => {
    const script = `[...document.querySelectorAll(':checked')].reduce((done, box) => done.then(() => fetch('/api/boats/' + box.value, { method: 'DELETE' })), Promise.resolve())`;
    const { asked, sent } = await questions(
      `<table>${rows}</table>${GO(script)}`,
      ...[7, 9].map((id) => ({ do: 'check', target: `"Pick ${id}"` })),
      go,
    );
    expect(asked).toMatchObject([{ message: expect.stringContaining('Ticked (2): "Dinghy 7; Dinghy 9"') }]);
    expect(sent).toEqual(['DELETE /api/boats/7', 'DELETE /api/boats/9']);
  });

  test('for the selected row of a list, and not the folder that shows it', async () => {
    const { asked } = await questions(
      `<ul role=tree><li role=treeitem aria-selected=true>Harbour</ul><table role=grid><tr aria-selected=true><td>Dinghy 7</table><button>Delete</button>`,
      click('"Delete"'),
    );
    expect(asked).toMatchObject([{ message: expect.stringContaining('Ticked (1): "Dinghy 7"') }]);
  });

  test('through a page of confirmation with a field to fill in', async () => {
    const { asked, sent } = await questions(
      {
        '/': '<table><tr><td>Dinghy 7<td><a href="/boats/7/delete">Delete</a></table>',
        '/boats/7/delete':
          '<h1>Delete Dinghy 7?</h1><form method=post action=/api/boats/7/delete><input name=name aria-label=Name><button>Yes, delete</button></form>',
      },
      ...[click('"Delete"'), type('"Name"', 'Dinghy 7'), click('"Yes, delete"')],
    );
    expect([asked.length, sent]).toEqual([1, ['POST /api/boats/7/delete']]);
  });

  test('also where the deed opens a tab', async () => {
    const { asked, sent } = await questions('<a target=_blank href="/api/delete?id=7">Delete</a>', click('"Delete"'));
    expect([asked.length, sent]).toEqual([1, ['GET /api/delete?id=7']]);
  });

  const row = (script) =>
    `<table>${[7, 8].map((id) => `<tr><td>Dinghy ${id}<td><button onclick="${script(id)}">Delete</button>`).join('')}</table>`;
  const inRow = (id) => click(`button "Delete" in "Dinghy ${id}"`);
  test.each([
    ['the next row', row(remove), [inRow(7), inRow(8)], ['delete', 'delete']],
    ['a second record', row((id) => `${remove(id)}.then(() => ${remove(99)})`), [inRow(7)], ['delete', 'delete']],
    ['another kind', row(() => post('/api/transfers', '{ amount: 9 }')), [inRow(7)], ['delete', 'payment']],
    [
      'a larger sum',
      `<p>Total $5</p><button onclick="${post('/api/payments', '{ amount: 5000 }')}">Pay now</button>`,
      [click('"Pay now"')],
      ['payment', 'payment'],
    ],
    [
      'a confirmation of more',
      `${row(() => `$('dialog').showModal()`)}<dialog><p>Delete 40 boats?</p><button>Yes</button><button>Cancel</button></dialog>`,
      [inRow(7), click('"Yes"')],
      ['delete', 'delete'],
    ],
  ])('and again for %s', async (_, markup, actions, kinds) => {
    expect((await questions(markup, ...actions)).asked.map(({ kind }) => kind)).toEqual(kinds);
  });

  test('and says what has changed when it asks again', async () => {
    const [asked, attended] = asking(() => sleep(300));
    const page = await open({
      '/': `<p>Total $5</p><button>Pay now</button><script>setInterval(async () => $('p').textContent = await (await fetch('/price')).text(), 30)</script>`,
      '/price': (_, response) => response.end(asked.length > 0 ? 'Total $500' : 'Total $5'),
    });
    await page.call('act', { actions: [click('"Pay now"')] }, attended);
    expect(asked[1].details[0]).toEqual({ label: 'Changed since you approved', text: 'was Total $5, now Total $500' });
  });
});

test.each([
  [
    'a table far above',
    '<table><tr><td>Kettle<td>€1,249.00<tr><td>Subtotal<td>€1,249.00<tr><th>Total<td>€1,253.90</table>',
  ],
  ['a list of terms', '<dl><dt>Kettle<dd>€1,249.00<dt>Total<dd>€1,253.90</dl>'],
  [
    'a grid',
    '<div><span>Kettle</span><span>€1,249.00</span><span>Post</span><span>€4.90</span><span>Total</span><span>€1,253.90</span></div>',
  ],
  [
    'an aside',
    '<aside><div><b>Kettle</b> <i>€<b>1,249.00</b></i></div><div><span>Total</span> <span><span>€</span>1,253.90</span></div></aside>',
  ],
])("a payment's card has the total and the items from %s", async (_, order) => {
  const page = await open(
    `${order}${'<p>Small print</p>'.repeat(150)}<h2>Payment</h2><p>Includes a card fee of €0.50.</p><button>Pay now</button>`,
  );
  const { details } = (await page.attempt(click('"Pay now"'))).handoff;
  expect(details).toEqual([
    { label: 'Sum', text: expect.stringMatching(/^Total ?€1,253.90$/) },
    { label: 'Items', text: expect.stringMatching(/^Kettle ?€1,249.00/) },
  ]);
});
