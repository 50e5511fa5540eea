import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** `$` finds an element, and `did` tells the test what the page saw, in order. */
const HEAD = `<!doctype html><meta charset="utf-8"><script>
const $ = (selector) => document.querySelector(selector);
let told = 0;
const did = (what) => navigator.sendBeacon('/did?' + Date.now() + '.' + String(told++).padStart(4, '0'), String(what));
</script>`;

/**
 * Serves pages, by path, on two sites. A page is markup, in which HERE and THERE stand for the two origins, or a
 * request handler. `/wait?ms=300&say=Done` answers late.
 */
export async function serveSite(pages = {}) {
  const reports = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, site.origin);
    if (url.pathname === '/did') {
      reports.push({ order: url.search, what: await text(request) });
      return response.end();
    }
    if (url.pathname === '/favicon.ico') return response.writeHead(204).end();
    site.requests.push(`http://${request.headers.host}${url.pathname}`);
    if (url.pathname === '/wait') {
      return void setTimeout(
        () => response.end(url.searchParams.get('say') ?? ''),
        Number(url.searchParams.get('ms')),
      ).unref();
    }
    const page = site.pages[url.pathname];
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(
      page === undefined
        ? 'No such page'
        : HEAD + page.replace(/\bT?HERE\b/g, (word) => (word === 'HERE' ? site.origin : site.other)),
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  const site = {
    origin: `http://localhost:${port}`,
    other: `http://127.0.0.1:${port}`,
    pages,
    requests: [],
    api: pages.api,
    /** What the pages have reported with `did`. */
    get deeds() {
      return reports.toSorted((a, b) => a.order.localeCompare(b.order)).map(({ what }) => what);
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}
