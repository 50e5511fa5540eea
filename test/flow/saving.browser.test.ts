import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { WAITS } from '../../core/limits.ts';
import { launch, runFlow } from '../../index.ts';
import { installation } from '../cli/reins.ts';
import { click, press, select, type } from '../support/harness.ts';
import { pathsIn } from '../trace/trace-files.ts';
import { openClub, PASSWORD, refuse } from './club.ts';

const files = mkdtempSync(join(tmpdir(), 'reins-flows-'));
const reins = installation();
let browser;
let count = 0;

beforeAll(async () => {
  const secrets = { CLUB: { value: PASSWORD, origins: ['http://localhost:*'] } };
  browser = await launch({ headless: true, allow: 'all', secrets, files, trace: join(files, 'traces') });
});
afterAll(async () => {
  await browser.close();
  reins.remove();
  rmSync(files, { recursive: true });
});

async function newClub() {
  const club = await openClub();
  onTestFinished(club.close);
  return club;
}

const goto = (text) => ({ do: 'goto', text });
const refOf = ({ text }, label, nth = 0) => [...text.matchAll(new RegExp(`\\[(e\\d+)\\] ${label}`, 'g'))][nth][1];
const lastTrace = () => pathsIn(join(files, 'traces')).at(-1);

async function save() {
  const flow = join(files, `${++count}.flow`);
  expect((await browser.done({ status: 'success', save: `${count}.flow` })).text).toContain(flow);
  const text = readFileSync(flow, 'utf8');
  return { flow, text, trace: lastTrace(), lines: text.trim().split('\n').slice(3) };
}

async function playwright(trace) {
  const folder = mkdtempSync(join(files, 'test-'));
  const use = { launchOptions: { executablePath: await findChrome(), chromiumSandbox: false }, actionTimeout: 5_000 };
  const { stdout: spec } = await reins.run(['flow', trace, '--playwright']);
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  writeFileSync(
    join(folder, 'playwright.config.mjs'),
    `export default ${JSON.stringify({ use, expect: { timeout: 2_000 } })}`,
  );
  writeFileSync(join(folder, 'task.spec.mjs'), spec);
  const env = { ...process.env, CLUB: PASSWORD };
  const run = () =>
    new Promise((done) =>
      execFile(
        process.execPath,
        [resolve('node_modules/@playwright/test/cli.js'), 'test'],
        { cwd: folder, env },
        (_, stdout) => done(stdout),
      ),
    );
  return { spec, run };
}

test('a task is saved with its deeds and what they achieved, and runs again in Reins and in Playwright', async () => {
  const club = await newClub();
  const reset = () => Object.assign(club, { isOpen: false, members: [] }).add('Bo') ?? club.add("Cy O'Neil");
  reset();
  await browser.navigate({ url: `${club.url}/rules` });
  await browser.navigate({ url: club.url });
  await browser.act([type('"User"', 'ann'), type('css=[name=password]', '{{CLUB}}'), press('Enter')]);
  const outline = await browser.read({ what: 'outline' });
  await browser.act([click('"Enrol"')]);
  await browser.act([click(refOf(outline, 'button "Add"'))]);
  await browser.act([
    { do: 'find', text: 'Name' },
    { do: 'eval', text: '1 + 1' },
  ]);
  await browser.act([
    type(refOf(outline, 'textbox "Name"'), 'Ada "${x}"'),
    select('"Level"', 'Skipper'),
    click('"Add"'),
    goto(club.url),
  ]);
  await browser.act([click(refOf(await browser.find({ query: 'Neil' }), 'button "Delete"')), { do: 'accept' }]);
  await browser.act([{ do: 'scroll', text: 'down' }, { do: 'read' }]);
  const { flow, text, lines, trace } = await save();
  expect(lines).toEqual([
    `goto ${club.url}`,
    'type textbox "User" "ann"',
    'type textbox "Password" "{{CLUB}}"',
    'press Enter',
    'wait gone textbox "Password"',
    '',
    '# each row',
    `goto ${club.url}/`,
    'type textbox "Name" "Ada \\"\\${x}\\""',
    'select combobox "Level" "Skipper"',
    'click button "Add"',
    'wait "Welcome, Ada \\"\\${x}\\", as member"',
    `goto ${club.url}/`,
    'click button "Delete" in "Cy O\'Neil"',
    'accept',
    'wait gone button "Delete" in "Cy O\'Neil"',
  ]);
  expect((await reins.run(['flow', trace])).stdout).toBe(text);

  const after = club.members.map(({ id: _, ...member }) => member);
  const expectDone = () => expect(club.members.map(({ id: _, ...member }) => member)).toEqual(after);
  reset();
  const secrets = join(files, 'secrets.json');
  writeFileSync(secrets, JSON.stringify({ CLUB: { value: PASSWORD, origins: [club.url] } }));
  expect(
    await reins.run(['rerun', flow, '--headless', '--allow', 'delete,account', '--secrets', secrets]),
  ).toMatchObject({
    code: 0,
  });
  expectDone();

  const { spec, run } = await playwright(trace);
  expect(spec).toContain("getByRole('button', { name: 'Add', exact: true })");
  expect(spec + text).not.toContain(PASSWORD);
  reset();
  expect(await run()).toContain('1 passed');
  expectDone();
  reset();
  club.answer = (_, response) => refuse(response, 422, 'No');
  expect(await run()).toMatch(/1 failed/);
});

test('a form that comes back is checked for what was chosen, whatever the page says', async () => {
  const club = await newClub();
  let [role, saves] = ['Guest', true];
  club.site.pages['/profile'] = (request, response) => {
    const isSaved = request.method === 'POST';
    if (isSaved && saves) role = 'Editor';
    response.setHeader('content-type', 'text/html');
    response.end(`<p class=success>${isSaved ? 'Profile 7 was updated at 10:32.' : ''}</p><form method=post>
      <select aria-label=Role><option>${role}<option>Editor</select><button>Update</button></form>`);
  };
  await browser.act([goto(`${club.url}/profile`), select('"Role"', 'Editor'), click('"Update"')]);
  const { flow, lines } = await save();
  expect(lines.slice(-2)).toEqual(['wait "was updated at"', 'wait combobox "Role" "Editor"']);
  [role, saves] = ['Guest', false];
  const { waitStep } = WAITS;
  WAITS.waitStep = 400;
  onTestFinished(() => void Object.assign(WAITS, { waitStep }));
  expect((await runFlow(browser, { flow })).stop.text).toBe(lines.at(-1));
});

test('twins, points, frames and tabs are found again', async () => {
  const club = await newClub();
  Object.assign(club.site.pages, {
    '/twins': `<div style="position:fixed;left:300px;top:300px;width:99px;height:99px" onclick="did(event.offsetX)"></div>
      <button id=upper onclick="did('upper')">Apply</button><hr><button id=lower onclick="did('lower')">Apply</button>
      <a href=/popup target=_blank>More</a><iframe src=THERE/frame></iframe>`,
    '/popup': `<button onclick="did('popup')">Pick</button>`,
    '/frame': `<button onclick="did('frame')">Inside</button>`,
  });
  const outline = await browser.navigate({ url: `${club.url}/twins` });
  await browser.act([click(refOf(outline, 'button "Apply"', 1)), { do: 'click', x: 320, y: 330 }, click('"More"')]);
  await browser.act([click('"Pick"')]);
  await browser.navigate({ close: true });
  await browser.act([click('"Inside"')]);
  const { flow, lines, trace } = await save();
  expect(lines.slice(1, -1)).toEqual([
    ...['# button "Apply"', 'click css=#lower', 'click 320,330', 'click link "More"'],
    ...['click button "Pick"', 'tab close', 'tab 1', 'click button "Inside"'],
  ]);
  const deeds = ['lower', '20', 'popup', 'frame'];
  expect(await runFlow(browser, { flow })).toMatchObject({ ok: true });
  expect(await reins.run(['rerun', trace, '--headless'])).toMatchObject({ code: 0 });
  expect(await (await playwright(trace)).run()).toContain('1 passed');
  await expect.poll(() => club.site.deeds).toEqual([...deeds, ...deeds, ...deeds, ...deeds]);
});

test('a flow goes over no file and into no other folder, and the task can still be saved', async () => {
  const club = await newClub();
  writeFileSync(join(files, 'mine.flow'), 'mine');
  await browser.act([goto(club.url), type('"Name"', 'Ada')]);
  for (const name of ['mine.flow', '../out.flow', '.hidden/a.flow', 'traces/a.flow'])
    expect(await browser.done({ status: 'success', save: name })).toMatchObject({ code: 'bad-file' });
  expect(readFileSync(join(files, 'mine.flow'), 'utf8')).toBe('mine');
  expect((await save()).lines).toEqual([
    `goto ${club.url}/`,
    'type textbox "Name" "Ada"',
    expect.stringContaining('# Nothing checks'),
  ]);
});
