import { on } from 'node:events';
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { type Asking, askingOf, detailsOf, listLabel, type Need } from '../console/ui/handoff-kinds.ts';
import type { Answer, Handoff } from '../core/handoff.ts';
import type { HandoffControl } from '../engine/contract.ts';
import { printable } from './print-lines.ts';

export interface Terminal {
  input: NodeJS.ReadableStream & { isTTY?: boolean };
  output: NodeJS.WritableStream & { isTTY?: boolean };
}

/** `whose` tells apart the handoffs of several agents, which each count from h1. */
type Asked = Handoff & { whose?: string };

type Ask = (prompt: string, options?: { hidden: boolean }) => Promise<string>;

const MOST_ROWS = 20;

const PASS: Answer = { outcome: 'pass' };
const REFUSE: Answer = { outcome: 'refuse' };
const ALLOW: Answer = { outcome: 'allow' };
const TAKE_OVER: Answer = { outcome: 'takeover' };

/** Asks until the reply is one of the words or its first letter. Enter alone leaves the handoff open. */
async function choose(ask: Ask, choices: Record<string, Answer>): Promise<Answer> {
  const menu = Object.keys(choices).map((word) => `[${word[0]}]${word.slice(1)}`);
  for (let lead = ''; ; lead = 'That is not a choice. Type a letter in brackets: ') {
    const reply = (await ask(`${lead}${menu.join(', ')}, or Enter to leave it open: `)).trim().toLowerCase();
    if (reply === '') return PASS;
    const chosen = Object.entries(choices).find(([word]) => reply === word || reply === word[0]);
    if (chosen) return chosen[1];
  }
}

/** The text itself is the first thing asked for, so that a secret is never typed at a prompt that echoes. */
async function askText(ask: Ask, label: string, hidden: boolean): Promise<Answer> {
  const text = await ask(`${label} (${hidden ? 'hidden; ' : ''}Enter alone for other choices): `, { hidden });
  return text === '' ? choose(ask, { refuse: REFUSE, 'take over': TAKE_OVER }) : { outcome: 'text', text };
}

const DIALOGUES: Record<Need, (ask: Ask, asking: Asking) => Promise<Answer>> = {
  approval: (ask, { allows }) =>
    choose(ask, {
      approve: { outcome: 'approve' },
      refuse: REFUSE,
      'take over': TAKE_OVER,
      ...(allows && { 'keep allowing this kind here until the task ends': ALLOW }),
    }),
  secret: (ask, { field = '' }) => askText(ask, field, true),
  answer: (ask, { field = '' }) => askText(ask, field, false),
  async credentials(ask) {
    const username = await ask('User name (Enter alone for other choices): ');
    if (username === '') return choose(ask, { refuse: REFUSE });
    return { outcome: 'credentials', username, password: await ask('Password (hidden): ', { hidden: true }) };
  },
  takeover: (ask) => choose(ask, { 'take over': TAKE_OVER, refuse: REFUSE }),
  pick: (ask) => choose(ask, { cancel: REFUSE }),
  'hand-back': (ask) => choose(ask, { 'hand back': { outcome: 'done' }, refuse: REFUSE }),
};

/** One line, with nothing in it that a terminal would obey or that reorders the text. */
function inert(text: string): string {
  return printable(text.replace(/\s+/g, ' '));
}

export function summarizeHandoff({ id, kind, origin }: Handoff): string {
  return `${id} ${kind} at ${inert(origin)}`;
}

function describeHandoff(handoff: Asked): string {
  const { title, hint } = askingOf(handoff);
  const details = [{ label: 'Site', text: handoff.origin }, ...detailsOf(handoff)];
  const lines = details.map(({ label, text }) => `  ${`${label}: `.padEnd(16)}${inert(text)}`);
  const which = [handoff.id, `tab ${handoff.tab}`, handoff.whose].filter(Boolean).join(', ');
  const rows = handoff.list?.rows.slice(0, MOST_ROWS).map((row) => `    ${inert(row)}`) ?? [];
  const list = handoff.list ? [`  ${listLabel(handoff.list, rows.length)}:`, ...rows] : [];
  const all = rows.length < (handoff.list?.rows.length ?? 0) ? ['    `reins console` lists the others.'] : [];
  return [`${title} (${which})`, ...lines, ...list, ...all, `  ${hint}`].join('\n');
}

/** Keys pressed before the question was shown are still in the terminal's buffer, and answer nothing. */
const TYPE_AHEAD_MS = 100;

/** The line editor echoes only while a visible answer is being typed. `signal` aborts when the question is over. */
async function openPrompt({ input, output }: Terminal, ended: AbortSignal) {
  let echoing = false;
  const echo = new Writable({
    write(chunk, _encoding, done) {
      if (echoing) output.write(chunk);
      done();
    },
  });
  const editor = createInterface({ input, output: echo, terminal: true, historySize: 0 });
  const closed = new AbortController();
  const signal = AbortSignal.any([ended, closed.signal]);
  editor.on('close', () => closed.abort());
  editor.on('line', () => {
    echoing = false;
  });
  // The editor has the terminal in raw mode, where Ctrl+C is only a key. A real signal would come after the
  // question has passed, which opens the console, so the command's listener is told directly.
  editor.on('SIGINT', () => {
    const heard = process.emit('SIGINT', 'SIGINT');
    editor.close();
    if (!heard) process.kill(process.pid, 'SIGINT');
  });

  await delay(TYPE_AHEAD_MS);
  let lines: AsyncIterator<string[]> | undefined;
  const ask: Ask = async (prompt, { hidden } = { hidden: false }) => {
    if (!lines) {
      // Lines queue up from here on, since a password manager types a name and a password in one burst.
      lines = on(editor, 'line', { signal });
      editor.write(null, { ctrl: true, name: 'u' });
    }
    if (hidden) output.write(prompt);
    echoing = !hidden;
    editor.setPrompt(prompt);
    editor.prompt(true);
    const { value } = await lines.next();
    if (hidden) output.write('\n');
    return value[0];
  };
  return { ask, signal, close: () => editor.close() };
}

/** Puts a handoff to the person at the terminal. With no terminal, no answer, or once `ended` aborts: `pass`. */
export async function askAtTerminal(
  handoff: Asked,
  ended: AbortSignal,
  terminal: Terminal = { input: process.stdin, output: process.stderr },
): Promise<Answer> {
  if (!terminal.input.isTTY || ended.aborted) return PASS;
  const { ask, signal, close } = await openPrompt(terminal, ended);
  const asking = askingOf(handoff);
  try {
    terminal.output.write(`\n${describeHandoff(handoff)}\n`);
    return await DIALOGUES[asking.need](ask, asking);
  } catch (error) {
    if (!signal.aborted) throw error;
    terminal.output.write('\n');
    return PASS;
  } finally {
    close();
  }
}

/** An `onHandoff` for this terminal. A takeover leaves the handoff open, so it goes on to ask for the tab back. */
export function askHere(handoffControl: HandoffControl): (handoff: Handoff, ended: AbortSignal) => Promise<Answer> {
  return async (handoff, ended) => {
    const answer = await askAtTerminal(handoff, ended);
    if (answer.outcome !== 'takeover' || !handoffControl.answer(handoff.id, answer)) return answer;
    return askAtTerminal({ ...handoff, takenOver: true }, ended);
  };
}
