import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { ReinsError } from '../core/failure.ts';
import { admitCaller, checkListener, type Holder, readKey, writeKey } from './handshake.ts';
import { reinsHome } from './home.ts';
import { type Peer, peerOf } from './peer.ts';
import { PATIENCE_SECONDS, Silence, watchSilence } from './silence.ts';
import { type SocketPlace, socketFolder, socketOfKey, socketPlace } from './socket-place.ts';

export interface PrivateListener {
  /** Ends the open connections and removes the socket. */
  close(): Promise<void>;
}

/** How long the listener has to answer. A wait that is `Infinity` does not keep this process alive. */
type Patience = { seconds?: number };

const owner = () => ({ platform: process.platform, uid: process.getuid?.(), sockets: reinsHome().sockets });

/** Makes the folder, which only this user can enter. Windows has no modes: there it inherits its parent's rights. */
function prepare(name: string): SocketPlace {
  const own = owner();
  const [place, folder] = [socketPlace(own, name), socketFolder(own)];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (own.uid === undefined) return place;
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== own.uid) {
    throw new ReinsError('bad-file', `${folder} is not a folder of your own. Remove it, or set REINS_HOME.`);
  }
  if (stats.mode & 0o077) chmodSync(folder, 0o700);
  return place;
}

async function dial({ address }: SocketPlace): Promise<Socket | undefined> {
  const socket = connect(address).on('error', () => socket.destroy());
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ECONNREFUSED', 'ECONNRESET')) return undefined;
    throw error;
  }
}

/** Also removes what a dead listener left. */
async function dialOrSweep(place: SocketPlace): Promise<Socket | undefined> {
  const files = [place.keyFile, ...(place.isFile ? [place.address] : [])];
  const bornAt = () => files.map((file) => lstatSync(file, { throwIfNoEntry: false })?.ctimeMs).join();
  const before = bornAt();
  const found = files.filter(existsSync);
  const socket = await dial(place);
  // A rival may have replaced the dead socket with a live one in the meantime.
  if (!socket && before === bornAt()) for (const file of found) rmSync(file, { force: true });
  return socket;
}

function holderIn({ keyFile }: SocketPlace): Holder | undefined {
  const key = readKey(keyFile);
  return key && { pid: key.pid, program: key.program };
}

/** The process that listens, or last listened, on the named socket. */
export const holderOf = (name: string) => holderIn(prepare(name));

async function call(place: SocketPlace, socket: Socket | undefined, { seconds = PATIENCE_SECONDS }: Patience) {
  if (!socket) return undefined;
  const peer = peerOf(socket.unref());
  let isSilent = false;
  const giveUp = () => {
    isSilent = true;
    socket.destroy();
  };
  const watch = Number.isFinite(seconds) ? watchSilence(giveUp, seconds) : undefined;
  const outcome = await checkListener(socket, place.keyFile).finally(watch?.stop);
  socket.ref();
  if (outcome === 'proved') return peer;
  socket.destroy();
  if (outcome === 'closed' && !isSilent) return undefined;
  const holder = isSilent ? holderIn(place) : undefined;
  if (holder)
    throw new Silence(`Process ${holder.pid} has not answered for ${seconds} s. Resume it, or end it.`, holder);
  const advice = `Another program, or another version of Reins, holds ${place.address}, so nothing was sent. End it, or set REINS_HOME to another folder.`;
  throw new ReinsError('unreachable', advice);
}

/** Connects to the named socket. Undefined when nobody listens there. Rejects with `Silence` if it does not answer. */
export async function connectPrivately(name: string): Promise<Peer | undefined> {
  const place = prepare(name);
  return call(place, await dial(place), {});
}

/** The same, and removes the socket if a dead process left it. */
export async function connectOrSweep(name: string, patience: Patience = {}): Promise<Peer | undefined> {
  const place = prepare(name);
  return call(place, await dialOrSweep(place), patience);
}

/** Listens on the named socket, replacing one that a dead process left. Undefined when a live one holds it. */
export async function listenPrivately(
  name: string,
  onPeer: (peer: Peer) => void,
): Promise<PrivateListener | undefined> {
  const place = prepare(name);
  const rival = await dialOrSweep(place);
  rival?.destroy();
  if (rival) return undefined;

  const server = createServer();
  try {
    await once(server.listen(place.address), 'listening');
    // Only once the name is held: a key that came sooner could be shown to whoever had the name before.
    const key = writeKey(place.keyFile);
    const open = new Set<Socket>();
    server.on('connection', async (socket) => {
      open.add(socket.on('error', () => socket.destroy()).once('close', () => open.delete(socket)));
      const peer = peerOf(socket);
      if (await admitCaller(socket, key)) onPeer(peer);
      else socket.destroy();
    });
    return {
      close: () =>
        new Promise((closed) => {
          // While the name is still held, so that it is not a successor's key.
          if (server.listening) rmSync(place.keyFile, { force: true });
          server.close(() => closed());
          for (const socket of open) socket.destroySoon();
        }),
    };
  } catch (error) {
    server.close();
    if (hasCode(error, 'EADDRINUSE')) return undefined;
    throw error;
  }
}

/** The names of this home's sockets that start with `start`, dead ones included. */
export function listPrivateSockets(start: string): string[] {
  const folder = socketFolder(owner());
  const names = existsSync(folder) ? readdirSync(folder).flatMap((entry) => socketOfKey(entry) ?? []) : [];
  return names.filter((name) => name.startsWith(start));
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
