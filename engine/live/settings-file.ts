import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import { type Secrets, type Settings, secretsSchema, settingsSchema } from '../../core/settings.ts';
import { type JsonFile, readJsonFile } from '../../host/json-file.ts';
import { isOriginPattern } from '../../policy/origins.ts';
import type { SecretCommand } from './secret-command.ts';
import { parseTotp, type Totp } from './totp.ts';

const FORMAT_VERSION = 1;
const PREAMBLE = ['version', '$schema'];
const PATH_SETTINGS = ['chrome', 'profile', 'state', 'secrets', 'files', 'downloads', 'trace', 'record'] as const;

/** An absolute path. MCP hosts and JSON files have no shell to expand `~`. */
export function resolvePath(base: string, path: string): string {
  return resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}

/** Makes the paths among `settings` absolute. */
export function withAbsolutePaths(settings: Settings, base: string): Settings {
  const resolved = { ...settings };
  for (const key of PATH_SETTINGS) {
    const path = settings[key];
    if (typeof path === 'string') resolved[key] = resolvePath(base, path);
  }
  return resolved;
}

/** Leaves out `version`, and the `$schema` that editors use. A secret may have either name, but is always an object. */
function withoutPreamble({ value, errorAt }: JsonFile): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if ('version' in value && typeof value.version !== 'object' && value.version !== FORMAT_VERSION)
    throw errorAt(['version'], `this Reins reads only "version": ${FORMAT_VERSION}. Correct it, or update Reins.`);
  const isContent = ([key, item]: [string, unknown]) => typeof item === 'object' || !PREAMBLE.includes(key);
  return Object.fromEntries(Object.entries(value).filter(isContent));
}

function checked<Value>(schema: z.ZodType<Value>, { value, errorAt }: JsonFile, names?: string[]): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw errorAt(...describeIssue(parsed.error.issues, names));
}

function describeUnknown(key: string, names: string[]): string {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]|s$/g, '');
  const meant = names.find((name) => letters(name) === letters(key));
  return `there is no such setting${meant ? `. Write "${meant}"` : ''}`;
}

/**
 * The first fault's place, and words for it. Of a union's branches, the one that got furthest is the one meant.
 * `names` are the keys that the top level takes.
 */
export function describeIssue(
  issues: z.core.$ZodIssue[],
  names: string[] = [],
  parent: PropertyKey[] = [],
): [PropertyKey[], string] {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...parent, ...(issue?.path ?? [])];
  if (issue?.code === 'invalid_union') {
    const meant = issue.errors.find((branch) => branch.some((each) => each.path.length > 0));
    return describeIssue(meant ?? issue.errors.at(-1) ?? [], names, path);
  }
  const [unknown] = issue?.code === 'unrecognized_keys' ? issue.keys : [];
  const place = unknown === undefined ? path : [...path, unknown];
  const problem = unknown === undefined ? issue?.message : describeUnknown(unknown, path.length === 0 ? names : []);
  return [place, `${[place.map(String).join('.'), problem].filter(Boolean).join(': ')}.`];
}

function checkOrigins({ errorAt }: JsonFile, patterns: [path: PropertyKey[], pattern: string][]): void {
  const [path] = patterns.find(([, pattern]) => !isOriginPattern(pattern)) ?? [];
  if (!path) return;
  throw errorAt(path, `${path.join('.')} is not an origin. Write it with no path, like https://shop.example.`);
}

const placed = (parent: string[], list: string[] = []) =>
  list.map((item, index): [PropertyKey[], string] => [[...parent, index], item]);

/** A config or secrets file, not yet checked. */
export function openFormat(path: string): JsonFile {
  const file = readJsonFile(path, { isLenient: true });
  return { ...file, value: withoutPreamble(file) };
}

/** Reads a config file. Paths in it are relative to it. */
export function readSettingsFile(path: string): Settings {
  const file = openFormat(path);
  const settings = checked(settingsSchema, file, Object.keys(settingsSchema.shape));
  checkOrigins(file, placed(['origins'], settings.origins));
  checkOrigins(
    file,
    Object.keys(settings.rules ?? {}).map((pattern) => [['rules', pattern], pattern]),
  );
  return withAbsolutePaths(settings, dirname(resolve(path)));
}

export interface NamedSecret {
  /** What must never be shown: the secret, or the seed of its codes. A command's is empty until it has run. */
  value: string;
  origins: string[];
  totp?: Totp;
  command?: SecretCommand;
}

/** The named secrets, from a secrets file or from its content. No command is run. */
export function loadSecrets(secrets: Settings['secrets']): Record<string, NamedSecret> {
  const source: JsonFile =
    typeof secrets === 'string'
      ? openFormat(secrets)
      : { value: secrets ?? {}, errorAt: (_path, problem) => new ReinsError('bad-secret', `Secret ${problem}`) };
  const cwd = typeof secrets === 'string' ? dirname(resolve(secrets)) : process.cwd();

  function load(name: string, { value, env = '', totp: seed, command, origins }: Secrets[string]): NamedSecret {
    checkOrigins(source, placed([name, 'origins'], origins));
    if (command) return { value: '', origins, command: { words: command, cwd } };
    if (seed !== undefined) {
      const totp = parseTotp(seed);
      if ('problem' in totp) throw source.errorAt([name, 'totp'], `${name}: its "totp" ${totp.problem}`);
      return { value: totp.secret, origins, totp };
    }
    const found = value ?? process.env[env];
    if (found) return { value: found, origins };
    // The variable is not named, since it may be the secret, put there by mistake.
    const advice = 'Set it, or give the secret itself as "value".';
    throw source.errorAt([name, 'env'], `${name}: the environment variable that its "env" names is not set. ${advice}`);
  }

  const entries = Object.entries(checked(secretsSchema, source));
  return Object.fromEntries(entries.map(([name, secret]) => [name, load(name, secret)]));
}
