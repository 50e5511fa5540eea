import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { isAction, VERBS } from '../../core/steps.ts';
import { click, drive, press, select, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { tapped } from '../support/wire-tap.ts';

const gate = vi.hoisted(() => ({ isOpen: false }));
vi.mock('../../policy/decide.ts', async (original) => ({
  ...(await original()),
  decide: () => (gate.isOpen ? { allowed: true } : { allowed: false, kind: 'delete', rule: 'it is closed', words: '' }),
}));

const PAGE = `<button>Plain</button> <button onclick="confirm('Sure?')">Ask</button>
  <input aria-label="Name" value="Ada"> <input aria-label="Day" type="date"> <input aria-label="Key" type="password">
  <input aria-label="On" type="checkbox" checked> <input aria-label="Off" type="checkbox">
  <input aria-label="File" type="file"> <select aria-label="Size"><option>S<option>M</select>
  <div role="combobox" tabindex="0" aria-label="Colour" aria-controls="list" aria-expanded="true">Red</div>
  <ul role="listbox" id="list"><li role="option" onclick="this.ariaSelected = true">Green<li role="option">Blue</ul>
  <p draggable="true">Card</p> <p>Tray</p> <div style="height: 3000px"></div>
  <script>
    for (const type of 'pointerdown mousedown click keydown beforeinput input change wheel dragstart'.split(' '))
      addEventListener(type, () => did(type), true);
    document.modelContext.registerTool({ name: 'greet', description: 'Greets', execute: () => did('tool') });
  </script>`;

const STEPS = [
  ...['click', 'dblclick', 'rightclick', 'hover'].map((verb) => ({ do: verb, target: 'button "Plain"' })),
  { do: 'click', x: 20, y: 20 },
  type('textbox "Name"', 'Bo'),
  type('textbox "Day"', '2020-02-02'),
  type('textbox "Key"', '{{KEY}}'),
  { do: 'replace', target: 'textbox "Name"', text: 'A', to: 'I' },
  press('Enter', 'button "Plain"'),
  press('Control+a'),
  { do: 'type', text: 'keys\n' },
  select('combobox "Size"', 'M'),
  select('combobox "Colour"', 'Green'),
  { do: 'check', target: 'checkbox "Off"' },
  { do: 'uncheck', target: 'checkbox "On"' },
  { do: 'scroll', text: 'down' },
  { do: 'drag', target: '"Card"', to: '"Tray"' },
  { do: 'upload', target: 'css=[type=file]', text: 'LICENSE' },
  { do: 'eval', text: 'did("script")' },
  { do: 'set', target: 'scheme', text: 'dark' },
  { do: 'mock', target: '/*', text: '500' },
  { do: 'collect', target: 'css=[role=listbox]', text: 'rows.csv', to: 'button "Plain"' },
  { do: 'call', target: 'greet' },
];
const IS_INPUT = /^Input\.|setFileInputFiles|setEmulatedMedia|invokeTool|handleJavaScriptDialog/;

let page;
/** Every command that went to Chrome, the side channel's too. */
const wire = [];
const inputs = () => wire.filter((method) => IS_INPUT.test(method));

beforeAll(async () => {
  const site = await serveSite({ '/': PAGE });
  const settings = { headless: true, secrets: { KEY: { value: 'made-up-key', origins: [site.origin] } } };
  const connector = tapped((command, send) => wire.push(command.method) && send(command));
  page = drive(await startEngine(settings, { connector }), site);
  await page.go();
});
afterAll(async () => {
  await page.engine.close();
  page.site.close();
});

const refused = (step) => page.call('act', { actions: [step] }, { onHandoff: async () => ({ outcome: 'refuse' }) });

test('with a gate that always refuses, no press or key of any verb reaches the wire or the page', async () => {
  const tried = [...STEPS.map((step) => step.do), 'wait', 'accept', 'dismiss'];
  expect(new Set(tried)).toEqual(new Set(VERBS.filter(isAction)));
  for (const step of STEPS) expect((await refused(step)).text, JSON.stringify(step)).toMatch(/^denied/);
  expect(inputs()).toEqual([]);
  await page.saw();
});

test('a click that the gate lets through is on the wire, and the answers to its dialog are not', async () => {
  gate.isOpen = true;
  expect(await page.act(click('button "Ask"'))).toContain('Sure?');
  expect(inputs()).toContain('Input.dispatchMouseEvent');
  gate.isOpen = false;
  for (const verb of ['accept', 'dismiss']) expect((await refused({ do: verb })).status).toBe('denied');
  expect(wire).not.toContain('Page.handleJavaScriptDialog');
});
