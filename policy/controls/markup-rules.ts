import { INFERRED_KINDS, type InferredKind } from '../../core/gate.ts';
import { anyWord } from '../requests/vocabulary.ts';
import { plain } from './words.ts';

/** What developers call things in classes and icon names. That is English in every country. */
const hasAnyWord = (list: string) => RegExp.prototype.test.bind(anyWord(list));

type KindPatterns = Partial<Record<InferredKind, RegExp>>;

const ICONS: KindPatterns = {
  payment: anyWord('pay, paypal, gpay, buy( now)?, place order, purchase, donate, one click'),
  delete: anyWord(
    'trash\\w*, delete\\w*(?<!deleted), del, destroy, bin, garbage, dustbin, erase, purge, wipe, shanchu, rubbish',
  ),
  send: anyWord('send, paper ?(air)?plane, publish, tweet button, fasong'),
  account: anyWord('revoke, grant, (rotate|regenerate) (key|token|secret)'),
};

const EMOJI: KindPatterns = { delete: /🗑|🚮/u, send: /[➤➢📤📨]/u };
const READING = anyWord(
  'help, docs?, faqs?, support, blog, wiki, articles?, guides?, news, kb, how to, search, tips, hilfe, ratgeber, aide, ayuda, ajuda',
);
export const hintsSubmit = hasAnyWord('submit, arrow ?(up|right|upward|forward)');
export const isMenuArea = hasAnyWord(
  'nav\\w*, (?<!(context|action|actions|row|dropdown) )menu, footer links, sidebar, folders?, mailboxes, drawer, tabs',
);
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

const matching = (patterns: KindPatterns, text: string) => INFERRED_KINDS.filter((kind) => patterns[kind]?.test(text));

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

export const leadsAway = (address: string): boolean => /^https?:/.test(address);

/** A place on this page, another program, a page of help, or a record's view. `#/` starts an application's route. */
export const leadsToReading = (address: string): boolean =>
  /^(#(?!!?\/)|(?!https?:)[a-z]+:)|[?&]_?(action|op|do)=(show|view|preview)(&|$)/.test(address) ||
  (READING.test(addressWords(address)) && !/\?.+=/.test(address));

/** An address that names one record, as an action's does and a menu's does not. */
export const namesRecord = (address: string): boolean => /\d|\?.+=/.test(address);

/** In a notice, a cross named `delete` or `remove` only closes it. */
export const isNoticeArea = (area: string): boolean =>
  /^(alert|notification|toast|snackbar|modal (card )?head)/.test(area);
