import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { replay } from '../../engine/journal/replay.ts';
import { checkReplies } from '../../fixtures/record.ts';
import { SCENARIOS } from '../../fixtures/scenarios.ts';
import { entriesOf, logOf, STALE, textOf, useFolder } from './journals.ts';

// No browser can be started or reached from here.
vi.mock('node:child_process', () => ({}));
vi.mock('ws', () => ({}));

const { save } = useFolder();
const NAMES = Object.keys(SCENARIOS);

/** Replays a log in which `edit` has changed the lines that `chosen` picks. */
async function replayEdited(name, chosen, edit) {
  const lines = logOf(name).split('\n');
  const edited = lines.map((line) => (chosen(line) ? edit(line) : line));
  const first = edited.findIndex((line, index) => line !== lines[index]) + 1;
  expect(first).toBeGreaterThan(0);
  return { first, ...(await replay(save(edited.join('\n')))) };
}
const isInput = (line) => line.startsWith('{"at"');

test('every scenario has a log, and no log holds a path of the machine that recorded it', () => {
  const files = readdirSync(join(import.meta.dirname, 'logs'));
  expect(files.toSorted()).toEqual(NAMES.map((name) => `${name}.jsonl.gz`).toSorted());
  for (const name of NAMES) expect(logOf(name)).not.toMatch(/\/(tmp|home|root|Users|var|usr)\/|[A-Z]:\\\\/);
});

test.each(NAMES)('the log of %s replays to the same replies and transitions', async (name) => {
  const log = logOf(name);
  const { status, divergence, calls, transitions } = await replay(save(log));
  expect({ status, divergence }, STALE).toEqual({ status: 'identical', divergence: undefined });
  expect(transitions).toBe(entriesOf(log).filter((entry) => entry.transition).length);
  checkReplies(
    SCENARIOS[name],
    calls.map(({ reply }) => reply.text),
  );
});

test('a changed result changes the replayed reply, and the divergence shows both', async () => {
  const { status, divergence, calls } = await replayEdited('form', isInput, (line) =>
    // The save's confirmation would diverge first, ahead of the reply.
    line.includes('texts') ? line : line.replaceAll('Saved Ada', 'Saved Eve'),
  );
  expect(status).toBe('diverged');
  expect(divergence.recorded).toContain('Saved Ada');
  expect(divergence.replayed).toContain('Saved Eve');
  expect(calls[1]).toMatchObject({
    recorded: expect.stringContaining('Saved Ada'),
    reply: { text: expect.stringContaining('Saved Eve') },
  });
});

test('a changed reply is not echoed, and the calls after it are shown as recorded', async () => {
  const { first, divergence, calls } = await replayEdited(
    'form',
    (line) => line.includes('"kind":"reply"'),
    (line) => line.replace('Saved Ada', 'Saved Eve'),
  );
  expect(divergence.line).toBe(first);
  expect(calls[1].reply.text).toContain('Saved Ada');
  expect(calls[2].reply).toBeUndefined();
  expect(calls[2].recorded).toMatch(/^failed 1: not-found/);
});

test('a changed call stops at the first command that differs', async () => {
  const { divergence } = await replayEdited('dialog', isInput, (line) => line.replace('"dismiss"', '"accept"'));
  expect(JSON.parse(divergence.recorded).out.command.params).toMatchObject({ accept: false });
  expect(JSON.parse(divergence.replayed).out).toMatchObject({ kind: 'host', name: 'acceptPrompt' });
});

test('a changed answer of the human is a divergence', async () => {
  const { divergence } = await replayEdited('handoff', isInput, (line) => line.replace('"approve"', '"refuse"'));
  expect(divergence.recorded).toContain('"approved"');
  expect(divergence.replayed).toContain('"refused"');
});

test('a changed transition is a divergence at its line', async () => {
  const { first, divergence } = await replayEdited(
    'form',
    (line) => line.startsWith('{"transition"'),
    (line) => line.replace('"gating"', '"aiming"'),
  );
  expect(divergence).toMatchObject({ line: first, replayed: expect.stringContaining('"gating"') });
});

test('a command that the journal lacks is a divergence', async () => {
  const entries = entriesOf(logOf('form'));
  const press = entries.findIndex(({ out }) => out?.command?.params?.type === 'mousePressed');
  const { divergence } = await replay(save(textOf(entries.toSpliced(press, 1))));
  expect(divergence).toMatchObject({ line: press + 1, replayed: expect.stringContaining('mousePressed') });
});

test('a replay sets no real timer, however long the recording waited', async () => {
  const path = save(logOf('form'));
  const timeouts = vi.spyOn(globalThis, 'setTimeout');
  const { recordedMs } = await replay(path);
  expect(recordedMs).toBeGreaterThan(1_500);
  expect(timeouts).not.toHaveBeenCalled();
});

test('replays that run at the same time do not disturb each other', async () => {
  const results = await Promise.all(['popup', 'popup', 'crash'].map((name) => replay(save(logOf(name)))));
  expect(results.map(({ status }) => status)).toEqual(['identical', 'identical', 'identical']);
});
