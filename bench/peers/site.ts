import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, parse, posix } from 'node:path';
import { lookup } from 'mrmime';
import { serveFixtures } from '../../fixtures/serve.ts';
import { BUTTON } from './contender.ts';
import type { PackagedPages } from './packaged-pages.ts';

const FIXTURES = ['form', 'frames', 'cross-site', 'shadow', 'list?rows=500'];
/** Measured for their size, and kept out of the medians over pages. */
const LARGE = ['list?rows=2000', 'list?rows=5000'];

/** Gives any page the same button. It counts in its own name, so that a view of controls alone shows the result. */
const SCRIPT = `<script>addEventListener('DOMContentLoaded', () => {
  const button = document.createElement('button');
  let count = 0;
  button.textContent = '${BUTTON}: 0';
  button.style.cssText = 'position: fixed; top: 0; left: 0; width: 180px; height: 24px; z-index: 2147483647';
  button.addEventListener('click', () => { button.textContent = '${BUTTON}: ' + ++count; });
  document.body.prepend(button);
})</script>`;

export interface BenchPage {
  name: string;
  url: string;
  inMedians: boolean;
}

export interface Site {
  pages: BenchPage[];
  /** An empty page, from which each timed load starts. */
  blank: string;
  close(): void;
}

/**
 * The script stands before any content security policy of the page's, which then does not govern it, and after the
 * doctype, or the page would be laid out in quirks mode.
 */
const withButton = (html: string) => html.replace(/^((?:\s|<!--.*?-->)*<!doctype[^>]*>)?/is, `$1${SCRIPT}`);

/** Serves the fixtures, the packages' pages with their styles and scripts, and the HTML files of a folder. */
export async function serveSite(packaged: PackagedPages, folder: string | undefined): Promise<Site> {
  const saved = folder ? readdirSync(folder).filter((file) => /\.html?$/i.test(file)) : [];
  const fixtures = await serveFixtures();
  const fetched = async (name: string) => ({ name, html: await (await fetch(`${fixtures.origin}/${name}`)).text() });
  const sources = [
    ...(await Promise.all([...FIXTURES, ...LARGE].map(fetched))),
    ...packaged.pages.map((page) => ({ ...page, html: readFileSync(join(packaged.root, page.path), 'utf8') })),
    ...saved.map((file) => ({ name: parse(file).name, html: readFileSync(join(folder ?? '', file), 'utf8') })),
  ].map((source, at) => ({ path: `/page/${at}`, ...source }));
  const bodies = new Map([
    ['/blank', '<!doctype html><link rel="icon" href="data:,">'],
    ...sources.map(({ path, html }) => [path, withButton(html)] as const),
  ]);
  const server = createServer(({ url = '' }, response) => {
    const body = bodies.get(url);
    if (body !== undefined)
      return void response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(body);
    const file = join(packaged.root, posix.resolve('/', url.replace(/\?.*/, '')));
    readFile(file).then(
      (bytes) => response.writeHead(200, { 'content-type': lookup(file) ?? 'application/octet-stream' }).end(bytes),
      () => response.writeHead(302, { location: fixtures.origin + url }).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://localhost:${(server.address() as AddressInfo).port}`;
  return {
    pages: sources.map(({ name, path }) => ({ name, url: origin + path, inMedians: !LARGE.includes(name) })),
    blank: `${origin}/blank`,
    close() {
      server.close().closeAllConnections();
      fixtures.close();
    },
  };
}
