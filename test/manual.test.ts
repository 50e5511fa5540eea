import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : []));
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([...pagesIn('.'), ...pagesIn('docs')])('each link in %s leads somewhere', (page) => {
  const links = [
    ...proseOf(page)
      .replace(/`.*?`/g, '')
      .matchAll(/\]\((?!https?:)([^)]+)\)/g),
  ].map(([, link]) => link);
  const isDead = (link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  };
  expect(links.filter(isDead)).toEqual([]);
});

test('the README lists every page of the manual', () => {
  expect(pagesIn('docs').filter((page) => !proseOf('README.md').includes(`](${page})`))).toEqual([]);
});

test('the skill takes under 1,300 tokens', () => {
  expect(countTokens(readFileSync('SKILL.md', 'utf8'))).toBeLessThan(1300);
});
