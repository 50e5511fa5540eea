import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { ReinsError } from '../core/failure.ts';
import { reinsHome } from './home.ts';

/** One end of a connection that carries a JSON value a line. */
export interface Peer {
  /** Never throws: after the end, a message is dropped. */
  send(message: unknown): void;
  /** Starts reading. A line that is not JSON ends the connection. */
  listen(onMessage: (message: unknown) => void): void;
  readonly closed: Promise<void>;
  /** Ends the connection once what was sent is out. */
  close(): void;
}

export interface PrivateListener {
  /** Ends the open connections and removes the socket. */
  close(): Promise<void>;
}

const NAME_LENGTH = 40;
/** A socket's path holds 103 bytes on macOS and 107 on Linux, and Node cuts a longer one without a word. */
const FOLDER_BYTES = 103 - NAME_LENGTH - 1;
const PIPES = '\\\\.\\pipe\\';
const onWindows = process.platform === 'win32';

/** FNV-1a. It only tells homes apart, and loading node:crypto would slow every shell command. */
function fingerprint(text: string): string {
  const mix = (hash: bigint, byte: number) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return Buffer.from(text).reduce(mix, 0xcbf29ce484222325n).toString(36);
}

/** The folder of this home's sockets, and what their names start with there. */
function place(): { folder: string; prefix: string } {
  const { sockets } = reinsHome();
  if (onWindows) return { folder: PIPES, prefix: `reins-${fingerprint(sockets)}-` };
  // Not os.tmpdir(): MCP hosts drop TMPDIR, and both ends must arrive at the same path.
  const fits = Buffer.byteLength(sockets) <= FOLDER_BYTES;
  return { folder: fits ? sockets : `/tmp/reins-${process.getuid?.()}-${fingerprint(sockets)}`, prefix: '' };
}

/** The socket's address, in a folder that only this user can enter. */
export function socketPath(name: string): string {
  if (!/^\w[\w.-]*$/.test(name) || name.length > NAME_LENGTH) {
    throw new ReinsError('bad-arguments', `A socket's name is up to ${NAME_LENGTH} letters, digits, dots and dashes.`);
  }
  const { folder, prefix } = place();
  if (onWindows) return folder + prefix + name;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.()) {
    throw new ReinsError('bad-file', `${folder} is not a folder of your own. Remove it, or set REINS_HOME.`);
  }
  if (stats.mode & 0o077) chmodSync(folder, 0o700);
  return join(folder, name);
}

function peerOf(socket: Socket): Peer {
  socket.on('error', () => socket.destroy());
  return {
    closed: new Promise((resolve) => socket.once('close', () => resolve())),
    send(message) {
      if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
    },
    listen(onMessage) {
      let unfinished = '';
      socket.setEncoding('utf8').on('data', (chunk: string) => {
        const lines = chunk.split('\n');
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? '';
        for (const line of lines) {
          let message: unknown;
          try {
            message = JSON.parse(line);
          } catch {
            socket.destroy();
            return;
          }
          onMessage(message);
        }
      });
    },
    close: () => socket.destroySoon(),
  };
}

/** Connects to the named socket. Undefined when nobody listens there. */
export async function connectPrivately(name: string): Promise<Peer | undefined> {
  const socket = connect(socketPath(name));
  try {
    await once(socket, 'connect');
    return peerOf(socket);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ECONNREFUSED', 'ECONNRESET')) return undefined;
    throw error;
  }
}

/** Listens on the named socket, replacing one that a dead process left. Undefined when a live one holds it. */
export async function listenPrivately(
  name: string,
  onPeer: (peer: Peer) => void,
): Promise<PrivateListener | undefined> {
  const path = socketPath(name);
  const holder = await connectOrSweep(name);
  holder?.close();
  if (holder) return undefined;

  const open = new Set<Socket>();
  const server = createServer((socket) => {
    open.add(socket.once('close', () => open.delete(socket)));
    onPeer(peerOf(socket));
  });
  try {
    await once(server.listen(path), 'listening');
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return undefined;
    throw error;
  }
  return {
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        for (const socket of open) socket.destroySoon();
      }),
  };
}

/** Connects to the named socket, and removes it if a dead process left it. */
export async function connectOrSweep(name: string): Promise<Peer | undefined> {
  const path = socketPath(name);
  const bornAt = () => (onWindows ? undefined : lstatSync(path, { throwIfNoEntry: false })?.ctimeMs);
  const before = bornAt();
  const peer = await connectPrivately(name);
  // A rival may have replaced the dead socket with a live one in the meantime.
  if (!peer && before !== undefined && before === bornAt()) rmSync(path, { force: true });
  return peer;
}

/** The names of this home's sockets that start with `start`, dead ones included. */
export function listPrivateSockets(start: string): string[] {
  const { folder, prefix } = place();
  const entries = onWindows || existsSync(folder) ? readdirSync(folder) : [];
  return entries.filter((entry) => entry.startsWith(prefix + start)).map((entry) => entry.slice(prefix.length));
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
