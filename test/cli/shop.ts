import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PAGE = `<!doctype html><meta charset="utf-8"><title>Shop</title><link rel="icon" href="data:,"><h1>Order</h1>
<form onsubmit="event.preventDefault(); tell('/save', who.value + ' ' + size.value)">
  <label>Name <input id="who"></label>
  <label>Size <select id="size"><option>Small<option>Large</select></label>
  <button>Save</button>
</form>
<label>Drawing <input type="file" onchange="this.files[0].text().then((body) => tell('/file', body))"></label>
<div>Total: $84.00 <button onclick="tell('/pay', who.value)">Pay now</button></div>
<p role="status"></p>
<script>
  const tell = async (path, body) => {
    document.querySelector('p').textContent = await (await fetch(path, { method: 'POST', body })).text();
  };
</script>`;

/** A small shop. Opening `/?user=NAME` sets a cookie, and each thing done is recorded with the cookie that came with it. */
export async function serveShop() {
  const done: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (request.method !== 'POST') {
      if (searchParams.has('user')) response.setHeader('set-cookie', `user=${searchParams.get('user')}`);
      return response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    }
    const deed = [pathname.slice(1), await text(request), request.headers.cookie].filter(Boolean).join(' ');
    done.push(deed);
    response.end(`Done: ${deed}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, done, close: () => server.close().closeAllConnections() };
}

export const order = (name) => [
  { do: 'type', target: 'textbox "Name"', text: name },
  { do: 'select', target: 'combobox "Size"', text: 'Large' },
  { do: 'click', target: 'button "Save"' },
];

export const PAY = { do: 'click', target: 'button "Pay now"' };

/** The events of a task that opens the shop, orders, and comes to a payment, whichever way it came in. */
export const TRACED = ['session_start', 'nav', 'type', 'select', 'click', 'submit', 'handoff', 'write'];
