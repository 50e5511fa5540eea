import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { complaint } from '../../cli/printout.ts';
import { readStory } from '../../console/story/read-story.ts';
import { replay } from '../../engine/journal/replay.ts';
import { writeJunit } from '../../flow/junit.ts';
import { isRecording, readTrace } from '../../trace/read-trace.ts';
import { SAMPLE } from '../trace/trace-files.ts';
import { installation, REINS } from './reins.ts';

const reins = installation();
afterAll(reins.remove);
const pipe = join(reins.folder, 'pipe');
execFileSync('mkfifo', [pipe]);

test('a home that cannot be written is one line', async () => {
  writeFileSync(join(reins.folder, 'file'), '');
  const env = { ...reins.env, REINS_HOME: join(reins.folder, 'file') };
  expect(await reins.run(['navigate'], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^reins: ENOTDIR.*Set REINS_HOME.*\n$/),
  });
});

test.each(['EACCES', 'EPERM', 'EROFS', 'ENOSPC'])("the system's %s has no stack", (code) => {
  const error = Object.assign(new Error(`listen ${code} /a`), { code, syscall: 'listen' });
  expect(complaint(error).stderr).toMatch(/^reins: listen \w+ \/a\. .*REINS_HOME.*\n$/);
});

test.each(['/dev/zero', pipe])('what is no regular file is not read: %#', async (path) => {
  for (const read of [replay, readStory, (file) => readTrace(file).next()])
    await expect(read(path)).rejects.toThrow(`${path} cannot be read: it is not a regular file`);
  expect(await isRecording(path)).toBe(false);
  expect(() => writeJunit(path, 'a.flow', [])).toThrow(/is no JUnit report/);
});

test('a view is not saved over a named pipe', async () => {
  expect((await reins.run(['view', join(process.cwd(), SAMPLE), '--save', pipe])).stderr).toContain('is no saved view');
});

test('a command that ends with its work pending has failed', async () => {
  const waiting = fork(REINS, ['daemon'], { env: reins.env, execArgv: [] });
  waiting.disconnect();
  expect(await once(waiting, 'exit')).toEqual([1, null]);
});
