/** Finds credentials that nobody has declared, by their form or by the name that stands before them. */
import { SECRET_MARK } from '../core/page-api.ts';
import { looksRandom } from '../core/text.ts';

const NAMES_CREDENTIAL =
  /(pass(word|wd|phrase|code)|pwd|secret|token|jwt|signature|hmac|credentials?|authorization|sess(ion)?id|samlresponse|assertion|(api|access|secret|private)key)$|^(pass|otp|cv[cv])$/;
/** These only say where a list goes on. */
const NAMES_CURSOR = /(page|next|prev|continuation|sync|cursor)token$/;
/** Names that ordinary values go by too, and the length from which a random value under them is a credential. */
const SHORTEST_UNDER: Record<string, number> = { code: 8, sig: 8, auth: 16, key: 16, session: 16, sid: 16, ticket: 16 };
/** In prose and code, a shorter value after such a name is an example or a variable. */
const SHORTEST_IN_TEXT = 12;

const bare = (name: string) => name.toLowerCase().replace(/%5[bd]|[^a-z]/g, '');
export const namesCredential = (name: string) => NAMES_CREDENTIAL.test(bare(name)) && !NAMES_CURSOR.test(bare(name));

function isSecretParameter(name: string, value: string): boolean {
  if (namesCredential(name) || (name === 'code' && /^\d{6}$/.test(value))) return true;
  return Object.hasOwn(SHORTEST_UNDER, name) && looksRandom(value, SHORTEST_UNDER[name]);
}

/** Whether a name and its value, as in a log or a form, are a credential. */
export function isCredential(name: string, value: string): boolean {
  return looksRandom(value, SHORTEST_IN_TEXT) && !value.includes('://') && namesCredential(name);
}

const holdsUserAndPassword = (base64: string) => /^[ -~]*:[ -~]+$/.test(Buffer.from(base64, 'base64').toString());

const ISSUED = [
  String.raw`(?<!-)eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?`,
  String.raw`[sr]k[-_](?:live|test|proj|ant)[-_][\w-]{8,}|sk-[a-zA-Z\d]{32,}`,
  String.raw`(?:gh[pousr]|github_pat|npm|whsec)_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,}`,
  String.raw`A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35}|ya29\.[\w.-]{20,}`,
];

/** `lead` stays, and `value` is hidden if `fits` agrees. */
const RULES: { pattern: RegExp; fits?(name: string, value: string): boolean }[] = [
  { pattern: /(?<lead>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*)(?<value>[\w+/=]{20}[\w+/=\s]*)/g },
  { pattern: /(?<lead>:\/\/[^\s/?#:@]*:)(?<value>[^\s/?#]+)(?=@)/g },
  // An address may be a parameter of another, plain or encoded, so a value that is spared is searched too.
  { pattern: /(?<lead>[?&#;](?<name>[\w.%[\]-]{1,60})=)(?<value>[^\s?&#"'<>)]+)/g, fits: isSecretParameter },
  {
    pattern: /(?<lead>%(?:3F|26)(?<name>[\w.-]{1,60})%3D)(?<value>(?:(?!%26|%3F)[\w.~%+-])+)/gi,
    fits: isSecretParameter,
  },
  { pattern: /(?<lead>\bbearer\s+)(?<value>[\w.~+/=-]{8,})/gi, fits: (_, value) => /\d|[a-z][A-Z].{16}/.test(value) },
  { pattern: /(?<lead>\bBasic\s+)(?<value>[A-Za-z\d+/]{6,}=*)/g, fits: (_, value) => holdsUserAndPassword(value) },
  { pattern: new RegExp(String.raw`(?<lead>\b)(?<value>${ISSUED.join('|')})`, 'g') },
  {
    pattern: /(?<lead>(?<![\w-])(?<name>(?:API )?[\w-]{3,40})\\?["']?\s?[:=]\s?\\?["']?)(?<value>[\w.~+/=-]{12,})/g,
    fits: isCredential,
  },
];

/** Whatever a rule finds has one of these, and most text has none. */
const MAY_HOLD = /[=@_]|%3D|:\s?\\?["']?[\w.~+/-]{12}|-----|bearer|basic|eyJ|[sr]k-|glpat-|xox|A[KS]IA|AIza|ya29/i;

export function withoutCredentials(text: string): string {
  if (!MAY_HOLD.test(text)) return text;
  return RULES.reduce(
    (rest, { pattern, fits }) =>
      rest.replace(pattern, (whole, ...found) => {
        const { lead, name = '', value } = found.at(-1);
        return (fits?.(name, value) ?? true) ? lead + SECRET_MARK : whole;
      }),
    text,
  );
}
