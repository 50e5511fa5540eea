import { ReinsError } from '../core/failure.ts';
import { ACTION_KINDS, GATE_KINDS, type GateKind, type GateRules } from '../core/gate.ts';
import type { Settings } from '../core/settings.ts';
import { isWeb, parseUrl } from './url.ts';

const PATTERN = /^(?:(https?):\/\/)?(\*\.)?(\[[\da-f:.]+\]|[^\s/\\:*@?#,[\]]+)(?::(\d{1,5}|\*))?\/?$/i;
const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };
/** Documents that a page makes for itself. No request leaves for them. */
const HOMEMADE = /^(about:(blank|srcdoc)([?#]|$)|data:)/i;

/** An absent protocol or port stands for any. */
interface Pattern {
  protocol?: string;
  subdomains: boolean;
  host: string;
  port?: number;
}

function parsePattern(text: string): Pattern | undefined {
  const [, scheme, wildcard, name, port] = PATTERN.exec(text.trim()) ?? [];
  const host = name && parseUrl(`http://${name}`)?.hostname;
  if (!host || host.startsWith('.') || Number(port) > 65_535) return undefined;
  const protocol = scheme && `${scheme.toLowerCase()}:`;
  const pattern = { protocol, subdomains: Boolean(wildcard), host };
  if (port === '*') return pattern;
  return { ...pattern, port: port ? Number(port) : DEFAULT_PORTS[protocol ?? ''] };
}

export function matchesOrigin(pattern: string, origin: string): boolean {
  const wanted = parsePattern(pattern);
  const url = parseUrl(origin);
  if (!wanted || !url || !isWeb(url)) return false;
  const port = url.port ? Number(url.port) : DEFAULT_PORTS[url.protocol];
  return (
    (wanted.protocol ?? url.protocol) === url.protocol &&
    (wanted.port ?? port) === port &&
    (wanted.subdomains ? url.hostname.endsWith(`.${wanted.host}`) : url.hostname === wanted.host)
  );
}

export const isOriginPattern = (text: string): boolean => parsePattern(text) !== undefined;

export function checkOrigins(patterns: readonly string[]): void {
  const bad = patterns.find((pattern) => !parsePattern(pattern));
  if (bad === undefined) return;
  throw new ReinsError(
    'bad-arguments',
    `${JSON.stringify(bad.slice(0, 200))} is not an origin. ` +
      'Write it with no path, like https://shop.example, localhost:3000, localhost or *.example.com.',
  );
}

/** Whether a tab or frame may show this address. With no list, any web page may load. */
export function mayLoad(url: string, origins: readonly string[] | undefined): boolean {
  if (HOMEMADE.test(url)) return true;
  const parsed = parseUrl(url.replace(/^blob:/i, ''));
  if (!parsed || !isWeb(parsed)) return false;
  return origins?.some((pattern) => matchesOrigin(pattern, parsed.origin)) ?? true;
}

const listed = (kinds: string | readonly string[] = []) =>
  GATE_KINDS.filter((kind) => [kinds].flat().some((each) => each === kind || each === 'all'));

/** Throws a ReinsError for a bad pattern, since a `hold` that matches nothing would fail in silence. */
export function gateRules({ allow = [], rules = {}, writes, readOnly }: Settings): GateRules {
  const lifts = [allow].flat().map((each) => each.split(/@(.*)/));
  const patterns = [...Object.keys(rules), ...lifts.flatMap(([, pattern]) => pattern ?? [])];
  checkOrigins(patterns);
  const liftedOn = (where?: string) => lifts.flatMap(([kind = '', pattern]) => (pattern === where ? kind : []));
  const ruleOf = (pattern: string) => ({
    allow: listed([rules[pattern]?.allow ?? [], liftedOn(pattern)].flat()),
    hold: listed(rules[pattern]?.hold),
  });
  const mode = readOnly ? 'deny' : writes;
  return {
    allow: listed(liftedOn()),
    origins: Object.fromEntries(patterns.map((pattern) => [pattern, ruleOf(pattern)])),
    ...(mode && mode !== 'risky' && { writes: mode }),
  };
}

/** Where rules disagree, `hold` wins. */
export function isLifted(kind: GateKind, origin: string, { allow, origins, granted = [] }: GateRules): boolean {
  const local = Object.entries(origins).flatMap(([pattern, rule]) => (matchesOrigin(pattern, origin) ? rule : []));
  if (local.some((rule) => rule.hold?.includes(kind))) return false;
  const isGranted = granted.some((grant) => grant.kind === kind && grant.origin === origin);
  return isGranted || allow.includes(kind) || local.some((rule) => rule.allow?.includes(kind));
}

/** Whether the human may allow this for the rest of the task. Each payment is asked, and `null` is no one site. */
export const mayGrant = (kind: GateKind, origin: string, rules: GateRules): boolean =>
  kind !== 'payment' &&
  ACTION_KINDS.some((each) => each === kind) &&
  origin.startsWith('http') &&
  isLifted(kind, origin, { ...rules, allow: [kind] });

/** What the settings lift, as `--allow` writes it. */
export function liftsOf({ allow, origins }: GateRules): string[] {
  const names = (kinds: readonly GateKind[] = []) => (kinds.length === GATE_KINDS.length ? ['all'] : kinds);
  const local = Object.entries(origins).flatMap(([pattern, rule]) =>
    names(rule.allow).map((kind) => `${kind}@${pattern}`),
  );
  return [...names(allow), ...local];
}
