/**
 * On Windows any account can read from a named pipe, and take its name first. So each end proves that it can read the
 * listener's key file, before anything else is sent. The two secrets go in the clear, which needs no node:crypto in a
 * shell command. That is safe because a key serves one listener: whoever takes the name after it learns only the
 * caller's half of a dead key.
 */

import { readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';

/** A listening process. `program` is its script. */
export interface Holder {
  pid: number;
  program: string;
}

interface Key extends Holder {
  caller: string;
  listener: string;
}

/** The listener speaks first, so that the caller reads the key only once it has been written. */
const GREETING = 'reins 1\n';

export function writeKey(file: string): Key {
  const secret = () => Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString('hex');
  const key = { pid: process.pid, program: process.argv[1] ?? '', caller: secret(), listener: secret() };
  writeFileSync(file, JSON.stringify(key), { mode: 0o600 });
  return key;
}

export function readKey(file: string): Key | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

type Outcome = 'proved' | 'wrong' | 'closed';

/** Reads as many bytes as `text` has, and no more. The time taken tells nothing of where they differ. */
function expectText(socket: Socket, text: string): Promise<Outcome> {
  const wanted = Buffer.from(text);
  return new Promise((resolve) => {
    const end = (outcome: Outcome) => {
      socket.off('readable', read).off('close', onClose);
      resolve(outcome);
    };
    const onClose = () => end('closed');
    function read() {
      const given: Buffer | null = socket.read(wanted.length);
      if (given?.length !== wanted.length) return;
      end(given.reduce((sum, byte, at) => sum | (byte ^ (wanted[at] ?? 0)), 0) === 0 ? 'proved' : 'wrong');
    }
    socket.on('readable', read).on('close', onClose);
  });
}

/** The listener's part. Whether the caller has the key. */
export async function admitCaller(socket: Socket, key: Key): Promise<boolean> {
  socket.write(GREETING);
  const isKnown = (await expectText(socket, key.caller)) === 'proved';
  if (isKnown) socket.write(key.listener);
  return isKnown;
}

/** The caller's part. A listener that is closing has removed its key. */
export async function checkListener(socket: Socket, keyFile: string): Promise<Outcome> {
  const greeted = await expectText(socket, GREETING);
  if (greeted !== 'proved') return greeted;
  const key = readKey(keyFile);
  if (!key) return 'closed';
  socket.write(key.caller);
  return expectText(socket, key.listener);
}
