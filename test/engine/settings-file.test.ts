import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { loadSecrets, readSettingsFile } from '../../engine/live/settings-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'reins-settings-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function file(content) {
  writeFileSync(join(folder, 'file.json'), content);
  return join(folder, 'file.json');
}

const SECRETS = {
  SHOP: { value: 'grüne-Tür-58', origins: ['https://shop.example'] },
  WIKI: { value: 'from-env', origins: ['https://wiki.example'] },
};

test('a version 1 config is read, with its paths relative to it', () => {
  expect(readSettingsFile('test/samples/config-v1.json')).toEqual({
    headless: true,
    profile: resolve('test/samples/profiles/büro'),
    secrets: resolve('test/samples/secrets-v1.json'),
    origins: ['https://shop.example', 'localhost:3000'],
    allow: ['send'],
    rules: { 'localhost:3000': { allow: 'all' }, 'https://shop.example': { hold: ['send'] } },
    budget: 2000,
    viewport: { width: 1440, height: 900 },
  });
});

test.each([
  ['as it is', (text) => text],
  ['with a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['as UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['as UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  [
    'with comments, trailing commas and $schema',
    (text) =>
      `// mine\n${text
        .replace('{', '{"$schema": "a.json", /* b */')
        .replaceAll('"]', '",]')
        .replace(/\}\s*$/, ',}')}`,
  ],
  ['with no version', (text) => text.replace('"version": 1,', '')],
])('a version 1 secrets file is read %s', (_how, save) => {
  vi.stubEnv('WIKI_PASSWORD', 'from-env');
  expect(loadSecrets(file(save(readFileSync('test/samples/secrets-v1.json', 'utf8'))))).toEqual(SECRETS);
});

test('a config takes comments, trailing commas and $schema, and a text keeps what looks like a comment', () => {
  const text =
    '{\n"$schema": "a.json", // why\n"origins": ["https://a.example",], /* b */ "onHandoff": "a /* b */",\n}';
  expect(readSettingsFile(file(text))).toEqual({ origins: ['https://a.example'], onHandoff: 'a /* b */' });
});

test('a tilde is the home folder', () => {
  expect(readSettingsFile(file('{"files": "~/out"}')).files).toBe(join(homedir(), 'out'));
});

test.each([
  ['{\n"headless": true\n"budget": 500}', /line 3: not valid JSON/],
  ['{/* a\nb */\n"headless": true,,}', /line 3: not valid JSON/],
  ['// a\n{"$schema": {}}', /line 2: \$schema: there is no such setting/],
  ['', /line 1: not valid JSON/],
  ['['.repeat(500_000), /line 1: not valid JSON/],
  ['[]', /line 1: .*expected object/],
  ['{\n\n"readonly": true}', /line 3: readonly: there is no such setting\. Write "readOnly"/],
  ['{\n"allow": [\n"send",\n"pay"]}', /line 4: allow\.1: .*payment/],
  ['{"rules": {\n"a.example": {\n"hold": "all"},\n"a.example": {}}}', /line 4: "a.example" is given twice/],
  ['{\n"origins": ["a.example",\n"https://b.example/shop"]}', /line 3: .* is not an origin/],
  ['{"rules": {\n"a.example/x": {"hold": "all"}}}', /line 2: .* is not an origin/],
  ['{\n"version": 2}', /line 2: this Reins reads only "version": 1/],
  [`{"files": "${'x'.repeat(1_000_000)}"}`, /over the limit of 1 MB/],
])('bad config %# is refused with its file and line', (text, message) => {
  expect(() => readSettingsFile(file(text))).toThrow(message);
  expect(() => readSettingsFile(file(text))).toThrow(join(folder, 'file.json'));
});

test('a missing file and a folder are named', () => {
  expect(() => readSettingsFile(join(folder, 'none.json'))).toThrow(/none\.json: there is no such file/);
  expect(() => readSettingsFile(folder)).toThrow(/is not a file/);
});

test.each([
  '{"A":\n{"value": plum91, "origins": ["a.example"]}}',
  '{"A":\n{"value": "plum91\\q", "origins": ["a.example"]}}',
  '{"A":\n{"value": ["plum91"], "origins": ["a.example"]}}',
  '{"A":\n{"env": "plum91", "origins": ["a.example"]}}',
  '{"A":\n{"value": "a.example", "origins": ["plum91/x"]}}',
  '{\n"A": "plum91"}',
  Buffer.from('{"A":\n{"value": "plum91ü", "origins": ["a.example"]}}', 'latin1'),
])('bad secrets file %# is refused by line, with no secret quoted', (text) => {
  expect(() => loadSecrets(file(text))).toThrow(/line 2/);
  expect(() => loadSecrets(file(text))).not.toThrow(/plum/);
});

test.each(['{"A": "plum91"}', '{"A": {"value": "plum91"}}', '{"A": {"value": "plum91", "origins": []}}', '"plum91"'])(
  'the secrets file %s is shown the form of a secret',
  (text) => {
    expect(() => loadSecrets(file(text))).toThrow('"NAME": {"value": "…", "origins": ["https://shop.example"]}');
    expect(() => loadSecrets(file(text))).not.toThrow(/plum/);
  },
);

test('secrets may be given in place, or not at all', () => {
  expect(loadSecrets(SECRETS)).toEqual(SECRETS);
  expect(loadSecrets(undefined)).toEqual({});
  expect(() => loadSecrets({ A: { env: 'REINS_UNSET', origins: ['a.example'] } })).toThrow(/Secret A: .* not set/);
});
