import type { Invocation } from '../command-table.ts';
import { measuredCall, withEngine } from '../own-engine.ts';
import { EXIT, print } from '../printout.ts';

/** Shows what a model would get for one page, and what that costs. */
export function probe({ operands: [url = ''], switches: { json }, settings }: Invocation): Promise<number> {
  return withEngine({ settings: { headless: true, ...settings } }, async (engine) => {
    await engine.start();
    const { reply, tokens, ms } = await measuredCall(engine, 'navigate', { url });
    const { status, code, text } = reply;
    const { frames = 0, elements = 0 } = reply.data?.outline ?? {};
    const figures = `\nframes: ${frames}  elements: ${elements}  tokens: about ${tokens}  time: ${ms} ms\n`;
    const stdout = json
      ? `${JSON.stringify({ status, code, url: reply.url, outline: text, frames, elements, tokens, ms })}\n`
      : `${text}\n${status === 'ok' ? figures : ''}`;
    return print({ code: EXIT[status], stdout });
  });
}
