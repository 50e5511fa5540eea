import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { connectPrivately, listenPrivately, listPrivateSockets, socketPath } from '../../host/private-socket.ts';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'reins-'));
  vi.stubEnv('REINS_HOME', home);
  return () => {
    for (const folder of [dirname(socketPath('any')), home]) rmSync(folder, { recursive: true });
    vi.unstubAllEnvs();
  };
});

async function echo(name) {
  const listener = await listenPrivately(name, (peer) => peer.listen(peer.send));
  onTestFinished(() => listener?.close());
  return listener;
}

async function roundTrip(name, messages) {
  const peer = await connectPrivately(name);
  const heard = [];
  peer.listen((message) => heard.push(message) === messages.length && peer.close());
  for (const message of messages) peer.send(message);
  await peer.closed;
  return heard;
}

test('messages arrive whole and in order, whatever they hold', async () => {
  await echo('one');
  const message = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('é\n\u2028😀'.repeat(30_000)));
  await fc.assert(
    fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 4 }), async (messages) => {
      expect(await roundTrip('one', messages)).toEqual(messages);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('only the user can enter the folder of sockets', () => {
  expect(statSync(dirname(socketPath('one'))).mode & 0o777).toBe(0o700);
});

test('a live listener keeps its name, and a dead one loses it', async () => {
  const script = "require('net').createServer().listen(process.argv[1], () => process.kill(process.pid, 'SIGKILL'))";
  spawnSync(process.execPath, ['-e', script, socketPath('one')]);
  expect(listPrivateSockets('o')).toEqual(['one']);
  expect(await connectPrivately('one')).toBeUndefined();
  expect(await echo('one')).toBeDefined();
  expect(await echo('one')).toBeUndefined();
  expect(await roundTrip('one', ['still here'])).toEqual(['still here']);
});

test('under a very long home, names stay apart', async () => {
  vi.stubEnv('REINS_HOME', join(home, 'längé '.repeat(25)));
  expect(await echo('one')).toBeDefined();
  expect(await connectPrivately('two')).toBeUndefined();
  expect(await roundTrip('one', [1])).toEqual([1]);
  expect(listPrivateSockets('')).toEqual(['one']);
});

test('a line that is not JSON ends that connection alone', async () => {
  await echo('one');
  const socket = connect(socketPath('one'));
  socket.write('{oops\n');
  await new Promise((closed) => socket.on('close', closed).resume());
  expect(await roundTrip('one', [{ a: 1 }])).toEqual([{ a: 1 }]);
});

test('a name cannot leave the folder', () => {
  expect(() => socketPath('../one')).toThrow(/letters, digits/);
});
