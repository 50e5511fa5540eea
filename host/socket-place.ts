import { posix, win32 } from 'node:path';
import { ReinsError } from '../core/failure.ts';

const NAME_LENGTH = 40;
/** A socket's path holds 103 bytes on macOS and 107 on Linux, and Node cuts a longer one without a word. */
const FOLDER_BYTES = 103 - NAME_LENGTH - 1;

/** `sockets` is the folder for them in Reins' home. */
interface Owner {
  platform: NodeJS.Platform;
  uid?: number;
  sockets: string;
}

export interface SocketPlace {
  address: string;
  /** Whether the address is a file, which outlasts a listener that was killed. */
  isFile: boolean;
  keyFile: string;
}

/** FNV-1a. It only tells homes apart, and loading node:crypto would slow every shell command. */
function fingerprint(text: string): string {
  const mix = (hash: bigint, byte: number) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return Buffer.from(text).reduce(mix, 0xcbf29ce484222325n).toString(36);
}

/** Holds the keys, and the sockets where they are files. */
export function socketFolder({ platform, uid, sockets }: Owner): string {
  const fits = platform === 'win32' || Buffer.byteLength(sockets) <= FOLDER_BYTES;
  // Not os.tmpdir(): MCP hosts drop TMPDIR, and both ends must arrive at the same path.
  return fits ? sockets : `/tmp/reins-${uid}-${fingerprint(sockets)}`;
}

export function socketPlace(owner: Owner, name: string): SocketPlace {
  if (!/^\w[\w.-]*$/.test(name) || name.length > NAME_LENGTH) {
    throw new ReinsError('bad-arguments', `A socket's name is up to ${NAME_LENGTH} letters, digits, dots and dashes.`);
  }
  const folder = socketFolder(owner);
  // A dotfile is never uploaded.
  const key = `.${name}.key`;
  if (owner.platform !== 'win32')
    return { address: posix.join(folder, name), isFile: true, keyFile: posix.join(folder, key) };
  // Any spelling of a path names the same folder there.
  const address = `\\\\.\\pipe\\reins-${fingerprint(folder.toLowerCase())}-${name}`;
  return { address, isFile: false, keyFile: win32.join(folder, key) };
}

/** The name of the socket whose key this entry of the folder is. */
export const socketOfKey = (entry: string) => /^\.(.+)\.key$/.exec(entry)?.[1];
