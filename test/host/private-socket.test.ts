import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { reinsHome } from '../../host/home.ts';
import { connectOrSweep, connectPrivately, listenPrivately, listPrivateSockets } from '../../host/private-socket.ts';
import { socketPlace } from '../../host/socket-place.ts';

const place = (name) =>
  socketPlace({ platform: process.platform, uid: process.getuid(), sockets: reinsHome().sockets }, name);
const socketPath = (name) => place(name).address;
const keyOf = (name) => JSON.parse(readFileSync(place(name).keyFile, 'utf8'));

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'reins-'));
  vi.stubEnv('REINS_HOME', home);
  return () => {
    for (const folder of [dirname(socketPath('any')), home]) rmSync(folder, { recursive: true, force: true });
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

test('only the user can enter the folder of sockets, or read a key', async () => {
  await echo('one');
  expect(statSync(place('one').keyFile).mode & 0o777).toBe(0o600);
  expect(statSync(dirname(socketPath('one'))).mode & 0o777).toBe(0o700);
});

test('a live listener keeps its name, and a dead one loses it', async () => {
  await connectPrivately('one');
  writeFileSync(place('one').keyFile, '{}');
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
  socket.write(`${keyOf('one').caller}{oops\n`);
  await new Promise((closed) => socket.on('close', closed).resume());
  expect(await roundTrip('one', [{ a: 1 }])).toEqual([{ a: 1 }]);
});

test('a name cannot leave the folder', () => {
  expect(() => socketPath('../one')).toThrow(/letters, digits/);
});

test('a caller without the key is greeted, told nothing and not heard', async () => {
  const onPeer = vi.fn();
  onTestFinished((await listenPrivately('one', onPeer)).close);
  for (const said of ['', '"stop"\n', `${keyOf('one').listener}"stop"\n`])
    expect(await text(connect(socketPath('one')).end(said))).toBe('reins 1\n');
  expect(onPeer).not.toHaveBeenCalled();
});

test("whoever takes a dead listener's name gets no message, and what it learns opens nothing", async () => {
  const first = await echo('one');
  const dead = keyOf('one');
  await first.close();
  writeFileSync(place('one').keyFile, JSON.stringify(dead));
  const heard = [];
  const other = createServer((socket) =>
    socket.on('data', (data) => socket.write(data) && heard.push(data)).write('reins 1\n'),
  );
  await once(other.listen(socketPath('one')), 'listening');
  await expect(connectPrivately('one')).rejects.toThrow(/Another program.*nothing was sent/);
  await new Promise((closed) => other.close(closed));
  expect(heard.join('')).toBe(dead.caller);
  await echo('one');
  expect(await text(connect(socketPath('one')).end(dead.caller))).toBe('reins 1\n');
});

test('neither a listener that closes nor, after a sweep, a dead one leaves a key', async () => {
  await (await echo('one')).close();
  writeFileSync(place('two').keyFile, '{}');
  expect(await connectOrSweep('two')).toBeUndefined();
  expect(readdirSync(dirname(socketPath('one')))).toEqual([]);
});
