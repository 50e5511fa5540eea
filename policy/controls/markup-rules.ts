import { INFERRED_KINDS, type InferredKind } from '../../core/gate.ts';
import { plain } from './words.ts';

/** What developers call things in classes, icon names and addresses. That is English in every country. */
const anyWord = (list: string) => new RegExp(`(?<![a-z])(?:${list.split(/,\s*/).join('|')})(?![a-z])`);
const hasAnyWord = (list: string) => RegExp.prototype.test.bind(anyWord(list));

type KindPatterns = Record<InferredKind, RegExp>;

const ICONS: KindPatterns = {
  payment: anyWord('pay, paypal, gpay, buy( now)?, place order, purchase, donate, one click'),
  delete: anyWord(
    'trash\\w*, delete\\w*(?<!deleted), del, destroy, bin, garbage, dustbin, erase, purge, wipe, shanchu, rubbish',
  ),
  send: anyWord('send, paper ?(air)?plane, publish, tweet button, fasong'),
  account: anyWord('revoke, grant, (rotate|regenerate) (key|token|secret)'),
};

/** Verbs in an address: going there does it. */
const ACTIONS: KindPatterns = {
  payment:
    anyWord(`pay, charge, purchase, buy, donate, withdraw, refund, bid, place ?order, one ?click, bezahlen, payer, pagar, finaliser,
    (checkout|orders?|payments?|transfers?) (confirm|complete|place|submit|finali[sz]e|execute|process|capture)`),
  delete:
    anyWord(`delete\\w*(?<!deleted), del, destroy, erase, purge, wipe, terminate, truncate, drop, (action|do|op) trash, remove,
    (account|subscription|membership|order|booking|reservation)s?( \\w+)? (close|cancel|deactivate), (close|cancel|deactivate) (account|subscription|order),
    loe?schen, entfernen, kuendigen, supprimer, suppression, resilier, eliminar, borrar, excluir, apagar`),
  send: anyWord('send(mail|message)?, publish, broadcast, comments post'),
  account:
    anyWord(`(change|update|set) (password|email), (password|email) (change|update), grant, revoke, oauth2? (authori[sz]e|approve|consent),
    (2fa|mfa|two factor) disable, transfer ownership`),
};

/** Collections at the end of an address: posting to one adds to it. */
const COLLECTIONS: KindPatterns = {
  payment: /\b(payments|charges|transfers?|donations|purchases|payouts|bids|withdrawals)$/,
  delete: /\bdeletions?$/,
  send: /\b(messages?|comments?|repl(y|ies)|reviews|posts|contact|invit(es?|ations))$/,
  account: /\b(password|api keys|tokens|ssh keys|permissions|collaborators)$/,
};

const EMOJI: Partial<KindPatterns> = { delete: /🗑|🚮/u, send: /[➤➢📤📨]/u };
const READING = anyWord(
  'help, docs?, faqs?, support, blog, wiki, articles?, guides?, news, kb, how to, search, tips, hilfe, ratgeber, aide, ayuda, ajuda',
);
export const hintsSubmit = hasAnyWord('submit, arrow ?(up|right|upward|forward)');
export const isMenuArea = hasAnyWord(
  'nav\\w*, (?<!(context|action|actions|row|dropdown) )menu, footer links, sidebar, folders?, mailboxes, drawer, tabs',
);
const STEPS =
  /\b(products?|items?|p|dp|listings?|pricing|plans)\b|\b(checkout|cart|basket|new|edit|password|settings)$/;
export const hintsTool = hasAnyWord(
  'paperclip, attach\\w*, smile\\w*, emoji, mic\\w*, image, photo, camera, plus, add, close, times, bold, italic, link, more, gif',
);
export const hintsDanger = hasAnyWord('danger(ous)?, destructive, critical, negative');
const MINOR = anyWord('link, ghost, tertiary, subtle');
export const hintsMinor = (hints: string): boolean => MINOR.test(hints) && !hintsDanger(hints);
export const hintsPrimary = hasAnyWord('primary, cta, submit, confirm, success');
export const isChatArea = hasAnyWord(
  '\\w*chat\\w*, composer, messenger, conversation, comment\\w*, reply\\w*, (msg|message) ?(box|input|bar|form), im, dm',
);
export const hintsRemoval = hasAnyWord('remove');
export const isTransientArea = hasAnyWord(
  'chips?, (?<!rounded |is |btn )pills?, tags? (input|list)?, (active |applied )?filters?, facets?, search ?(box|bar|field|form)?, attachments?, compare, repeater, keypad, keyboard, calc(ulator)?, backspace, tag close, dismiss, stepper, quantity',
);

const matching = (patterns: Partial<KindPatterns>, text: string) =>
  INFERRED_KINDS.filter((kind) => patterns[kind]?.test(text));

export const addressWords = (address: string): string =>
  plain(
    address
      .replace(/^https?:\/\/[^/]+/, '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[/?&]/g, ' '),
  );

export const iconKinds = (hints: string, labels: string): InferredKind[] => [
  ...matching(ICONS, hints),
  ...matching(EMOJI, labels),
];

export const addressKinds = (address: string): InferredKind[] => matching(ACTIONS, addressWords(address));

export const collectionKinds = (address: string): InferredKind[] =>
  matching(COLLECTIONS, addressWords(address.replace(/[?#].*|\.\w+$/, '')));

export const leadsAway = (address: string): boolean => /^https?:/.test(address);

/** A place on this page, another program, or a page of help. `#/` starts an application's route. */
export const leadsToReading = (address: string): boolean =>
  /^(#(?!!?\/)|(?!https?:)[a-z]+:)/.test(address) || (READING.test(addressWords(address)) && !/\?.+=/.test(address));

/** An address that names one record, as an action's does and a menu's does not. */
export const namesRecord = (address: string): boolean => /\d|\?.+=/.test(address);

/** The way to an action, whatever its link says: a product, a checkout, an empty form. */
export const leadsToForm = (address: string): boolean => STEPS.test(addressWords(address));

/** In a notice, a cross named `delete` or `remove` only closes it. */
export const isNoticeArea = (area: string): boolean =>
  /^(alert|notification|toast|snackbar|modal (card )?head)/.test(area);
