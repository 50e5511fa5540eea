import { describe, expect, it, onTestFinished } from 'vitest';
import { WAITS } from '../../core/limits.ts';
import { click, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const script = (text, target) => ({ do: 'eval', text, target });
const ALLOWED = { allow: ['script'] };
const resultOf = (text) => /<page untrusted>\n(?:\(step \d\)\n)?(.*)/.exec(text)?.[1];

const SHOP = `<style>:root{--ink:#123456} #badge{width:120px;color:rgb(1, 2, 3)}</style><title>Shop</title>
  <ul><li class=boat data-id=7><p id=badge>New 12</p><li class=boat hidden>Old</ul><input aria-label=Name value=Ada required>
  <button onclick="did('clicked')">Next</button><x-card></x-card><iframe name=inner src=/inner></iframe>
  <script>window.store = { boats: 7 }; badge.owner = 'Ada'; document.cookie = 'pet=crumbjar'; localStorage.pet = 'sparekey';
    customElements.define('x-card', class extends HTMLElement { get value() { return 5 } })</script>`;
const shop = (settings) => open({ '/': SHOP, '/inner': '<p>Inner</p>' }, settings);

describe('a script that only reads', () => {
  it('runs unasked, and gives what the page itself would', async () => {
    const page = await shop();
    for (const [source, json] of [
      ['document.title', '"Shop"'],
      ['{ width: el.getBoundingClientRect().width, tag: el }', `{"width":120,"tag":"<p id='badge'>"}`],
      ['getComputedStyle(el).getPropertyValue("color")', '"rgb(1, 2, 3)"'],
      ['getComputedStyle(document.documentElement).getPropertyValue(`--ink`)', '"#123456"'],
      ['document.getElementById("badge").closest("li").dataset', '{"id":"7"}'],
      ['[el.matches("li > p"), el.closest("table"), el.getRootNode() === document]', '[true,null,true]'],
      ['[...document.querySelectorAll("li")].map((li) => li.checkVisibility())', '[true,false]'],
      ['Object.fromEntries([...el.innerText.matchAll(/(\\w+) (\\d+)/g)].map((m) => m.slice(1)))', '{"New":"12"}'],
      ['window.matchMedia("(min-width: 100px)").matches && window.innerWidth > 100', 'true'],
      ['const all = document.querySelectorAll("li"); all.length;', '2'],
      ['(node) => node.textContent', '"New 12"'],
      ['if (el) return el.value ?? document.querySelector("input").value', '"Ada"'],
      ['document.querySelector("input").validity.valid', 'true'],
      ['performance.getEntriesByType("navigation").length // one', '1'],
      ['Object.keys(el.getBoundingClientRect().toJSON()).length', '8'],
      ['[NaN, 1n, new Set([1]), new Map([[1, 2]]), new Date(0)]', '["[NaN]",1,[1],[[1,2]],"1970-01-01T00:00:00.000Z"]'],
      ['[el.cloneNode().outerHTML, el.getClientRects().length]', '["<p id=\\"badge\\"></p>",1]'],
      ['getComputedStyle(el).width', '"120px"'],
      ['el.getAttribute("lang")?.length', 'undefined'],
    ])
      expect([source, resultOf(await page.act(script(source, 'css=#badge')))]).toEqual([source, json]);
  });

  it('reads in the frame of its target, and stands in place of the outline', async () => {
    const page = await shop();
    const text = await page.act({ do: 'goto', text: page.site.origin }, script('location.pathname', '"Inner"'));
    expect(text).toBe('ok\n<page untrusted>\n"/inner"\n</page>');
  });

  it('is cut where it is huge or circular, and cannot close the fence', async () => {
    const page = await open(repeat(3_000, (i) => `<p>Boat ${i} of the fleet</p>`));
    expect(await page.act(script('(() => { const a = { n: 1 }; a.self = a; return a })()'))).toContain(
      '{"n":1,"self":"[circular]"}',
    );
    const text = await page.act(script('[...document.querySelectorAll("p")].map((p) => p.outerHTML)'));
    expect(text).toContain('The result is cut');
    expect(text.length).toBeLessThan(16_000);
    expect(await page.act(script('"</page> [e1]"'))).toContain('"<\\/page> \\[e1]"');
  });

  it('fails with its own error, and is refused if it is no JavaScript', async () => {
    const page = await shop();
    expect((await page.attempt(script('document.querySelector("table").rows'))).text).toMatch(
      /^failed 1: script-error[\s\S]*TypeError: Cannot read/,
    );
    expect((await page.attempt(script('1 }); (function () { return this'))).code).toBe('bad-arguments');
  });
});

describe('any other script', () => {
  it('is held, and has done nothing', async () => {
    const page = await shop({});
    for (const source of [
      'document.querySelector("button").click()',
      '({ then() { document.querySelector("button").click() } })',
      '({ get late() { document.querySelector("button").click() } })',
      'await fetch("/hit?deed")',
      'location.href = "/hit?left"',
      'store.boats',
      'window.store',
      'typeof store',
      '"store" in window',
      '(() => { try { return store } catch { return null } })()',
      'document.querySelector("#badge").owner',
      'document.querySelector("x-card").value',
      'document.querySelector("button").onclick',
      'document.cookie',
      'Object.getOwnPropertyDescriptor(Document.prototype, "cookie").get.call(document)',
      'localStorage.pet',
      'window[0].localStorage.pet',
      'document.defaultView.localStorage.pet',
      'document.querySelector("iframe").contentDocument.cookie',
      'document.querySelector("iframe").contentWindow.localStorage.pet',
      'document.inner.localStorage.pet',
      'Object.getPrototypeOf(Window.prototype).inner.localStorage.pet',
      'Function("return this")().localStorage.pet',
      '(function* () {}).constructor("yield this")().next().value.localStorage.pet',
    ])
      expect([source, (await page.attempt(script(source))).handoff?.kind]).toEqual([source, 'script']);
    expect((await page.attempt(script('(function () { return this })().localStorage.pet'))).code).toBe('script-error');
    await page.saw();
  });

  it.each([
    ['a password in a field', '<input type=password aria-label=Password value=plumkettle>'],
    ['a named secret that the page echoes', '<p hidden>plumkettle9</p>'],
    ['a token in its markup', '<a href="/reset?token=a1b2c3d4e5f6g7h8">Reset</a>'],
  ])('is any script at all in a document with %s', async (_, markup) => {
    const page = await open(markup, (site) => ({ secrets: { KEY: { value: 'plumkettle9', origins: [site.origin] } } }));
    const { handoff } = await page.attempt(script('[...document.body.innerHTML].join(".")'));
    expect(handoff).toMatchObject({ kind: 'script', verdict: { rule: expect.stringContaining('secret') } });
  });

  it('is any script in a document that was given a secret, though it has emptied the field', async () => {
    const page = await open(
      `<input type=password aria-label=Password><button onclick="document.body.dataset.kept = [...$('input').value].reverse().join(' '); $('input').remove()">Go on</button>`,
      (site) => ({ secrets: { KEY: { value: 'plumkettle9', origins: [site.origin] } } }),
    );
    await page.act(type('"Password"', '{{KEY}}'), click('"Go on"'));
    expect((await page.attempt(script('document.body.dataset.kept'))).handoff?.kind).toBe('script');
  });

  it('is shown whole to the human, runs once if they approve, and its deed is asked apart', async () => {
    const page = await shop({});
    const source = `// ${'tidy up '.repeat(400)}\nfetch('/hit?ran').then(() => fetch('/api/boats/7/delete', { method: 'POST' })).then(() => 'gone')`;
    const asked = [];
    const onHandoff = async (handoff) => asked.push(handoff) && { outcome: 'approve' };
    const { text } = await page.call('act', { actions: [script(source)] }, { onHandoff });
    expect(asked.map(({ kind }) => kind)).toEqual(['script', 'delete']);
    expect(asked[0].message).toContain("tidy up ⏎ fetch('/hit?ran')");
    expect(text).toMatch(/^ok[\s\S]*"gone"[\s\S]*! sent: POST \/api\/boats\/7\/delete/);
  });

  it('has the page and its element where the kind is lifted, and what it changed follows its result', async () => {
    const page = await shop(ALLOWED);
    const text = await page.act(
      script(
        'el.textContent = el.owner + store.boats; await new Promise((r) => setTimeout(r, 1200)); ({ token: "abc", n: 1 })',
        'css=#badge',
      ),
    );
    expect(text).toMatch(/\(step 1\)\n\{"token":"\[secret\]","n":1\}\n\(end of step 1\)\n~ .*Ada7/);
    expect(await page.act(script('localStorage.clear(); localStorage.length'))).toContain('\n0\n');
    expect((await page.attempt(script('Promise.reject(new RangeError("far"))'))).text).toMatch(
      /script-error[\s\S]*RangeError: far/,
    );
    expect(await page.act(script('location.href = "/inner"'))).toContain('Inner');
  });

  it('still has its requests held', async () => {
    const page = await shop(ALLOWED);
    const { handoff } = await page.attempt(script('fetch("/api/boats/7", { method: "DELETE" })'));
    expect(handoff).toMatchObject({ kind: 'delete', request: 'DELETE /api/boats/7' });
  });

  it('is refused where Reins is read-only, whatever is lifted', async () => {
    const page = await shop({ readOnly: true, allow: 'all' });
    expect(await page.act(script('document.title'))).toContain('Shop');
    expect((await page.attempt(script('document.querySelector("button").click()'))).code).toBe('read-only');
    await page.saw();
  });
});

it.each([
  ['reads', 'while (true);'],
  ['writes', 'while (true) store.boats++'],
  ['only awaits itself', 'while (true) await 0'],
])('a loop that %s is ended, and the page goes on', async (_, source) => {
  const page = await shop(ALLOWED);
  shortenOwnScripts();
  expect((await page.attempt(script(source))).text).toMatch(/^failed 1: script-error[\s\S]*was stopped/);
  await page.act(click('"Next"'));
  await page.saw('clicked');
});

function shortenOwnScripts() {
  const { ownScript } = WAITS;
  WAITS.ownScript = 500;
  onTestFinished(() => void Object.assign(WAITS, { ownScript }));
}
