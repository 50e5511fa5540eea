import { statSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Recorder } from '../../engine/journal/recorder.ts';
import { replay } from '../../engine/journal/replay.ts';
import { Vault } from '../../engine/live/vault.ts';
import { entriesOf, logOf, useFolder } from './journals.ts';

const { fresh } = useFolder();

test('a journal stops at its limit, says so once, and replays as far as it goes', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  const [{ settings }, ...entries] = entriesOf(logOf('form'));
  const path = fresh();
  const recorder = new Recorder({ path, settings, vault: new Vault({}), mostBytes: 1_000 });
  const kernel = recorder.createKernel({ settings, emit() {} });
  for (const entry of entries.filter((each) => each.in).slice(0, 10)) {
    kernel.accept(entry.in, entry.at);
    await new Promise(setImmediate);
  }
  await recorder.close();
  expect(recorder.annotate({ text: 'ok' }).text).toMatch(/^ok\nThe journal .* has stopped: it has reached the limit/);
  expect(warn).toHaveBeenCalledOnce();
  expect(statSync(path).size).toBeLessThanOrEqual(1_000);
  expect((await replay(path)).status).toBe('cut-off');
});
