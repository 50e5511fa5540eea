import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';

const cookieSchema = z.looseObject({
  name: z.string(),
  value: z.string(),
  domain: z.string().min(1),
  path: z.string().default('/'),
  /** In seconds since 1970, or -1 for a session cookie. */
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
  partitionKey: z.string().optional(),
  _crHasCrossSiteAncestor: z.boolean().optional(),
});

const itemSchema = z.object({ name: z.string(), value: z.string() });

const originSchema = z.looseObject({
  origin: z.string().refine((origin) => URL.canParse(origin), 'write it like https://shop.example'),
  localStorage: z.array(itemSchema).default([]),
});

/** Playwright's `storageState`. What Reins does not use, such as an origin's `indexedDB`, passes through. */
export const stateSchema = z.looseObject({
  cookies: z.array(cookieSchema).default([]),
  origins: z.array(originSchema).default([]),
});

export type StorageState = z.infer<typeof stateSchema>;
export type Cookie = z.infer<typeof cookieSchema>;
export type Item = z.infer<typeof itemSchema>;

/** What one browser held when it last saved, and what it holds now. */
export interface Change<Entry> {
  before: Entry[];
  after: Entry[];
}

export interface Changes {
  cookies: Change<Cookie>;
  /** By origin. */
  storage: Map<string, Change<Item>>;
}

export const hasExpired = ({ expires }: Cookie): boolean => expires !== -1 && expires * 1000 <= Date.now();

/** People end an origin with a slash. */
export const originIn = ({ origin }: { origin: string }): string => new URL(origin).origin;

const cookieKey = ({ name, domain, path, partitionKey, _crHasCrossSiteAncestor: isCrossSite = true }: Cookie) =>
  JSON.stringify([name, domain.toLowerCase(), path, partitionKey && [partitionKey, isCrossSite]]);
const itemKey = ({ name }: Item) => name;

const keyed = <Entry>(entries: Entry[], keyOf: (entry: Entry) => string) =>
  new Map(entries.map((entry) => [keyOf(entry), entry]));

const differs = <Entry>({ before, after }: Change<Entry>, keyOf: (entry: Entry) => string) =>
  !isDeepStrictEqual(keyed(before, keyOf), keyed(after, keyOf));

export function hasChanges({ cookies, storage }: Changes): boolean {
  return differs(cookies, cookieKey) || [...storage.values()].some((items) => differs(items, itemKey));
}

/**
 * A new value always counts. A removal or a later expiry counts only while the file has the value that this browser
 * knew: else another agent has signed in or out since, and that stands.
 */
function merged<Entry extends Item>(saved: Entry[], change: Change<Entry>, keyOf: (entry: Entry) => string): Entry[] {
  const [result, before, after] = [keyed(saved, keyOf), keyed(change.before, keyOf), keyed(change.after, keyOf)];
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [old, now] = [before.get(key), after.get(key)];
    if (isDeepStrictEqual(old, now)) continue;
    if (now && now.value !== old?.value) result.set(key, now);
    else if (result.get(key)?.value !== old?.value) continue;
    else if (now) result.set(key, now);
    else result.delete(key);
  }
  return [...result.values()];
}

/** The saved state, with one browser's changes laid over it. */
export function withChanges(saved: StorageState, { cookies, storage }: Changes): StorageState {
  const known = new Set(saved.origins.map(originIn));
  const added = [...storage.keys()]
    .filter((origin) => !known.has(origin))
    .map((origin) => ({ origin, localStorage: [] }));
  const origins = [...saved.origins, ...added].flatMap((entry) => {
    const change = storage.get(originIn(entry));
    if (!change) return [entry];
    const next = { ...entry, localStorage: merged(entry.localStorage, change, itemKey) };
    return isDeepStrictEqual(next, { origin: entry.origin, localStorage: [] }) ? [] : [next];
  });
  return {
    ...saved,
    cookies: merged(saved.cookies, cookies, cookieKey).filter((cookie) => !hasExpired(cookie)),
    origins,
  };
}
