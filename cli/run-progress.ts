import type { AgentProgress, AgentResult } from '../agent/loop/contract.ts';
import { cut, plural } from '../core/text.ts';
import { printable } from './print-lines.ts';

const WIDTH = 200;

export const oneLine = (text: string) => printable(text.replace(/\s+/g, ' ').trim());

const clipped = (text: string) => cut(oneLine(text), WIDTH);
const numbered = (step: number, text: string) => `${String(step).padStart(3)}  ${clipped(text)}`;

export function progressLine(progress: AgentProgress): string {
  switch (progress.type) {
    case 'said':
      return numbered(progress.step, `"${progress.text}"`);
    case 'call':
      return numbered(progress.step, progress.text);
    case 'reply':
      return `       ${clipped(progress.reply.text.split('\n', 1).join())}`;
    case 'retry':
      return `     ${oneLine(progress.text)} Trying again in ${Math.ceil(progress.waitMs / 1000)} s.`;
    case 'compacted':
      return '     The context was near full, and is compacted.';
  }
}

export function lastLine({ status, reason, steps, usage: { input, output, cached } }: AgentResult): string {
  const [tokensIn, tokensOut] = [input, output].map((count) => count.toLocaleString('en-US'));
  const share = input === 0 ? 0 : Math.round((100 * cached) / input);
  const ending = status === 'success' ? status : `${status} (${reason})`;
  return `${ending}: ${plural(steps, 'step')}, ${tokensIn} tokens in (${share}% cached), ${tokensOut} out`;
}
