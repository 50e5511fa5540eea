/** Masks headers, bodies, cookies and stored values by their names and looks, before the redactor has its turn. */
import { SECRET_MARK } from '../core/page-api.ts';
import { namesPassword, namesToken } from '../core/page-request.ts';
import { looksRandom } from '../core/text.ts';
import { namesCredential } from './credentials.ts';

const SESSION =
  /(^|[^a-z])(sid|ssid|sess\w*|auth|cookies?|login|remember\w*|ticket|pin|totp|mfa\w*)($|[^a-z])|sess(ion)?_?(id|key)|card.?(number|no)|^cc.?num/i;
/** These describe a credential, and are none. */
const DESCRIBES = /(type|expir\w*|count|url|length|scopes?|s)$/i;

const namesSecret = (name: string) =>
  namesCredential(name) || namesPassword(name) || ((namesToken(name) || SESSION.test(name)) && !DESCRIBES.test(name));

const isFlag = (value: string) => /^(true|false|null|undefined|)$/.test(value);

/** A name, and its value: in JSON that may be cut short or quoted in other JSON, in a form, in a part, and in XML. */
const PAIRS = [
  /(?<lead>(?<!\\)"(?<name>[^"\\]{1,80})"\s*:\s*\[?\s*")(?<value>(?:[^"\\]|\\.)*)/g,
  /(?<lead>\\"(?<name>[^"\\]{1,80})\\"\s*:\s*\\")(?<value>[^"\\]*)/g,
  /(?<lead>"(?<name>[^"\\]{1,80})"\s*:\s*)(?<value>\d{3,})/g,
  /(?<lead>(?:^|&)(?<name>[\w.%[\]-]{1,80})=)(?<value>[^&\n]*)/g,
  /(?<lead>\bname="(?<name>[^"]{1,80})"\r?\n\r?\n)(?<value>.*)/g,
  /(?<lead>\bname="(?<name>[^"]{1,80})"[^<>]{0,200}?\b(?:value|content)=")(?<value>[^"]*)/g,
  /(?<lead><(?:\w{1,20}:)?(?<name>[\w-]{1,80})>)(?<value>[^<]+)/g,
];

/**
 * Hides each value whose name is that of a credential. What a page sends is hidden whatever it is; in an answer or a
 * log, words with spaces are a message about the field.
 */
export function maskNamed(text: string, { isSent = false } = {}): string {
  return PAIRS.reduce(
    (rest, pattern) =>
      rest.replace(pattern, (whole, ...found) => {
        const { lead, name, value } = found.at(-1);
        return namesSecret(name) && !isFlag(value) && (isSent || !/\s/.test(value)) ? lead + SECRET_MARK : whole;
      }),
    text,
  );
}

const isDate = (run: string) => /^\d{4}-\d\d-\d\dT\d\d/.test(run);
const maskRandom = (text: string) =>
  text.replace(/[\w+/=%.~|-]{16,}/g, (run) =>
    (looksRandom(run) || /[a-z][A-Z].*[a-z][A-Z].*[A-Z]{2}/.test(run)) && !isDate(run) ? SECRET_MARK : run,
  );

/** A cookie or an entry of web storage. Any long random run may be what signs the user in. */
export function maskStored(name: string, value: string): string {
  const isData = /^\s*[[{]/.test(value);
  return namesSecret(name) && !isFlag(value) && !isData ? SECRET_MARK : maskRandom(maskNamed(value, { isSent: true }));
}

const maskCookie = (cookie: string) => cookie.replace(/=[^;]+/, `=${SECRET_MARK}`);

export function maskHeader(name: string, value: string): string {
  if (/^cookie$/i.test(name)) return value.split(';').map(maskCookie).join(';');
  if (/^set-cookie$/i.test(name)) return value.split('\n').map(maskCookie).join('\n');
  if (/authorization$/i.test(name)) return `${/^(Bearer|Basic|Digest|Token) /i.exec(value)?.[0] ?? ''}${SECRET_MARK}`;
  if (/^access-control-/i.test(name)) return value;
  if (namesSecret(name) || /key$/i.test(name)) return SECRET_MARK;
  return /^x-(?!.*(request|trace|correlation)-?id$)/i.test(name) ? maskRandom(value) : value;
}
