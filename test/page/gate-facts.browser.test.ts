import { afterAll, beforeAll, expect, test } from 'vitest';
import { openProbe } from '../../fixtures/gate-probe.ts';
import { cardOf, judge } from '../policy/samples.ts';

let page;
let browser;
beforeAll(async () => {
  ({ page, browser } = await openProbe());
}, 60_000);
afterAll(() => browser.close());

const judged = async (html, gesture) => (await judge(page, [{ html, gesture }]))[0];
const factsOf = async (html, gesture) => (await judged(html, gesture)).facts.control;
const enter = { verb: 'press', key: 'Enter' };

test.each([
  ['<form id=f><button data-target>Go</button></form>', undefined, '#f'],
  ['<form id=f><button><b data-target>Go</b></button></form>', undefined, '#f'],
  ['<form id=f></form><button form=f data-target>Go</button>', undefined, '#f'],
  ['<form id=f><label for=b data-target>Go</label><input id=b type=submit></form>', undefined, '#f'],
  ['<form id=f><input name=id><input name=action data-target></form>', enter, '#f'],
  ['<form id=f><input type=checkbox data-target><button>Go</button></form>', enter, '#f'],
  ['<form id=f><button data-target>Go</button></form>', { verb: 'press', key: ' ' }, '#f'],
  ['<form id=f><select onchange="this.form.submit()" data-target></select></form>', { verb: 'select' }, '#f'],
  ['<form id=f><button type=button data-target>Go</button></form>', undefined, undefined],
  ['<form id=f><textarea data-target></textarea><button>Go</button></form>', enter, undefined],
  ['<form id=f><input data-target><button>Go</button></form>', { verb: 'type' }, undefined],
  ['<form id=f><button data-target>Go</button></form>', { verb: 'hover' }, undefined],
])('%s with %j submits %s', async (html, gesture, form) => {
  expect((await factsOf(html, gesture)).submits).toBe(form);
});

test('a verb that the page script does not know is taken to work the control', async () => {
  const control = await page.evaluate(() => {
    document.body.innerHTML = '<form id=f><button>Pay</button></form>';
    return gateProbe.factsOf(document.querySelector('button'), { verb: 'tap' });
  });
  expect(control).toMatchObject({ effect: 'button', submits: '#f' });
});

test('Enter in a field stands for the default button, also one outside the form', async () => {
  const html = '<form id=f><input data-target><button type=button>Help</button></form><button form=f>Pay</button>';
  expect((await judged(html, enter)).kinds).toEqual(['payment']);
});

test('Enter in a box with a highlighted option stands for that option', async () => {
  const html = '<input role=combobox aria-activedescendant=o data-target><p role=option id=o>Delete project</p>';
  expect((await judged(html, enter)).kinds).toEqual(['delete']);
});

test('an arrow key on a closed list that can delete is held', async () => {
  const html = '<select data-target><option>Actions<option>Delete</select>';
  expect((await judged(html, { verb: 'press', key: 'ArrowDown' })).kinds).toEqual(['delete']);
});

test("a label slotted into a shadow root's button is read, and so is the text around its host", async () => {
  const html = `<p>Total $7</p><x-button><template shadowrootmode=open><button><slot></slot></button></template>
    <span data-target>Pay</span></x-button>`;
  expect(await factsOf(html)).toMatchObject({ effect: 'button', labels: ['Pay'], nearby: 'Total $7' });
});

test('a label that CSS draws is read', async () => {
  const html = '<style>button::after { content: "Delete" }</style><button aria-label=Next data-target></button>';
  expect((await judged(html)).kinds).toEqual(['delete']);
});

test('the human sees the count in a legend, and not the hidden text or the rows above', async () => {
  const { facts } =
    await judged(`<form method=post><table>${'<tr><td><input type=checkbox><td>Customer'.repeat(30)}</table>
    <fieldset><legend>Selected <span>(30)</span></legend><p hidden>Nothing happens</p>
    <div><input type=submit value=Edit> <input type=submit value=Delete data-target></div></fieldset></form>`);
  expect(cardOf('delete', facts).context).toBe('Selected (30)');
});

test("the human sees a button's own row, and not its neighbours", async () => {
  const row = (name, mark = '') => `<tr><td>${name}<td>4 kB<td><button ${mark}>Delete</button>`;
  const { facts } = await judged(
    `<h1>Files</h1><table>${row('a.txt')}${row('b.txt', 'data-target')}${row('c.txt')}</table>`,
  );
  expect(cardOf('delete', facts).context).toBe('Files | b.txt 4 kB');
});

test('no fact holds a secret, a token or the first half of a long value', async () => {
  const facts = await factsOf(`<form method=post><input type=hidden name=csrf_token value=MARKER>
    <input type=password value=MARKER><label>Card number <input value=MARKER></label>
    <div contenteditable style="-webkit-text-security: disc">MARKER</div><input value="${'MARKER'.repeat(30)}">
    <button data-target>Pay</button></form>`);
  expect(facts.fields).toHaveLength(4);
  expect(JSON.stringify(facts)).not.toContain('MARKER');
});

test('the facts of a control on a huge page are as small as on any other', async () => {
  const rows = '<tr><td><input type=checkbox><td>Some words about a record'.repeat(3_000);
  const facts = await factsOf(`<form><table>${rows}</table><button data-target>Delete</button></form>`);
  expect(JSON.stringify(facts).length).toBeLessThan(4_000);
});

const secretOf = (html) =>
  page.evaluate((markup) => {
    document.body.innerHTML = markup;
    return gateProbe.secretKind(document.querySelector('input')) ?? 'none';
  }, html);
const boxes = '<input maxlength=1>'.repeat(6);

test.each([
  ['password', '<input type=password>'],
  ['password', '<input style="-webkit-text-security: disc">'],
  ['password', '<label>Mot de passe <input></label>'],
  ['password', '<input type=password aria-label="Password hint">'],
  ['card', '<input autocomplete="billing cc-number">'],
  ['card', '<input name=cardNumber>'],
  ['card', '<input type=password placeholder=CVV>'],
  ['card', '<p><label for=n>カード番号</label></p><div><p><input id=n></p></div>'],
  ['card', '<form><label>Security code <input></label><input autocomplete=cc-exp></form>'],
  ['code', '<input autocomplete=one-time-code>'],
  ['code', '<input placeholder="短信验证码">'],
  ['code', '<label>Bestätigungscode <input></label>'],
  ['code', `<div><p>Enter the 6-digit code we sent you</p><div>${boxes}</div></div>`],
  ['code', '<div><h1>Two-step verification</h1><label>Code <input></label></div>'],
  ['none', `<div><p>Your seat</p><div>${boxes}</div></div>`],
  ['none', '<label>Promo code <input></label>'],
  ['none', '<label>Postal code <input maxlength=5 inputmode=numeric></label>'],
  ['none', '<label>PIN code <input name=pincode></label>'],
  ['none', '<input name=country_code>'],
  ['none', '<label>Code <input></label>'],
  ['none', '<label>Library card number <input></label>'],
  ['none', '<label>Name on card <input autocomplete=cc-name></label>'],
  ['none', '<label>City <input autocomplete=new-password></label>'],
  ['none', '<label>Show password <input type=checkbox></label>'],
  ['none', '<p>Forgot your password?</p><input type=email>'],
])('the secret kind is %s in %s', async (kind, html) => expect(await secretOf(html)).toBe(kind));

test('a password stays a secret after it is shown', async () => {
  await secretOf('<input type=password>');
  const shown = await page.evaluate(() => {
    const field = document.querySelector('input');
    field.type = 'text';
    return gateProbe.secretKind(field);
  });
  expect(shown).toBe('password');
});

test("each element's selector finds that element alone", async () => {
  const found = await page.evaluate(() => {
    document.body.innerHTML = `<form action='/a"b'><input name=children><input name=x><input name=x></form>
      <form action="/?token=1"><p id=twice></p><p id=twice></p></form><div id="1 odd"><svg><linearGradient/></svg></div>`;
    return [...document.body.querySelectorAll('*')].map((element) => {
      const matches = document.querySelectorAll(gateProbe.selectorOf(element));
      return matches.length === 1 && matches[0] === element;
    });
  });
  expect(found).toEqual(Array(10).fill(true));
});
