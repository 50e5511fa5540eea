import { afterAll, expect, onTestFinished, test } from 'vitest';
import { rerun } from '../../engine/embed/rerun.ts';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import { click, drive, press, select, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { pathsIn } from '../trace/trace-files.ts';

const trace = `${process.env.REINS_HOME}/traces`;
const engine = await startEngine({ trace, files: '.' });
afterAll(() => engine.close());

/** Traces the steps on `pages`, and returns a rerun of them on pages that have changed since. */
async function record(pages, ...steps) {
  const site = await serveSite(pages);
  onTestFinished(site.close);
  const page = drive(engine, site);
  await page.go();
  for (const step of steps) await page.act(step);
  await page.call('done', { status: 'success' });
  const { steps: recorded, problems } = await rerunStepsOf(pathsIn(trace).at(-1));
  return {
    page,
    again(changed) {
      Object.assign(site.pages, changed);
      return rerun(recorded, { call: engine.call, secrets: [], problems });
    },
  };
}

const EVERY_KIND = `
  <button ondblclick="did('twice')" oncontextmenu="did('menu'); return false">Item</button>
  <div style="cursor: pointer" onclick="did('div')">Open details</div>
  <button id="icon" style="width: 30px; height: 30px" onclick="did('icon')"></button>
  <textarea aria-label="Text" onchange="did(value)">one two</textarea>
  <select aria-label="Size" onchange="did(value)"><option>S<option>L</select>
  <label><input type="checkbox" onchange="did(checked)"> Gift</label>
  <input type="file" aria-label="File" onchange="did(files[0].name)">
  <p draggable="true">Card</p><p ondragover="return false" ondrop="did('dropped'); return false">Lane</p>
  <button onclick="did(prompt('Folder?'))">Move</button>
  <p id="tip" onmouseenter="did('tip')">Shipping</p>
  <iframe src="THERE/frame"></iframe>`;

test('each kind of step is done again, on controls with no role or name and in frames too', async () => {
  const { page, again } = await record(
    { '/': EVERY_KIND, '/frame': `<button onclick="did('framed')">Inside</button>` },
    { do: 'dblclick', target: '"Item"' },
    { do: 'rightclick', target: '"Item"' },
    click('"Open details"'),
    click('css=#icon'),
    { do: 'replace', target: '"Text"', text: 'two', to: '2' },
    press('Tab'),
    select('"Size"', 'L'),
    { do: 'check', target: '"Gift"' },
    { do: 'upload', target: '"File"', text: 'LICENSE' },
    { do: 'drag', target: '"Card"', to: '"Lane"' },
    click('"Move"'),
    { do: 'accept', text: 'Drafts' },
    { do: 'hover', target: 'css=#tip' },
    { do: 'scroll', text: 'down' },
    { do: 'wait', text: 'Inside' },
    click('"Inside"'),
  );
  const deeds = ['twice', 'menu', 'div', 'icon', 'one 2', 'L', 'true', 'LICENSE', 'dropped', 'Drafts', 'tip', 'framed'];
  await page.saw(...deeds);
  expect(await again()).toBeUndefined();
  await page.saw(...deeds, ...deeds);
});

test('a field is found after the layout around it has changed', async () => {
  const field = (name) => `<label>${name} <input oninput="did('${name}')"></label>`;
  const { page, again } = await record({ '/': field('City') + field('Street') }, type('"City"', 'a'));
  expect(await again({ '/': `<h1>Address</h1>${field('City')}` })).toBeUndefined();
  await page.saw('City', 'City');
});

test('a nameless control that is gone is not replaced by whatever stands in its place', async () => {
  const { page, again } = await record({ '/': '<button style="padding: 9px"></button>' }, click('css=button'));
  expect(await again({ '/': `<button onclick="did('other')">Other</button>` })).toMatchObject({ number: 2 });
  await page.saw();
});

test.each([
  ['another record of the same kind', '/orders/18?at=2', undefined],
  ['another page', '/sign-in', 'it leads to another page than when it was recorded'],
  ['no page', 'javascript:;', 'it led to another page when it was recorded, and now it does not'],
])('a last step that now leads to %s', async (_, href, why) => {
  const link = (to) => ({ '/': `<a href="${to}">Next</a>` });
  const { again } = await record(link('/orders/17?at=1'), click('"Next"'));
  expect((await again(link(href)))?.why).toBe(why);
});

test('a secret that a human typed is typed by a human again', async () => {
  const site = await serveSite({ '/': '<input type=password aria-label=Password onchange="did(value)">' });
  onTestFinished(site.close);
  const page = drive(engine, site);
  const humanTypes = (text) => (tool, args, options) =>
    engine.call(tool, args, { ...options, onHandoff: async () => ({ outcome: 'text', text }) });
  await page.go();
  await humanTypes('pear-first')('act', { actions: [type('"Password"', 'guess'), press('Tab')] });
  await page.call('done', { status: 'success' });
  const { steps } = await rerunStepsOf(pathsIn(trace).at(-1));
  expect(await rerun(steps, { call: humanTypes('pear-second'), secrets: [] })).toBeUndefined();
  await page.saw('pear-first', 'pear-second');
});

test('a navigation that waited at a leave-page dialog is done again, with its answer', async () => {
  const site = await serveSite({
    '/': '<input aria-label=Title><script>onbeforeunload = (event) => event.preventDefault()</script>',
    '/next': `<script>did('left')</script>`,
  });
  onTestFinished(site.close);
  const page = drive(engine, site);
  await page.go();
  await page.act(type('"Title"', 'Draft'));
  expect((await page.go('/next')).code).toBe('dialog-open');
  await page.act({ do: 'accept' });
  await page.call('done', { status: 'success' });
  expect(
    await rerun((await rerunStepsOf(pathsIn(trace).at(-1))).steps, { call: engine.call, secrets: [] }),
  ).toBeUndefined();
  await page.saw('left', 'left');
});

test('fields that an earlier release ignored and traced are ignored again', async () => {
  const { page } = await record({ '/': `<button onclick="did('clicked')">Next</button>` }, click('"Next"'));
  const [open, rerunStep] = (await rerunStepsOf(pathsIn(trace).at(-1))).steps;
  const steps = [open, { ...rerunStep, step: { ...rerunStep.step, text: 'Next', to: 'there' } }];
  expect(await rerun(steps, { call: engine.call, secrets: [] })).toBeUndefined();
  await page.saw('clicked', 'clicked');
});

test('goto, keys for the focus, a wait on a target and a read are done again, and a goto that failed is not', async () => {
  const sheet = (extra = '') =>
    `<textarea aria-label=Sheet onkeyup="event.key === 'Enter' && did(value)">=</textarea>${extra}`;
  const site = await serveSite({ '/': sheet('<p id=sum>Sum</p>'), '/cut': (request) => request.socket.destroy() });
  onTestFinished(site.close);
  const page = drive(engine, site);
  await page.attempt({ do: 'goto', text: `${site.origin}/cut` });
  const typing = [
    press('End', '"Sheet"'),
    { do: 'type', text: '1+2\n' },
    { do: 'wait', target: '"Sheet"', text: '1+2' },
  ];
  await page.act(
    { do: 'goto', text: site.origin },
    ...typing,
    { do: 'find', text: 'Sum' },
    { do: 'read', target: 'css=#sum' },
  );
  await page.call('done', { status: 'success' });
  const { steps } = await rerunStepsOf(pathsIn(trace).at(-1));
  expect(steps.map(({ says }) => says.split(' ')[0]).join(' ')).toBe('nav press type press wait find read');
  site.pages['/'] = sheet();
  expect(await rerun(steps, { call: engine.call, secrets: [] })).toMatchObject({ number: 7 });
  await page.saw('=1+2\n', '=1+2\n');
});
