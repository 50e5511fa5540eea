import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { resolveUploads } from '../../engine/live/upload-files.ts';

// The folder's own name starts with a dot, which is no reason to refuse its files.
const root = realpathSync(mkdtempSync(path.join(tmpdir(), '.reins-uploads-')));
const at = (name) => path.join(root, name);
const inside = [
  'résumé 1.pdf',
  '.env',
  '.git/config',
  'secrets.json',
  'traces/a.jsonl',
  'profile/Cookies',
  'run.jsonl',
  'reins.json',
];
for (const name of [...inside.map((each) => `files/${each}`), 'outside.txt', 'files-too/a.txt']) {
  mkdirSync(path.dirname(at(name)), { recursive: true });
  writeFileSync(at(name), name);
}
symlinkSync(at('outside.txt'), at('files/to-outside'));
symlinkSync(at('files/.env'), at('files/to-dotfile'));
symlinkSync(at('files/secrets.json'), at('files/to-secrets'));
symlinkSync(at('files'), at('linked'));

const settings = {
  files: at('linked'),
  secrets: at('linked/secrets.json'),
  trace: at('files/traces'),
  profile: at('files/profile'),
  record: at('files/run.jsonl'),
};
const upload = (...paths) => resolveUploads(paths, { settings, privatePaths: [at('files/reins.json')] });

afterEach(() => vi.unstubAllEnvs());
afterAll(() => rmSync(root, { recursive: true }));

test('relative and absolute paths in the folder become real paths', async () => {
  const real = at('files/résumé 1.pdf');
  expect(await upload('résumé 1.pdf', at('linked/résumé 1.pdf'))).toMatchObject([
    { path: real, concern: undefined },
    { path: real },
  ]);
});

test.each([
  ['../outside.txt', 'No such file in'],
  ['../files-too/a.txt', 'No such file in'],
  ['to-outside', 'No such file in'],
  ['missing', 'No such file in'],
  ['nul\0', 'No such file in'],
  ['.env', 'Dotfiles'],
  ['.git/config', 'Dotfiles'],
  ['to-dotfile', 'Dotfiles'],
  ['secrets.json', "Reins' own"],
  ['to-secrets', "Reins' own"],
  ['traces/a.jsonl', "Reins' own"],
  ['profile/Cookies', "Reins' own"],
  ['run.jsonl', "Reins' own"],
  ['reins.json', "Reins' own"],
  ['', 'not a readable file'],
])('%j is refused, and the good file with it', async (file, advice) => {
  const refusal = { code: 'bad-file', advice: expect.stringContaining(advice), evidence: file };
  expect(await upload('résumé 1.pdf', file)).toEqual(refusal);
});

test('the working directory is the default, for a human to approve, and never an unasked home folder', async () => {
  const byDefault = (settings = {}) => resolveUploads(['package.json'], { settings, privatePaths: [] });
  const held = [{ path: realpathSync('package.json'), concern: 'unnamed-folder' }];
  expect(await byDefault()).toMatchObject(held);
  vi.stubEnv('HOME', process.cwd());
  vi.stubEnv('USERPROFILE', process.cwd());
  expect(await byDefault()).toMatchObject(held);
  for (const settings of [{ allow: 'all' }, { rules: { localhost: { allow: ['upload'] } } }])
    expect((await byDefault(settings)).advice).toContain('--files');
});

test('a folder that does not exist is named as the cause', async () => {
  const refusal = await resolveUploads(['a'], { settings: { files: at('gone') }, privatePaths: [] });
  expect(refusal.advice).toContain(`folder does not exist: ${at('gone')}`);
});

function folderOf(name, files, links = {}) {
  for (const file of ['a.txt', ...files].map((each) => at(`files/${name}/${each}`))) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, 'abc');
  }
  for (const [link, to] of Object.entries(links)) symlinkSync(at(to), at(`files/${name}/${link}`));
  return name;
}

test('a folder counts each file under it once, and a key among them needs a human', async () => {
  const plain = folderOf('plain', ['deep/b.txt'], { loop: 'files/plain' });
  expect(await upload(plain, folderOf('keyed', ['deep/id_rsa']))).toMatchObject([
    { path: at('files/plain'), holds: 2, bytes: 6, concern: undefined },
    { concern: 'credentials' },
  ]);
});

test.each([
  ['a dotfile', ['deep/.npmrc'], {}, 'deep/.npmrc'],
  ['a link to a file outside', [], { link: 'outside.txt' }, 'link'],
  ['a link to a folder outside', [], { link: 'files-too' }, 'link'],
  ['a link to the secrets', [], { link: 'files/secrets.json' }, 'link'],
  ['a link to the profile', [], { link: 'files/profile' }, 'link'],
])('a folder with %s is refused whole', async (name, files, links, culprit) => {
  const refusal = { code: 'bad-file', evidence: path.join(name, culprit) };
  expect(await upload(folderOf(name, files, links))).toMatchObject(refusal);
});
