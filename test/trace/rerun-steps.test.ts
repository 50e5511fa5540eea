import { expect, test } from 'vitest';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import { fileWith, SAMPLE, sampleLines, traceOf } from './trace-files.ts';

const url = 'http://localhost:4101/login';
const open = ['nav', { from_url: 'about:blank', to_url: url, trigger: 'navigate' }];

test('the version 1 sample gives the steps that were taken, and none for what followed from them', async () => {
  expect((await rerunStepsOf(SAMPLE)).steps).toMatchObject([
    { kind: 'navigate', url: 'localhost:4101/stock' },
    { step: { do: 'type', text: 'Zoë' }, place: { role: 'textbox', name: 'User' } },
    { step: { do: 'type' }, secret: 'STOCK' },
    { step: { do: 'press', text: 'Enter' }, mustSubmit: true, ledTo: ['http://localhost:4101/stock'] },
    { step: { do: 'click' }, place: { role: 'button', name: 'Delete', row: 'M5 bolt' } },
  ]);
});

test('a task that began on an open page first goes there', async () => {
  const { steps } = await rerunStepsOf(fileWith(traceOf(['click', { url, role: 'button', name: 'Go' }])));
  expect(steps).toMatchObject([{ kind: 'navigate', url }, { kind: 'step' }]);
});

test('a secret that was typed with no name is asked for by the name of its field', async () => {
  const { steps } = await rerunStepsOf(fileWith(traceOf(open, ['type', { name: 'Card number:', redacted: true }])));
  expect(steps[1].secret).toBe('CARD_NUMBER');
});

test('what a human did is a step for a human', async () => {
  const { steps } = await rerunStepsOf(fileWith(traceOf(open, ['handoff_end', { outcome: 'done' }])));
  expect(steps[1].kind).toBe('human');
});

test('a trace that breaks off is rerun as far as it goes, and says so', async () => {
  const { steps, skips } = await rerunStepsOf(fileWith(sampleLines().slice(0, 6).join('\n').slice(0, -9)));
  expect(steps).toHaveLength(2);
  expect(skips.map(({ why }) => why)).toEqual([expect.stringMatching(/cut off/), expect.stringMatching(/breaks off/)]);
});

test.each([
  ['a broken line in the middle', sampleLines().with(4, '{"seq":5,').join('\n'), /line 5: skipped: cut off/],
  ['a lost line', sampleLines().toSpliced(4, 1).join('\n'), /line 5: 1 missing/],
  ['a field of the wrong type', traceOf(open, ['click', { name: 7 }]), /line 2: its name/],
  ['a secret in an address', traceOf(['nav', { ...open[1], requested: `${url}?token=REDACTED` }]), /held a secret/],
  ['no steps', traceOf(['session_start', {}]), /nothing to rerun/],
])('a trace with %s is refused before anything is done', async (_, content, advice) => {
  await expect(rerunStepsOf(fileWith(content))).rejects.toThrow(advice);
});

const LEFT_OUT = ['Left out: click "Pay" (line 2), which was held as payment and never answered.'];

test.each([
  ['approved', []],
  ['expired', LEFT_OUT],
  ['withdrawn', LEFT_OUT],
  [undefined, LEFT_OUT],
])('a held step whose handoff ended as %s has the caveats %j', async (outcome, caveats) => {
  const held = ['handoff', { id: 'h1', kind: 'payment', control: 'click "Pay"' }];
  const end = outcome ? [['handoff_end', { id: 'h1', outcome }]] : [];
  expect((await rerunStepsOf(fileWith(traceOf(open, held, ...end)))).caveats).toEqual(caveats);
});
