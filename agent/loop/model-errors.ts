import { APICallError } from 'ai';
import { messageOf } from '../../core/failure.ts';
import type { Endpoint } from './providers.ts';

/** `busy` and `unreachable` may pass; `overflow` needs a shorter history. */
type FaultKind = 'busy' | 'unreachable' | 'overflow' | 'final';

interface Fault {
  kind: FaultKind;
  /** What went wrong, in the provider's words too. One line that never holds the key. */
  cause: string;
  advice: string;
  /** How long the provider asks us to wait. */
  waitMs?: number;
}

type Rule = Omit<Fault, 'waitMs'> & { matches: boolean };

/** No status or code is common to providers here, so their wordings are listed. */
const OVERFLOW =
  /prompt is too long|context.(length|window|size|limit)|exceeds the maximum number of tokens|request_too_large/i;

/** OpenAI says the first with a 429, and Anthropic the second with a 400. */
const NO_CREDIT = /insufficient_quota|credit balance is too low/i;

/** The first that matches counts. A `status` of 0 is a request that had no response. */
const rulesFor = ({ url, name, provider, proxy }: Endpoint, status: number, body: string): Rule[] => [
  {
    kind: 'unreachable',
    matches: status === 0 || status === 407,
    cause: `Cannot reach ${url}`,
    advice: proxy
      ? `Check the address, the proxy in ${proxy.variable} with its password, and NO_PROXY.`
      : 'Check the address, and that the server is running.',
  },
  {
    kind: 'final',
    // Gemini answers a wrong key with 400.
    matches: status === 401 || status === 403 || body.includes('API_KEY_INVALID'),
    cause: `${url} refused access`,
    advice: `Check the key in ${provider.keys.join(' or ')}.`,
  },
  {
    kind: 'final',
    matches: status === 404 || body.includes('model_not_found'),
    cause: `${url} has no model ${JSON.stringify(name)}`,
    advice: "Check the model's name and the address.",
  },
  {
    kind: 'final',
    matches: status === 402 || (status >= 400 && NO_CREDIT.test(body)),
    cause: `The account at ${url} is out of credit`,
    advice: 'Check its plan and billing.',
  },
  {
    kind: 'busy',
    matches: status === 408 || status === 429 || status >= 500,
    cause: `${url} is busy or failing`,
    advice: 'Try again later.',
  },
  {
    kind: 'overflow',
    matches: status >= 400 && OVERFLOW.test(body),
    cause: `The request does not fit the context of ${name}`,
    advice: 'Give the model a larger context, or lower --budget.',
  },
  {
    kind: 'final',
    matches: status < 300,
    cause: `${url} did not answer as a model API does`,
    advice: 'Check the address and the provider.',
  },
];

/** `Retry-After` is seconds or a date. Gemini has its figure in the body instead. */
function askedWait({ responseHeaders, responseBody = '' }: APICallError): number | undefined {
  const asked = responseHeaders?.['retry-after'] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1];
  if (!asked) return undefined;
  const ms = Number.isNaN(Number(asked)) ? Date.parse(asked) - Date.now() : Number(asked) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

/** Why a request had no response, such as a proxy's refusal, lies at the end of a chain of causes. */
const rootOf = (error: unknown): unknown => (error instanceof Error && error.cause ? rootOf(error.cause) : error);

export function faultOf(error: unknown, endpoint: Endpoint): Fault {
  const call = APICallError.isInstance(error) ? error : undefined;
  const rule = call && rulesFor(endpoint, call.statusCode ?? 0, call.responseBody ?? '').find(({ matches }) => matches);
  const {
    kind = 'final',
    cause = `The request to ${endpoint.url} failed`,
    advice = 'Check that the model takes tools and images.',
  } = rule ?? {};
  const said = [call?.statusCode, messageOf(call && !call.statusCode ? rootOf(call) : error)].filter(Boolean).join(' ');
  const safe = endpoint.key ? said.replaceAll(endpoint.key, '[key]') : said;
  const detail = safe.replace(/\s+/g, ' ').trim().slice(0, 300).toWellFormed();
  return { kind, cause: `${cause}${detail && ` (${detail})`}.`, advice, waitMs: call && askedWait(call) };
}
