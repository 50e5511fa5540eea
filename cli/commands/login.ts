import { callsThatWait } from '../../agent/loop/human.ts';
import { tellHuman } from '../../console/tell-human.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { sourceOf } from '../../engine/browsers/connector.ts';
import { launchesHeadless } from '../../engine/browsers/early-launch.ts';
import { readState } from '../../engine/browsers/state-file.ts';
import type { Engine } from '../../engine/contract.ts';
import type { Invocation } from '../command-table.ts';
import { withEngine } from '../own-engine.ts';
import { EXIT, print } from '../printout.ts';
import { askAtTerminal } from '../terminal-handoff.ts';

/** A handoff is withdrawn with its tab. */
const CLOSED_BY_HUMAN: Reply['code'][] = ['cancelled', 'tab-closed', 'browser-closed'];
const QUESTION = 'Sign in, then hand the tab back.';

/** The tab is the human's from the start, so that nothing they send is held. Resolves once they are through. */
async function handOver(engine: Engine): Promise<Reply> {
  const { handoffs$, answer } = engine.handoffControl;
  const through = new AbortController();
  const asked = new Set<string>();
  const subscription = handoffs$.subscribe(([handoff]) => {
    if (!handoff || asked.has(handoff.id)) return;
    asked.add(handoff.id);
    answer(handoff.id, { outcome: 'takeover' });
    void askAtTerminal({ ...handoff, takenOver: true }, through.signal).then((given) => answer(handoff.id, given));
  });
  try {
    return await callsThatWait({ engine })('ask', { mode: 'takeover', question: QUESTION });
  } finally {
    subscription.unsubscribe();
    through.abort();
  }
}

function report(file: string): Promise<number> {
  const { cookies, origins } = readState(file);
  if (cookies.length + origins.length === 0)
    return print({
      code: EXIT.failed,
      stderr: 'reins: The site set no cookie and no local storage, so no sign-in is saved.\n',
    });
  return print({
    code: EXIT.ok,
    stdout: `Saved in ${file} (cookies: ${cookies.length}, origins with storage: ${origins.length}).\n`,
  });
}

/** Lets a human sign in, in a window or else in the console, for later runs to start signed in. */
export async function login({ operands: [url = ''], settings, privatePaths }: Invocation): Promise<number> {
  const { state, profile } = settings;
  const source = sourceOf(settings);
  if (!state && (source || !profile))
    throw new ReinsError('bad-arguments', 'Name the file that keeps the sign-in with --state FILE.');
  const hasWindow = !source && !launchesHeadless(settings);
  const options = { name: 'Sign-in', settings, privatePaths, quiet: hasWindow, headless: !hasWindow };
  const code = await withEngine(options, async (engine) => {
    await engine.start();
    const opened = await engine.call('navigate', { url });
    if (opened.status === 'failed') return print({ code: EXIT.failed, stderr: `${opened.text}\n` });
    tellHuman(hasWindow ? 'Sign in in the window, then close it.' : 'Sign in in the console, then hand the tab back.');
    const reply = await handOver(engine);
    const hasClosedIt = hasWindow && CLOSED_BY_HUMAN.includes(reply.code);
    if (reply.status !== 'ok' && !hasClosedIt) return print({ code: EXIT[reply.status], stderr: `${reply.text}\n` });
    const problem = await engine.saveState();
    return problem ? print({ code: EXIT.failed, stderr: `reins: ${problem}\n` }) : EXIT.ok;
  });
  if (code !== EXIT.ok) return code;
  return state ? report(state) : print({ code, stdout: `Saved in ${profile}.\n` });
}
