import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { withoutCredentials } from '../../policy/credentials.ts';

const NAMES = new RegExp(
  [
    String.raw`^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|\.(pem|key|ppk|p8|p12|pfx|jks|keystore|kdbx?|ovpn|tfstate|tfvars)$`,
    String.raw`(^|\.)env(\.|$)|^(kubeconfig|netrc|_netrc|htpasswd|shadow|wp-config\.php|wallet\.dat|login data|cookies(\.txt)?)$`,
    String.raw`(^|[._ -])(credentials?|secrets?|passwords?|access.?keys?|service.?account|private.?key)([._ -].*)?(?<!\.(png|jpe?g|gif|webp|svg|pdf))$`,
  ].join('|'),
  'i',
);
/** A key says what it is at its start, and so does a file of settings. */
const SNIFFED_BYTES = 64 * 1_024;
const PRIVATE_KEY = /^(-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File)/m;

/** Whether a file is a key or holds credentials, by its name or by its start. */
export async function holdsCredentials(file: string): Promise<boolean> {
  if (NAMES.test(basename(file))) return true;
  const start = await text(createReadStream(file, { end: SNIFFED_BYTES - 1 }));
  return !start.includes('\0') && (PRIVATE_KEY.test(start) || withoutCredentials(start) !== start);
}
