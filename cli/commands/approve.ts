import { filter, firstValueFrom } from 'rxjs';
import { findEngines, type Listed, type RemoteControl } from '../../console/remote-control.ts';
import { isLive } from '../../console/ui/handoff-kinds.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Answer } from '../../core/handoff.ts';
import { printable } from '../print-lines.ts';
import { askAtTerminal, summarizeHandoff, type Terminal } from '../terminal-handoff.ts';

const RECEIPTS: Record<Answer['outcome'], string> = {
  approve: 'Approved.',
  allow: 'Approved, and allowed there until the task ends.',
  refuse: 'Refused.',
  takeover: 'The tab is yours.',
  done: 'Handed back.',
  text: 'Sent.',
  credentials: 'Sent.',
  pass: 'Left open.',
};
const GONE = 'It was answered elsewhere, withdrawn or has expired.';

const writer =
  ({ output }: Terminal) =>
  (text: string) =>
    output.write(`${text}\n`);
const whose = (handoffControl: RemoteControl, { name }: Listed) => `${printable(name)}, process ${handoffControl.pid}`;

/** Asks until the handoff is answered or left open. A takeover keeps it open, so it is asked about again. */
async function settle(handoffControl: RemoteControl, key: string, terminal: Terminal): Promise<void> {
  const say = writer(terminal);
  const listed = handoffControl.handoffs$.value.find((item) => item.key === key);
  if (!listed) return;
  if (isLive(listed.handoff)) {
    const address = await handoffControl.consoleAddress();
    if (address) say(`Use the browser's window, or the live view at ${address}`);
  }

  const ended = new AbortController();
  const watching = handoffControl.handoffs$.subscribe((all) => all.some((item) => item.key === key) || ended.abort());
  const answer = await askAtTerminal(
    { ...listed.handoff, whose: whose(handoffControl, listed) },
    ended.signal,
    terminal,
  );
  watching.unsubscribe();

  const taken = answer.outcome === 'pass' ? !ended.signal.aborted : await handoffControl.answer(listed, answer);
  say(taken ? RECEIPTS[answer.outcome] : GONE);
  if (!taken || answer.outcome !== 'takeover') return;
  // The engine takes an answer a moment before its list shows it.
  await firstValueFrom(
    handoffControl.handoffs$.pipe(filter((all) => all.every((item) => item.key !== key || isLive(item.handoff)))),
  );
  await settle(handoffControl, key, terminal);
}

export async function approve(terminal: Terminal = { input: process.stdin, output: process.stdout }): Promise<number> {
  if (!terminal.input.isTTY || !terminal.output.isTTY) {
    throw new ReinsError(
      'unsupported',
      '"reins approve" asks a person, so it needs a terminal. Run it in one, with no pipe.',
    );
  }
  const say = writer(terminal);
  const engines = await findEngines();
  const open = engines.flatMap((handoffControl) =>
    handoffControl.handoffs$.value.map((listed) => ({ handoffControl, listed })),
  );
  try {
    say(open.length === 0 ? 'Nothing waits for you.' : 'Waiting for you:');
    for (const { handoffControl, listed } of open)
      say(`  ${summarizeHandoff(listed.handoff)} (${whose(handoffControl, listed)})`);

    for (const { handoffControl, listed } of open) await settle(handoffControl, listed.key, terminal);
    return 0;
  } finally {
    for (const handoffControl of engines) handoffControl.close();
  }
}
