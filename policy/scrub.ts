/** The one redactor: all that reaches a reply, a trace or a journal has passed through it. */
import { SECRET_MARK } from '../core/page-api.ts';
import { isGateWord } from './controls/words.ts';
import { isCredential, withoutCredentials } from './credentials.ts';
import { matchesOrigin } from './origins.ts';
import { asWord, encoded, literal, longestFirst, spelled } from './secret-forms.ts';

export interface Secret {
  value: string;
  /** Patterns of the origins where it was or may be entered. None stands for any. */
  origins?: readonly string[];
  /** The caller has used the same word in the open, as a user name. */
  isCommon?: boolean;
}

/**
 * Whose text is scrubbed, which matters only for weak secrets: a page's of this origin, or the caller's own steps and
 * addresses, in which such a word is no echo. Where it is not given, every secret is looked for.
 */
export type Source = { origin: string } | 'caller';

/** Told of each string that was changed. What it gives is added to the object that holds the string. */
type OnHidden = (original: string, key: string) => object | undefined;

export interface Scrubber {
  text(text: string, source?: Source): string;
  /** JSON data with every string scrubbed. It is the same object if nothing was found. */
  data<Data>(data: Data, source?: Source, onHidden?: OnHidden): Data;
}

export const isWord = (text: string): boolean => /^(\p{L}\p{Ll}{1,11}|\p{Lu}{2,12})$/u.test(text);

/** A weak secret may stand in a page by chance: it is short, a one-time code or a plain word. */
const isWeak = (secret: string): boolean => secret.length < 6 || /^\d{6}$/.test(secret) || isWord(secret);

/** What says that the next word is a secret. */
const LABEL = String.raw`(?:pass(?:word|wd|code|phrase|wort)?|pwd|\bpin|cv[cv]|csc|otp|secret|\bcode)\\?["']?(?: is |\s?[:=]\s?)\\?["']?`;
/** Origins decide what may load and which rules hold, and a weak secret in one is there by chance. */
const ORIGIN = String.raw`\bhttps?://[\w.-]+(?::\d+)?`;
/** The start of a secret that is followed by an ellipsis was cut there, if it is at least this long. */
const SHORTEST_CUT = 4;

/** The paths of the ids that Chrome and the engine make. */
const IDS = /(^|\.)(id|guid|identifier|frames?|world|session|\w+Id)$/;
const ID_SHAPE = /^[\dA-Fa-f.:-]+$/;
/** The paths of words from closed lists, which a weak secret such as `button` must not break. */
const OWN_WORDS =
  /(^|\.)((sub|mime|navigation|resource)?[tT]ype|role|states|miss|entry|effect|within|method|secret|file|disposition|reason|state|context\.name|lifecycleEvent\.name|responseHeaders\.\w+)$/;
/** The only strings that are never looked at: a picture, and the origin that the gate judges by. */
const UNREAD = /^(result\.data|page\.origin)$|\.(image\.data|picture)$/;

const LONG = 1_000;

const patternOf = (sources: string[]) => new RegExp(sources.join('|'), 'giu');

function withoutCutSecrets(text: string, secrets: string[]): string {
  if (secrets.length === 0 || !text.includes('…')) return text;
  const hideEnd = (piece: string) => {
    for (const secret of secrets) {
      const start = secret.slice(0, SHORTEST_CUT);
      for (let at = piece.indexOf(start, piece.length - secret.length); at >= 0; at = piece.indexOf(start, at + 1))
        if (secret.startsWith(piece.slice(at))) return piece.slice(0, at) + SECRET_MARK;
    }
    return piece;
  };
  return text
    .split('…')
    .map((piece, at, all) => (at < all.length - 1 ? hideEnd(piece) : piece))
    .join('…');
}

/** Hides the weak secrets that are at home in the source, and the others only where a label gives them away. */
function weakHider(weak: Secret[]): (text: string, source: Source | undefined) => string {
  const patterns = new Map<string, RegExp>();
  const patternFor = (source: Source | undefined) => {
    const isAtHome = ({ value, origins, isCommon }: Secret) =>
      source !== 'caller' &&
      !isCommon &&
      !isGateWord(value) &&
      (!source || !origins || origins.some((pattern) => matchesOrigin(pattern, source.origin)));
    const words = (secrets: Secret[]) => longestFirst(secrets.map(({ value }) => value)).map(asWord);
    return patternOf([
      `(${literal(SECRET_MARK)}|${ORIGIN})`,
      `(${LABEL})(?:${words(weak).join('|')})`,
      ...words(weak.filter(isAtHome)),
    ]);
  };
  return (text, source) => {
    if (weak.length === 0) return text;
    const key = typeof source === 'object' ? source.origin : String(source);
    const pattern = patterns.get(key) ?? patternFor(source);
    patterns.set(key, pattern);
    return text.replace(pattern, (_, spared, label = '') => spared ?? label + SECRET_MARK);
  };
}

export function scrubberFor(given: readonly Secret[]): Scrubber {
  const secrets = given.filter(({ value }) => value.trim().length > 1);
  const values = longestFirst(secrets.map(({ value }) => value));
  const strong = values.filter((value) => !isWeak(value));
  const forms = [...strong.map(spelled), ...values.flatMap(encoded)];
  const anywhere = forms.length > 0 ? patternOf([literal(SECRET_MARK), ...forms]) : undefined;
  const hideWeak = weakHider(secrets.filter(({ value }) => isWeak(value)));
  const hideStrong = (text: string) =>
    withoutCredentials(withoutCutSecrets(anywhere ? text.replace(anywhere, SECRET_MARK) : text, strong));
  const text: Scrubber['text'] = (raw, source) => hideWeak(hideStrong(raw), source);

  function data<Data>(root: Data, source?: Source, onHidden?: OnHidden): Data {
    const keys: string[] = [];
    // Nearly every string is clean, so its path is looked at only once something has been found, or if it is long.
    const scrubbed = (value: string) => {
      if (value.length > LONG && UNREAD.test(keys.join('.'))) return value;
      const clean = text(value, source);
      if (clean === value) return value;
      const path = keys.join('.');
      const isId = IDS.test(path);
      if (UNREAD.test(path) || (isId && ID_SHAPE.test(value))) return value;
      return isId || OWN_WORDS.test(path) ? hideStrong(value) : clean;
    };
    const walk = (value: unknown): unknown => {
      if (typeof value === 'string') return scrubbed(value);
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) {
        const items = value.map(walk);
        return items.some((item, at) => item !== value[at]) ? items : value;
      }
      const fields = value as Record<string, unknown>;
      let copy = fields;
      for (const key in fields) {
        const field = fields[key];
        const isText = typeof field === 'string';
        const isNamed =
          isText && key === 'value' && typeof fields.name === 'string' && isCredential(fields.name, field);
        keys.push(key);
        const clean = isNamed ? SECRET_MARK : walk(field);
        keys.pop();
        if (clean !== field) copy = { ...copy, [key]: clean, ...(isText && onHidden?.(field, key)) };
      }
      return copy;
    };
    return walk(root) as Data;
  }
  return { text, data };
}
