import { setTimeout as delay } from 'node:timers/promises';
import type { ToolName } from '../../core/requests.ts';
import { launchesHeadless } from '../../engine/browsers/early-launch.ts';
import type { Engine } from '../../engine/contract.ts';
import type { Invocation } from '../command-table.ts';
import { DEMO_STEPS, serveDemo } from '../demo-site.ts';
import { measuredCall, withEngine } from '../own-engine.ts';
import { EXIT, print } from '../printout.ts';

/** Long enough for a person to see the window before and after the batch. */
const LOOK_MS = 2_000;

async function show(engine: Engine, { heading, tool, args }: { heading: string; tool: ToolName; args: object }) {
  await print({ code: EXIT.ok, stdout: `${heading}\n\n` });
  const { reply, tokens, ms } = await measuredCall(engine, tool, args);
  return print({ code: EXIT[reply.status], stdout: `${reply.text}\n(about ${tokens} tokens, ${ms} ms)\n\n` });
}

export async function demo({ settings }: Invocation): Promise<number> {
  const site = await serveDemo();
  const batch = DEMO_STEPS.map((step) => `  ${[step.do, step.target, step.text].filter(Boolean).join(' ')}`).join('\n');
  const calls = [
    { heading: 'navigate returns an outline:', tool: 'navigate', args: { url: site.url } },
    { heading: `act runs one batch, and returns what changed:\n${batch}`, tool: 'act', args: { actions: DEMO_STEPS } },
  ] as const;
  return withEngine({ settings }, async (engine) => {
    await engine.start();
    for (const call of calls) {
      const code = await show(engine, call);
      if (code !== EXIT.ok) return code;
      if (!launchesHeadless(settings)) await delay(LOOK_MS);
    }
    await engine.call('done', { status: 'success' });
    return EXIT.ok;
  }).finally(site.close);
}
