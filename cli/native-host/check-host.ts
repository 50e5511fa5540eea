import { spawn } from 'node:child_process';
import { z } from 'zod';
import type { ToHost } from '../../core/extension-protocol.ts';
import { messageOf } from '../../core/failure.ts';
import { readJsonFile } from '../../host/json-file.ts';
import { thisMachine } from '../../host/machine.ts';
import { decodeFrames, encodeFrames } from './framing.ts';
import { launcherStart } from './launcher.ts';
import { EXTENSION_ORIGIN, hostFolder } from './registration.ts';

const manifestSchema = z.object({ path: z.string(), allowed_origins: z.array(z.string()) });
const PATIENCE_MS = 15_000;

/** Starts the host as a browser would. It refuses a protocol of 0, and so leaves the socket alone. */
function greet(launcher: string): Promise<void> {
  const { command, ...options } = launcherStart(thisMachine(), launcher);
  const host = spawn(command, { ...options, timeout: PATIENCE_MS });
  const hello: ToHost = { type: 'hello', protocol: 0 };
  let complaint = '';
  return new Promise<void>((resolve, reject) => {
    host.stdout.on(
      'data',
      decodeFrames(() => resolve()),
    );
    host.stderr.setEncoding('utf8').on('data', (text) => {
      complaint += text;
    });
    host.on('error', reject).on('close', () => reject(new Error(/.*(?:Error|not found).*/.exec(complaint)?.[0])));
    host.stdin.on('error', () => {}).write(Buffer.concat(encodeFrames(hello)));
  }).finally(() => host.stdin.end());
}

/** What is wrong with the registration in this manifest, if anything is. */
export async function faultOfHost(manifest: string): Promise<string | undefined> {
  let registered: z.infer<typeof manifestSchema>;
  try {
    registered = manifestSchema.parse(readJsonFile(manifest).value);
  } catch {
    return `${manifest} is not a host's manifest`;
  }
  if (!registered.allowed_origins.includes(EXTENSION_ORIGIN)) return `${manifest} names another extension's id`;
  if (!registered.path.startsWith(hostFolder())) return `${manifest} belongs to another REINS_HOME`;
  return greet(registered.path).then(
    () => undefined,
    (error) => `${registered.path} does not start (${messageOf(error) || 'no answer'})`,
  );
}
