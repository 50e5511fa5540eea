import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { WAITS } from '../../core/limits.ts';
import { launch, runFlow } from '../../index.ts';
import { fileWith, scratchFolder } from '../trace/trace-files.ts';
import { addingFlow, openClub, PASSWORD, refuse } from './club.ts';

let browser;
let club;
let folder;
let asked;
let human;

beforeAll(async () => {
  const secrets = { CLUB: { value: PASSWORD, origins: ['http://localhost:*'] } };
  browser = await launch({ headless: true, secrets, onHandoff: (handoff) => asked.push(handoff) && human(handoff) });
});
afterAll(() => browser.close());

beforeEach(async () => {
  [club, folder, asked, human] = [await openClub(), scratchFolder(), [], () => true];
  const { waitStep } = WAITS;
  WAITS.waitStep = 400;
  onTestFinished(() => void Object.assign(WAITS, { waitStep }));
  onTestFinished(club.close);
});

const named = (...names) => names.map((name) => ({ name }));
const out = () => join(folder, 'results.csv');
const results = () => parse(readFileSync(out()), { columns: true });
const run = (flow, each, more = {}) =>
  runFlow(browser, { flow: fileWith(flow, folder, 'a.flow'), each, out: out(), ...more });
const removal = () =>
  `goto ${club.url}\nclick button "Delete" in "\${name}"\naccept\nwait gone button "Delete" in "\${name}"`;

test('a list signs in once, and each row keeps its writes and what it read', async () => {
  club.isOpen = false;
  const flow = `goto ${club.site.origin}\ntype "User" ann\ntype "Password" {{CLUB}}\npress Enter\n# each row\n${addingFlow(club.url)}read css=#id\neval document.querySelector('h1').innerText + \${name}`;
  expect(await run(flow, named('Ada', 'Bo'))).toMatchObject({ ok: true, done: 2 });
  expect([club.signIns, club.names()]).toEqual([1, ['Ada', 'Bo']]);
  expect(results().map((row) => Object.values(row).slice(0, -1))).toEqual([
    ['1', 'done', 'Ada', '101', 'MembersAda', '', '', `POST ${club.url}/members 201`],
    ['2', 'done', 'Bo', '102', 'MembersBo', '', '', `POST ${club.url}/members 201`],
  ]);
});

test('a value is only ever text', async () => {
  const names = ['{{CLUB}}', '[secret]', '" in "x', 'css=h1', '=1+1', '${name}', 'e1', 'Zoë 日本 \\ 007'];
  const each = names.map((name) => ({ name, note: `a\nclick button "Delete"\n${name}` }));
  const flow = addingFlow(club.url).replace('click', 'type "Note" "${note}"\nclick');
  expect(await run(flow, each)).toMatchObject({ ok: true });
  expect(club.posted.map(({ who, note }) => ({ name: who, note }))).toEqual(each);
  expect(results()[4].name).toBe("'=1+1");
  expect(await run(flow, each.toReversed())).toMatchObject({ ok: true, done: 0, doneBefore: names.length });
});

test('a value names a whole record, never a longer one or any', async () => {
  for (const name of ['Anna', 'Ann Lee', 'Ann-Marie', 'Bo (guest)', 'Cy…']) club.add(name);
  const result = await run(removal(), named('Bo', 'Ann', '', 'A…', 'Cy…'));
  expect(result).toMatchObject({ done: 2, failed: [2, 3, 4] });
  expect(club.names()).toEqual(['Anna', 'Ann Lee', 'Ann-Marie']);
});

test('a refused row fails and runs again; one that may have been saved does not, until asked', async () => {
  club.answer = ({ who }, response) =>
    ({
      Taken: () => refuse(response, 422, 'That name is taken'),
      Broken: () => refuse(response, 500, 'Out of memory'),
      Lost: () => response.writeHead(504).end(),
      Silent: () => response.end('{"id":1,"error":""}'),
    })[who]?.();
  const each = named('Ada', 'Taken', 'Broken', '', 'Bo', 'Lost', 'Cy', 'Silent');
  const flow = addingFlow(club.url);
  expect(await run(flow, each)).toMatchObject({
    ok: false,
    done: 3,
    failed: [2, 3, 4],
    unknown: [6, 8],
    withheld: [3, 6, 8],
  });
  expect(results().map(({ line }) => line)).toEqual(['', '3', '3', '3', '', '3', '', '4']);
  expect(results()[1].reason).toMatch(/refused.*422.*That name is taken/);
  Object.assign(club, { answer: undefined, posted: [] });
  expect(await run(flow, each, { repeat: [6] })).toMatchObject({ done: 2, doneBefore: 3, withheld: [3, 8] });
  expect(club.posted.map(({ who }) => who)).toEqual(['Lost', 'Taken']);
  await expect(run(flow, each, { repeat: [1] })).rejects.toThrow('row 1 is none');
});

test('a page that no longer fits stops the run at its line, and the mended flow goes on', async () => {
  club.save = 'Add member';
  const { stop, ...counts } = await run(addingFlow(club.url), named('Ada', 'Bo'));
  expect(counts).toMatchObject({ failed: [1], unrun: [2] });
  expect(stop).toMatchObject({
    row: 1,
    line: 3,
    text: 'click button "Add"',
    found: expect.stringContaining('button "Add member"'),
  });
  const mended = addingFlow(club.url).replace('"Add"', '"Add member"');
  expect(await run(mended, named('Ada', 'Bo'))).toMatchObject({ ok: true, done: 2 });
});

test('a row that stopped after its write is finished from a later line, with no second write', async () => {
  const flow = (link) => `${addingFlow(club.url)}goto ${club.url}\nclick link "${link}"`;
  expect(await run(flow('Laws'), named('Ada', 'Bo'))).toMatchObject({ unknown: [1], unrun: [2] });
  expect(await run(flow('Rules'), named('Ada', 'Bo'), { repeat: [1], from: 5 })).toMatchObject({ ok: true });
  expect(club.names()).toEqual(['Ada', 'Bo']);
});

test('a server that is down stops the run after three rows', async () => {
  club.answer = ({ who }, response) => who !== 'A' && refuse(response, 503, 'Down');
  expect(await run(addingFlow(club.url), named(...'ABCDEF'))).toMatchObject({ failed: [2, 3, 4], unrun: [5, 6] });
});

test('what a click sends over a socket counts as a write', async () => {
  const { WebSocketServer } = await import('ws');
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await new Promise((resolve) => server.on('listening', resolve));
  onTestFinished(() => server.close());
  club.site.pages['/live'] = `<button disabled onclick="socket.send('x')">Go</button><script>
    const socket = new WebSocket('ws://127.0.0.1:${server.address().port}'); socket.onopen = () => $('button').disabled = false</script>`;
  expect(await run(`goto ${club.url}/live\nclick "Go"\nwait Gone`)).toMatchObject({ unknown: [1] });
});

test('one approval covers the list, and a row that would do more is held again', async () => {
  const names = ['Ada', 'Bo', 'Cy', 'Di', 'Ed'];
  for (const name of names) club.add(name, { boats: name === 'Cy' ? 14 : 0 });
  human = () => asked.length === 1;
  expect(await run(removal(), named(...names))).toMatchObject({ done: 4, failed: [3] });
  expect(club.names()).toEqual(['Cy']);
  expect(asked).toHaveLength(2);
  expect(asked[0]).toMatchObject({
    kind: 'delete',
    list: { count: 5, rows: ['1. Ada', '2. Bo', '3. Cy', '4. Di', '5. Ed'] },
  });
  expect(asked[0].message).toMatch(/click button "Delete".*5 rows.*Ada.*Ed/);
  expect(asked[1].message).toContain('Cy and 14 boats');
});

test('a refused list runs no further, and an approval ends with its run', async () => {
  for (const name of 'ABCD') club.add(name);
  await run(removal(), named('A', 'B'));
  human = () => false;
  expect(await run(removal(), named('C', 'D'))).toMatchObject({ failed: [1], unrun: [2] });
  expect([asked.length, club.names()]).toEqual([2, ['C', 'D']]);
});

test('payments are asked one by one', async () => {
  for (const name of 'ABC') club.add(name);
  human = () => asked.length !== 2;
  await run(`goto ${club.url}\nclick button "Pay now" in "\${name}"`, named(...'ABC'));
  expect(asked.map(({ kind, list }) => [kind, list])).toEqual(Array(3).fill(['payment', undefined]));
  expect(club.paid).toEqual(['A', 'C']);
});

test('a message that has gone by the next line still counts, and only for its own step', async () => {
  club.site.pages['/toast'] =
    `<button onclick="$('p').textContent = 'It is filed'; setTimeout(() => $('p').textContent = '', 150)">File</button>
    <button>Stay</button><p role=status></p>`;
  const { stop } = await run(`goto ${club.url}/toast\nclick "File"\nwait is filed\nclick "Stay"\nwait is filed`);
  expect(stop.line).toBe(5);
});

test('a slow answer is waited for, and a draft that the save cuts off is not', async () => {
  club.site.pages['/drafts'] = () => {};
  club.site.pages['/page'] =
    `<form method=post action=/rules onsubmit="fetch('/drafts', { method: 'POST' })"><button>Save</button></form>`;
  expect(await run(`goto ${club.url}/page\nclick "Save"`, undefined, { out: undefined })).toMatchObject({ ok: true });
  club.answer = (_, response) => setTimeout(() => refuse(response, 409, 'Late'), WAITS.afterAction + 600);
  await run(addingFlow(club.url), named('Ada'));
  expect(results()[0]).toMatchObject({ status: 'failed', line: '3' });
});

test('a dialog that is left open and a page that has broken down fail their lines', async () => {
  club.add('Ada');
  club.site.pages['/down'] = (_, response) => response.writeHead(503).end('Down');
  club.site.pages['/counted'] = `<script>fetch('/down', { method: 'POST' })</script>Here`;
  const reasonOf = async (flow) => (await run(flow, undefined, { out: undefined })).stop?.reason;
  expect(await reasonOf(`goto ${club.url}\nclick "Delete"`)).toContain('no accept or dismiss follows');
  expect(await reasonOf(`goto ${club.url}/down\nwait Down`)).toBe('the page answered 503');
  expect(await reasonOf(`goto ${club.url}/counted\nwait Here`)).toBeUndefined();
});

test('a password that is written into a flow is not shown', async () => {
  const { stop } = await run(`goto ${club.url}\ntype "Password" hunter2`);
  expect([stop.text, JSON.stringify([stop, results()]).includes('hunter2')]).toEqual([
    'type "Password" [secret]',
    false,
  ]);
});

test('a line that expects an error passes with it', async () => {
  const flow = `goto ${club.url}\n# expect an error\nclick button "Add"\nwait textbox "Name" invalid`;
  expect(await run(flow)).toMatchObject({ ok: true });
});

test('each row starts with the tabs and the page that the first had', async () => {
  club.site.pages['/draft'] =
    `<a href=/rules target=_blank>Rules</a><input aria-label=Text oninput="onbeforeunload = (event) => event.preventDefault()">`;
  const flow = `goto ${club.url}/draft\nclick link "Rules"\nwait heading "Rules"\ntab 1\ntype "Text" \${name}`;
  expect(await run(flow, named('A', 'B', 'C'))).toMatchObject({ ok: true, done: 3 });
  expect((await browser.navigate({ tab: 'list' })).text.match(/\/rules/g)).toHaveLength(1);
  await browser.act([{ do: 'goto', text: club.url }, { do: 'accept' }]);
});

test('a misspelt option and a file that holds no results are refused', async () => {
  await expect(run(addingFlow(club.url), named('A'), { output: 'x' })).rejects.toThrow('output');
  writeFileSync(out(), 'name\nAda\n');
  await expect(run(addingFlow(club.url), named('A'))).rejects.toThrow('holds no results');
  expect([readFileSync(out(), 'utf8'), club.posted]).toEqual(['name\nAda\n', []]);
});
