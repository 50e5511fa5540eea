import { Subject } from 'rxjs';
import { expect, test } from 'vitest';
import { unending } from '../../input/operation.ts';
import { uploadViaChooser } from '../../input/pointer/upload.ts';

test('a chooser that never opens is no longer listened for', async () => {
  const events$ = new Subject();
  const frame = { call: async (method) => method === 'disarm' && 'reached' };
  frame.lineage = [frame];
  const clock = { setTimeout: (callback) => queueMicrotask(callback), clearTimeout() {} };
  const context = {
    ...unending({ send: async () => ({}) }),
    tree: { frameOf: () => frame },
    memory: {},
    events$,
    clock,
  };
  const plan = { element: { node: 1 }, gesture: { verb: 'click' } };
  const gated = { action: { do: 'upload' }, plan, aimed: { point: { x: 1, y: 1 } }, inspection: {} };
  const uploading = uploadViaChooser(context, gated);
  expect(events$.observed).toBe(true);
  expect((await uploading).advice).toContain('opened no file chooser');
  expect(events$.observed).toBe(false);
});
