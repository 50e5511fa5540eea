import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const SHELF = `<h1>Shelf</h1><input aria-label=Note>
<button onclick="shuffle()">Shuffle</button>
<button onclick="fetch('/slow').then(() => setTimeout(shuffle, 20))">Refresh</button>
<button onclick="recycle()">Recycle</button>
<button onclick="confirm('Sure?')">Ask</button><button onclick="alert('Noted')">Tell</button>
<button onclick="window.open('/popup')">Pop</button><button onclick="for (;;);">Spin</button>
<button onclick="for (let n = 0; n < 400; n++) console.log(n); null.total">Break</button>
<a href=/shelf>Next</a><table></table><iframe height=50 src=OTHER/frame></iframe>
<script>
const table = document.querySelector('table');
let made = 0;
const name = () => 'Lot LOADx' + ++made;
let lots = Array.from({ length: 5 }, name);
const draw = () => table.innerHTML = lots.map((lot) => '<tr><td>' + lot + '<td><button>Mark</button>').join('');
const shuffle = () => { lots = [...lots.slice(2), lots[1], name()]; draw() };
const recycle = () => { lots = lots.map(name); lots.forEach((lot, at) => table.rows[at].cells[0].textContent = lot) };
table.onclick = ({ target }) => navigator.sendBeacon('/hit?' + target.closest('tr').cells[0].textContent.slice(4));
draw();
</script>`;

const PAGES: Record<string, string> = {
  '/shelf': SHELF,
  '/frame': `<button onclick="this.textContent = 'Framed'">Framed</button>`,
  '/popup': '<button onclick="window.close()">Leave</button>',
};

/** A shelf whose rows move, are drawn again and are recycled. Each click on a row reports the lot that it hit. */
export async function serveShelf(onHit: (lot: string) => void): Promise<{ origin: string; close(): void }> {
  let loads = 0;
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url ?? '/', 'http://localhost');
    if (pathname === '/hit') onHit(search.slice(1));
    if (pathname === '/never') return;
    if (pathname === '/drop') return void request.socket.destroy();
    if (pathname === '/slow') return void setTimeout(() => response.end(), 30);
    const page = (PAGES[pathname] ?? '').replace('LOAD', String(++loads)).replace('OTHER', `http://127.0.0.1:${port}`);
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${page}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { origin: `http://localhost:${port}`, close: () => server.close().closeAllConnections() };
}
