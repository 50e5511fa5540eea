import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { pipeTransport } from '../../cdp/transports/pipe-transport.ts';

function openPipe() {
  const streams = { toBrowser: new PassThrough(), fromBrowser: new PassThrough() };
  const transport = pipeTransport(streams);
  const received = [];
  transport.messages.subscribe((message) => received.push(message));
  return { ...streams, transport, received };
}

const text = fc.string({
  unit: fc.oneof(fc.constantFrom('\0', '"', '\\', '😀'), fc.string({ unit: 'binary', maxLength: 1 })),
});
const messages = fc.array(fc.record({ id: fc.nat(), method: text, params: fc.record({ text }) }));

it('reads the same messages wherever the bytes are cut', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });
  const property = fc.asyncProperty(messages, sizes, async (sent, cuts) => {
    const { fromBrowser, transport, received } = openPipe();
    const bytes = Buffer.from(sent.map((message) => `${JSON.stringify(message)}\0`).join(''));
    for (let at = 0, turn = 0; at < bytes.length; turn++) {
      const end = at + cuts[turn % cuts.length];
      fromBrowser.write(bytes.subarray(at, end));
      await new Promise(setImmediate);
      at = end;
    }
    fromBrowser.end();
    await transport.closed;
    expect(received).toEqual(sent);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it('writes each command as one frame, whatever text it holds', async () => {
  const property = fc.asyncProperty(messages, async (sent) => {
    const { toBrowser, transport } = openPipe();
    for (const command of sent) transport.send(command);
    await new Promise(setImmediate);
    const frames = String(toBrowser.read() ?? '').split('\0');
    expect(frames.pop()).toBe('');
    expect(frames.map((frame) => JSON.parse(frame))).toEqual(sent);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

it('drops a message that the end of the pipe cuts short', async () => {
  const { fromBrowser, transport, received } = openPipe();
  fromBrowser.end('{"id":1}\0{"id":');
  expect(await transport.closed).toBe('the browser exited');
  expect(received).toEqual([{ id: 1 }]);
});

it.each(['hello', 'null', ''])('ends at a frame such as %j, and delivers nothing after it', async (frame) => {
  const { fromBrowser, transport, received } = openPipe();
  fromBrowser.write(`${frame}\0{"id":1}\0`);
  expect(await transport.closed).toMatch(/does not speak/);
  expect(received).toEqual([]);
});
