import type { Step } from '../core/steps.ts';
import { listenOnLoopback } from '../host/loopback.ts';

/** The form that `reins demo` fills. Its confirmation comes from the server, so it shows what was really sent. */
const DEMO_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Riding school</title>
<link rel="icon" href="data:,">
<style>
  body { font: 17px/1.5 system-ui, sans-serif; max-width: 26rem; margin: 3rem auto; color: #222; background: #faf7f2 }
  form, label { display: grid; gap: 1rem }
  label { gap: .2rem }
  label:has([type=checkbox]) { display: block }
  input, select, button { font: inherit; padding: .5rem; border: 1px solid #998; border-radius: 6px; background: #fff }
  button { background: #27493b; color: #fff; cursor: pointer }
  [role=status] { color: #27493b; font-weight: 600 }
</style>
<h1>Plan a lesson</h1>
<form>
  <label>Rider <input name="rider" required></label>
  <label>Day <input name="day" type="date" required></label>
  <label>Horse <select name="horse"><option>Any<option>Biscuit<option>Juniper<option>Comet</select></label>
  <label><input name="helmet" type="checkbox"> Lend me a helmet</label>
  <button>Save lesson</button>
</form>
<p role="status"></p>
<script>
  const authorization = 'Bearer ' + new URLSearchParams(location.search).get('token');
  history.replaceState(null, '', '/');
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    const response = await fetch('/lesson?' + new URLSearchParams(new FormData(event.target)), { headers: { authorization } });
    document.querySelector('[role=status]').textContent = await response.text();
  };
</script>`;

function confirmation(form: URLSearchParams): string {
  const helmet = form.has('helmet') ? ', with a helmet on loan' : '';
  return `Saved: ${form.get('rider')} rides ${form.get('horse')} on ${form.get('day')}${helmet}.`;
}

export const DEMO_STEPS: Step[] = [
  { do: 'type', target: 'textbox "Rider"', text: 'Ada' },
  { do: 'type', target: 'textbox "Day"', text: '2030-05-04' },
  { do: 'select', target: 'combobox "Horse"', text: 'Juniper' },
  { do: 'check', target: '"Lend me a helmet"' },
  { do: 'click', target: 'button "Save lesson"' },
];

export async function serveDemo(): Promise<{ url: string; close(): Promise<void> }> {
  const site = await listenOnLoopback({
    tokenInQuery: true,
    onRequest(_request, response, { pathname, searchParams }) {
      const [type, body] = pathname === '/lesson' ? ['plain', confirmation(searchParams)] : ['html', DEMO_PAGE];
      response.writeHead(200, { 'content-type': `text/${type}; charset=utf-8` }).end(body);
    },
  });
  return { url: `${site.origin}/?token=${site.token}`, close: site.close };
}
