/** What programmers call things in addresses, parameters and methods. That is English in every country. */
import type { InferredKind } from '../../core/gate.ts';

/** `deleteUser`, `delete-user` and `DELETE_USER` all give `delete user`. */
export const wordsOf = (name: string): string =>
  (name.replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4').match(/[a-z]+|2fa/gi) ?? [])
    .join(' ')
    .toLowerCase();

const any = (list: string) =>
  `(?:${list
    .trim()
    .split(/,\s*|\n\s*/)
    .join('|')})`;
export const anyWord = (list: string): RegExp => new RegExp(`(?<![a-z])${any(list)}(?![a-z])`);

/** Verbs, also where they run together with other words, as in `dodelete` and `deleteall`. */
const verbs = (list: string) =>
  `(do|bulk|mass|batch|force|multi)?${any(list)}(all|selected|it|(user|account|item|file|page|post|comment|row|record|table|message|mail)s?)?`;

const ACCESS = `(pass(word|wd)|pwd|credential|permission|privilege|right|role|acl|collaborator|membership|owner(ship)?|admin(istrator)?|user ?group|share|grant|passkey|secret|(api|ssh|gpg|access|deploy|service account) ?key|token|2fa|mfa|totp|two factor|access (mode|level|control)|visibility|protection)s?`;
const CONTRACT = '(account|subscription|membership|order|booking|reservation|plan|invoice|payment)s?';

/** Operations that do it. The first kind that fits counts. */
export const DEEDS: [InferredKind, RegExp][] = [
  [
    'delete',
    anyWord(`${verbs('delete, del, destroy, remove, erase, purge, wipe, truncate, trash, expunge, prune, unlink, uninstall, terminate')}
      ^(rm|rmdir|spam|clear|flush)$, drop(?! (down|off|zone|in)), (empty|clear|flush) \\w+, \\w+ (empty|clear|flush)$, (mark|report) (as )?spam
      (cancel|close) ?${CONTRACT}, ${CONTRACT} (cancel|close)$, (factory|hard) reset`),
  ],
  [
    'payment',
    anyWord(`${verbs('pay, purchase, buy, donate, withdraw, refund')}$, ^(pay|buy|donate|withdraw|refund|charge|bid)(?! (method|option|setting))
      (place|submit|confirm|complete|capture|execute|make|process|send) ?(order|payment|purchase|checkout|bid|money|funds|payout)
      (checkout|order|payment|transfer)s? (\\w+ )?(confirm|complete|place|submit|finali[sz]e|execute|process|capture)$, transfer (money|funds)`),
  ],
  [
    'account',
    anyWord(`${verbs('grant, revoke, promote, demote, (un)?(ban|suspend|protect), unblock, impersonate')}, (^|special )block$
      (un)?(b?lock|disable|enable|(de)?activate) ?(user|account|ip)s?, (user|account)s? (un)?(b?lock|disable|enable|(de)?activate)$
      (change|set|reset|update|save|add|create|new|regenerate|generate(?! ?password)|rotate|make|assign|edit|modify|toggle|transfer) ?(\\w+ )?${ACCESS}
      (add|invite|create|new) ?(user|member)s?$, (change|set|update) ?e ?mail$, e ?mail (change|update)$, (oauth|consent) (authori[sz]e|approve|accept), ^transfer$`),
  ],
  [
    'send',
    anyWord(`${verbs('(re)?send, publish, broadcast, invite, notify, tweet, reply ?(to)?')}(?! (code|otp|verification|typing|event|beacon))
      (add|post|create|new|submit) ?(comment|message|reply|review|issue|ticket|pull request|release)$, (comment|message)s? (post|add|create|new)$`),
  ],
  [
    'admin',
    anyWord(`${verbs('(re)?deploy, merge, roll ?back, revert, (de)?activate, unpublish, unapprove, shut ?down, restart, reboot, kill, halt, drain, migrate, install, approve, reject')}
      (backup|snapshot)s? restore, restore (backup|snapshot), toggle (active|status)
      (^| )(stop|pause|disable|import|archive (repo\\w*|project)|rename (table|database|repo\\w*))`),
  ],
];

export const ACCESS_RESOURCE = anyWord(
  `(?<!(generate|csrf|xsrf|refresh|oauth|auth|push|device|check|validate|verify) )(?!admin)(user ?|bot ?)?${ACCESS}$, ^keys$`,
);

/** Rules that a running system applies to everyone. */
export const SYSTEM_RESOURCE = anyWord('(policies|limits|quotas|firewall rules|dns records|cron ?jobs)$');

/** To add to these is a deed, with no verb. */
export const COLLECTIONS: [InferredKind, RegExp][] = [
  ['payment', anyWord('(payment|charge|transfer|donation|purchase|payout|bid|withdrawal|refund)s$')],
  ['account', anyWord('^(users|members|admins|accounts|service ?accounts)$')],
  [
    'send',
    anyWord(
      '^((issue|ticket|chat|direct|pull|review|post) )?(message|comment|replie|review|post|invite|invitation|e ?mail|issue|ticket|pull|release|statuse)s$, ^(comment|contact|message)$',
    ),
  ],
  ['admin', anyWord('(deployment|rollout|migration)s$')],
];

const STATES: [InferredKind, RegExp][] = [
  ['delete', anyWord('trash(ed)?, deleted?, spam, cancel+ed, void(ed)?, terminated')],
  ['payment', anyWord('refunded')],
  ['send', anyWord('publish(ed)?, live, sent')],
  ['account', anyWord('b?locked, banned, suspended, private, public')],
  [
    'admin',
    anyWord(
      '(in)?active, (dis|en)abled, archived, closed, rejected, approved, paused, stopped, paid, shipped, unpublished, offline, retired',
    ),
  ],
];

/** What it is to put something into the state that these words name. */
export const stateIn = (words: string): InferredKind | undefined =>
  STATES.find(([, pattern]) => pattern.test(words))?.[0];

/** Things whose removal one click takes back. */
export const TRIFLES = anyWord(`
  (cart|basket|bag|wish ?list|favou?rite|bookmark|like|reaction|star|follow(ing)?|vote|pin|selection|notification|notice)s?
  compare, recent, typing, presence, (post|edit|file) lock, cache, (session|login|auth|lock|watch)$`);
export const ENTRIES = anyWord('(item|line|product)s?, entry, entries');
/** These put back, only lead to the question, or touch nobody else. */
export const SPARES = anyWord(
  '(?<!backup |snapshot )(restore|recover|undo|untrash|undelete|unspam)(?! (backup|snapshot)), \\w+ (form|dialog|modal)$, playback, player, timer, stopwatch',
);

/** In the path of a GET, these are places to look at. */
export const PLACES = anyWord('^(trash|spam|import|install|invite|reply|oauth \\w+)$');
/** These look at a statement, and do not run it. */
export const CHECKS = anyWord('lint, validate, format, parse, preview, simulate, (auto ?)?complete, dry run');
export const READS = anyWord(`
  ^(get|list|search|find|query|fetch|load|view|show|describe|count|lookup|browse|filter|export|download|render|preview|suggest|(read|check|validate|is|has|can)(?= ))(?!.* (and|or|in|out|delete|remove|destroy|save|update|create|add)( |$))
  preview$`);
/** These read only where no verb stands before them. */
export const READ_NOUNS = anyWord(
  '(get|m?search|query|list|count|find|lookup|export|download|render|mark(up|down)|suggest(ions)?|auto ?complete|diff|on ?change.*)$',
);
export const CHANGES = anyWord(
  'save, create, add, new, insert, update, set, edit, replace, write, put, patch, change, mark, submit, move, rename, copy, upload, toggle, apply',
);

export const SIGNS_IN = anyWord(
  '(user ?)?log ?(in|on), sign ?in, authenticate, ^(auth|sessions?)$, (oauth|auth|refresh|connect) token, tokens? (refresh|renew), auth tokens? rotate, (verify|challenge) (otp|mfa|2fa|totp|code)',
);
export const SIGNS_UP = anyWord('sign ?up, regist\\w+, join, ^(users|accounts)$, create');
export const TELEMETRY = anyWord(
  'telemetry, analytics, metrics, collect, track(ing)?, beacon, rum, pixel, envelope, vitals, csp( report)?, page ?views?, impressions?',
);
export const UPKEEP = anyWord('heartbeat, ping, keep ?alive, (long ?)?poll(ing)?');
