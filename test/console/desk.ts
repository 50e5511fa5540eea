import { expect, onTestFinished } from 'vitest';
import { serveHandoffs } from '../../console/serve-handoffs.ts';
import { serveConsole } from '../../console/viewer.ts';
import { useBrowser } from '../support/harness.ts';
import { overhear, useHumanBrowser } from './human.ts';

export const place = (x, y) => `style="position:fixed;left:${x}px;top:${y}px;width:200px;height:40px"`;
export const LOGIN = `<form onsubmit="did(user.value + ' ' + pass.value); this.outerHTML = '<h1>Welcome</h1>'; return false">
  <input id="user" aria-label="User" value="old" ${place(900, 500)}>
  <input id="pass" aria-label="Password" type="password" ${place(900, 560)}><button ${place(900, 620)}>Sign in</button>
</form>`;

export const VAULT = ({ headers }, response) =>
  headers.authorization === `Basic ${btoa('ada:made-up-key')}`
    ? response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(`<h1>Vault</h1><script>navigator.sendBeacon('/did?0', 'in')</script>`)
    : response.writeHead(401, { 'www-authenticate': 'Basic realm="vault"' }).end();

export const buttonIn = (scope) => (name) => scope.getByRole('button', { name, exact: true });

/** Gives a test file agents, and a person at their console. */
export function useConsole() {
  const open = useBrowser();
  const visit = useHumanBrowser();

  /** An agent of its own, which any console finds. */
  async function agentOn(pages, name = 'Agent', settings = {}) {
    const agent = await open(pages, settings);
    agent.engine.supervisor.rename(name);
    onTestFinished(serveHandoffs(agent.engine, { quiet: true }).close);
    return agent;
  }

  /** As `reins console` serves it. */
  async function openConsole(prepare?) {
    const server = await serveConsole();
    onTestFinished(server.close);
    const page = await visit(server.address, prepare);
    return { page, server, button: buttonIn(page) };
  }

  /** Makes a call that is held, and opens the console at the address that this prints. */
  async function hold(pages, call) {
    const agent = await open(pages, {});
    const stderr = overhear();
    onTestFinished(serveHandoffs(agent.engine).close);
    const { handoff, text } = await call(agent);
    expect(text).toMatch(/^handoff/);
    const address = await stderr.address();
    const page = await visit(address);
    return { agent, page, address, button: buttonIn(page), outcome: () => agent.call('ask', { handoff: handoff.id }) };
  }

  return { open, visit, agentOn, openConsole, hold };
}
