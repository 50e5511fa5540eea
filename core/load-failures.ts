import { type Failure, failure } from './failure.ts';
import { WAITS } from './limits.ts';

export const BLOCKED = failure(
  'blocked-origin',
  'That origin is not among those allowed. Stay on the allowed ones, or ask the human.',
);

export const NOT_LEFT = failure('dialog-open', 'A dialog has stopped this, and the tab is still on its page.');

const CAUSES: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, 'The host name is not known. Check its spelling.'],
  [/CONNECTION_REFUSED/, 'Nothing listens there. Check the port, and that the server runs.'],
  [/PROXY_|TUNNEL_|SOCKS_/, 'The proxy gave no connection. Check the address, or ask the user to check --proxy.'],
  [
    /ERR_CERT_/,
    "The server's certificate is not trusted. If the server is the user's own, they can name its host with --insecure.",
  ],
  [/CERT_|SSL_/, 'The secure connection failed. If the server speaks plain HTTP, write http://.'],
  [
    /BLOCKED_BY_CLIENT/,
    'Chrome asks before it loads a site with no HTTPS, or an extension blocks this one. Try https://, or let the human decide with ask {mode: "takeover"}.',
  ],
  [/CACHE_MISS/, 'It was the answer to a form: open its address, or fill in the form again.'],
  [/TOO_MANY_REDIRECTS/, 'The server redirects in a circle.'],
  [/UNSAFE_PORT/, 'Chrome never connects to that port. Use another.'],
];

export const MAYBE_RECEIVED = 'The form may have been received, so check what came of it before you send it again.';

/** Undefined where a navigation ended on purpose, or with a status that the reply gives: no content, 401, an empty 500. */
export function loadFailure(errorText: string | undefined, wasSent = false): Failure | undefined {
  if (!errorText || /ERR_ABORTED|HTTP_RESPONSE_CODE_FAILURE|INVALID_AUTH/.test(errorText)) return undefined;
  const cause = CAUSES.find(([pattern]) => pattern.test(errorText))?.[1] ?? 'Check the address, or try again.';
  const advice = wasSent ? MAYBE_RECEIVED : cause;
  return failure('unreachable', `The page did not load (${errorText.replace(/[^\w:]/g, '')}). ${advice}`);
}

export const NO_ANSWER = failure(
  'timeout',
  `The server sent nothing for ${WAITS.firstByte / 1000} s, so loading was stopped.`,
);
