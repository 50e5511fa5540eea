import { ReinsError } from '../../core/failure.ts';
import { isLoopback } from '../../core/url.ts';

export interface ProxySetting {
  /** It may hold a password, so messages name only the variable. */
  url: string;
  variable: string;
}

const FOR_HTTP = ['http_proxy', 'HTTP_PROXY'];
const FOR_HTTPS = ['https_proxy', 'HTTPS_PROXY', ...FOR_HTTP];

/** The proxy that the environment names for an address. A proxy cannot reach a model on this machine. */
export function proxyFor(address: string, env: NodeJS.ProcessEnv): ProxySetting | undefined {
  const { protocol, hostname } = new URL(address);
  const variable = (protocol === 'https:' ? FOR_HTTPS : FOR_HTTP).find((name) => env[name]?.trim());
  if (!variable || isLoopback(hostname) || hostname === '0.0.0.0') return undefined;
  const given = env[variable]?.trim() ?? '';
  const url = URL.parse(given.includes('://') ? given : `http://${given}`);
  if (url && /^(https?|socks5?):$/.test(url.protocol) && !/%(?![\da-f]{2})/i.test(url.href))
    return { url: url.href, variable };
  const advice = `${variable} must be an http, https or socks5 address, such as http://proxy.example:3128, with any password percent-encoded. Correct or unset it.`;
  throw new ReinsError('bad-arguments', advice);
}
