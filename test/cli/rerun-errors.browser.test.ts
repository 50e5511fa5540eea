import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch } from '../../index.ts';
import { serveSite } from '../support/site.ts';
import { eventsIn, pathsIn } from '../trace/trace-files.ts';
import { installation } from './reins.ts';

const reins = installation();
const answers =
  (status, ms = 0) =>
  (_, response) =>
    setTimeout(() => response.writeHead(status).end('Answered'), ms);
const notes = (
  more = '',
  field = '',
) => `<script>const keep = () => { fetch('/avatar/7'); fetch('/keep', { method: 'PUT' }); ${more} }</script>
  <form method=post action=/next><input aria-label=Title ${field}><button type=button onclick="keep()">Keep</button><button>Continue</button></form>`;
const AS_RECORDED = { '/': notes(), '/keep': answers(200), '/next': answers(200) };
let site;
let trace;

beforeAll(async () => {
  site = await serveSite({ ...AS_RECORDED });
  const browser = await launch({ headless: true, trace: join(reins.folder, 'traces') });
  await browser.navigate({ url: site.origin });
  await browser.act(['"Keep"', '"Continue"'].map((target) => ({ do: 'click', target })));
  await browser.close();
  [trace] = pathsIn(join(reins.folder, 'traces'));
});
afterAll(() => {
  site.close();
  reins.remove();
});

const rerunWith = (changes) => {
  Object.assign(site.pages, AS_RECORDED, changes);
  return reins.run(['rerun', trace, '--headless']);
};

test('an error that the recording had too stops nothing', async () => {
  const errors = eventsIn(trace).filter(({ event_type }) => event_type === 'page_error');
  expect(errors.map(({ data }) => data)).toEqual([
    { kind: 'request', method: 'GET', url: `${site.origin}/avatar/7`, outcome: 404 },
  ]);
  expect(await rerunWith({})).toMatchObject({ code: 0, stdout: expect.stringContaining('Done: 3 of 3') });
});

test.each([
  ['a save that gets 500', { '/keep': answers(500) }, /step 2 of 3.*PUT \S+\/keep 500/],
  ['a save that gets 500 after the reply', { '/keep': answers(500, 6_500) }, /step 2 of 3.*PUT \S+\/keep 500/],
  [
    'a save that gets no answer',
    { '/keep': (request) => request.socket.destroy() },
    /step 2 of 3.*PUT \S+\/keep net::/,
  ],
  ['a form that gets 500', { '/next': answers(500) }, /step 3 of 3.*POST \S+\/next 500/],
  ['an exception', { '/': notes('missing()') }, /step 2 of 3.*uncaught ReferenceError/],
  [
    'a field that is now required',
    { '/': notes(`$('form').reportValidity()`, 'required') },
    /step 2 of 3.*invalid field Title/,
  ],
])('%s fails the rerun at its step', async (_, changes, told) => {
  expect(await rerunWith(changes)).toMatchObject({ code: 1, stdout: expect.stringMatching(told) });
});
