import type { SecretKind } from '../../core/gate.ts';
import { attributesOf, fieldLabel, textOf } from '../gate/text.ts';

const TEXT_TYPES = new Set(['text', 'tel', 'number', 'password']);

const AUTOCOMPLETE: readonly [RegExp, SecretKind][] = [
  [/\bcc-(number|csc)\b/i, 'card'],
  [/\bone-time-code\b/i, 'code'],
  [/\b(current|new)-password\b/i, 'password'],
];

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'iu');

const CARD = anyOf(
  '\\b(card ?(number|num|no|nr)|cc ?(number|num|no)|cvv2?|cvc2?|csc|cvn|card (security|verification))\\b',
  '^(credit|debit) card$|kartennummer|kartenpr(ü|ue)f|pr(ü|ue)f(nummer|ziffer)',
  'num[ée]ro de (la |votre )?carte|cryptogramme|n[úu]mero d[eo] (la )?(tarjeta|cart[ãa]o)|numero (della )?carta',
  'kaartnummer|номер карты|卡号|卡號|カード番号|카드 ?번호',
);
/** Cards that pay nothing by themselves. */
const OTHER_CARD = anyOf(
  'gift|loyalty|library|member|reward|\\bid card|identity|insurance|last (4|four)|geschenk|kunden|gutschein',
  'cadeau|fid[ée]li|identit|regalo|presente|礼品|会员|會員|ギフト|ポイント|会員',
);
/** The digits on a card's back in a payment form, and a one-time code anywhere else. */
const SECURITY_CODE = anyOf(
  'security code|sicherheitscode|code de s[ée]curit[ée]|c[óo]digo de segur|安全码|安全碼|セキュリティー?コード',
);
const CODE = anyOf(
  '\\b([th]?otp|[2m]fa|2 fa|tan|one.?time (pass)?(code|password|pin)|two.(factor|step)|authenticator)\\b',
  '\\b(verification|verify|auth|authentication|sms|login|sign.?in|recovery|backup|digit) code',
  'code (that )?(we|from your|sent)|(sent|texted|emailed) (you )?(a|the|your) code',
  '(best(ä|ae)tigungs|verifizierungs|einmal|anmelde|authentifizierungs|wiederherstellungs|stellige[nr]? |sms)-?code|einmalpasswort',
  "code (de v[ée]rification|à usage unique|d['’]authentification|re[çc]u|à \\d chiffres)",
  'c[óo]digo (de (verifica|autentica|un solo uso|uso [úu]nico|\\d d[íi]gitos)|sms|enviado)|codice di verifica|verificatiecode',
  'код подтверждения|验证码|驗證碼|动态(密码|口令)|(認証|確認)コード|認証番号|ワンタイム|인증 ?(번호|코드)',
);
const OTHER_CODE = anyOf(
  'promo|coupon|voucher|discount|gift|referral|postal|post ?code|\\bzip\\b|country|area code|captcha|booking',
  'gutschein|rabatt|postleit|cup[óo][nm]|descuento|desconto|优惠|邮政|图形|图片|クーポン|郵便',
);
const BARE_CODE = /^((enter )?(the |your )?(code|c[óo]digo)|digit \d.*|コード)\W*$/i;
const PASSWORD = anyOf(
  '\\b(pass ?(word|code|phrase)|passwd|pwd|pin(?! ?code))\\b|passwort|kennwort|mot de passe|contrase[ñn]a|\\bsenha\\b',
  'palavra.passe|wachtwoord|пароль|密码|密碼|パスワード|暗証番号|비밀번호',
);
/** Fields that only speak of a password. */
const ABOUT_PASSWORD = anyOf(
  '\\b(hint|length|search|filter|e.?mail|user ?name|expir\\w+|policy|days|name|title|location|map)\\b|hinweis|indice|提示|ヒント',
);

const KEY = anyOf(
  '\\b(api|access|secret|private|signing|licen[cs]e|encryption) ?key\\b|\\b(token|secret|jwt)\\b',
  'api.?schl(ü|ue)ssel|cl[ée] (d.)?api|(clave|chave) (de |da )?api|密钥|密鑰|令牌|トークン|api ?キー',
);
/** Fields that only speak of a key. */
const ABOUT_KEY = anyOf(
  '\\b(name|label|title|description|note|id|ur[il]|endpoint|type|scopes?|expir\\w+|lifetime|search|filter)\\b',
  '\\b(limit|max\\w*|count|amount|symbol|address|question|path|file|prefix|header)\\b',
);

/** A secret stays one when "show password" changes its type, or its label goes away. */
const known = new WeakMap<Element, SecretKind>();

/** The words above a field that says too little itself: one box of a split code, or a bare "Code". */
function wordsAround(field: Element): string {
  let words = '';
  let at = field.parentElement;
  for (let level = 0; at && level < 4 && words.length < 40; level++, at = at.parentElement) {
    words += ` ${attributesOf(at, ['aria-label'])} ${textOf(at, { length: 240, except: 'a,button' })}`.trimEnd();
  }
  return `${words} ${field.parentElement ? attributesOf(field.parentElement, ['id', 'class']) : ''}`;
}

function isBesideCard(field: HTMLInputElement): boolean {
  const fields = [...(field.form?.querySelectorAll('input') ?? [])].slice(0, 40);
  return fields.some((each) => known.get(each) === 'card' || /\bcc-/.test(each.getAttribute('autocomplete') ?? ''));
}

function byWords(field: HTMLInputElement): SecretKind | undefined {
  const label = fieldLabel(field);
  const words = `${label} ${attributesOf(field, ['name', 'id'])}`;
  if ((CARD.test(words) || CARD.test(label)) && !OTHER_CARD.test(words)) return 'card';
  if (SECURITY_CODE.test(words)) return isBesideCard(field) ? 'card' : 'code';
  if (OTHER_CODE.test(words)) return undefined;
  if (CODE.test(words)) return 'code';
  if (PASSWORD.test(words) && !ABOUT_PASSWORD.test(words)) return 'password';
  const isBox =
    field.maxLength === 1 || (field.maxLength >= 4 && field.maxLength <= 8 && field.inputMode === 'numeric');
  if (!isBox && !BARE_CODE.test(label)) return undefined;
  const around = wordsAround(field);
  return (CODE.test(around) || SECURITY_CODE.test(around)) && !OTHER_CODE.test(around) ? 'code' : undefined;
}

const isMasked = (element: Element) =>
  !['', 'none'].includes(getComputedStyle(element).getPropertyValue('-webkit-text-security'));

function classify(element: Element): SecretKind | undefined {
  if (!(element instanceof HTMLInputElement)) {
    const editable = element instanceof HTMLTextAreaElement || element.hasAttribute('contenteditable');
    return editable && isMasked(element) ? 'password' : undefined;
  }
  if (!TEXT_TYPES.has(element.type)) return undefined;
  const autocomplete = element.getAttribute('autocomplete') ?? '';
  const declared = AUTOCOMPLETE.find(([pattern]) => pattern.test(autocomplete))?.[1];
  const masked = element.type === 'password' || isMasked(element);
  // Pages put `new-password` on any field to turn autofill off.
  if (declared && (declared !== 'password' || autocomplete.includes('current'))) return declared;
  return byWords(element) ?? (masked ? 'password' : undefined);
}

/** The kind of secret that a field takes, if it takes one. */
export function secretKind(element: Element): SecretKind | undefined {
  const kind = known.get(element) ?? classify(element);
  if (kind) known.set(element, kind);
  return kind;
}

const keyFields = new WeakSet<Element>();

/** Whether a field takes an API key or a token, as plain text. */
export function takesKey(element: Element): boolean {
  if (!(element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.type === 'text')))
    return false;
  const label = fieldLabel(element);
  // A long label is a sentence that mentions a key.
  const words = `${label.length > 60 ? '' : label} ${attributesOf(element, ['name', 'id'])}`;
  if (KEY.test(words) && !ABOUT_KEY.test(words)) keyFields.add(element);
  return keyFields.has(element);
}
