import { ReinsError } from '../../core/failure.ts';
import { launchEarly } from '../../engine/browsers/early-launch.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT } from '../printout.ts';
import { stopSignal } from '../signals.ts';

/** Serves one host over stdio, until it closes stdin or sends a signal. */
export async function mcp({ values, settings, privatePaths }: Invocation): Promise<number> {
  if (values.idle ?? values.maxClients) throw new ReinsError('bad-arguments', '--idle and --max-clients need --http.');
  const stopped = stopSignal();
  const early = await launchEarly(settings);
  try {
    const [{ serveStdio }, { openAttendedEngine }] = await Promise.all([
      import('../../agent/mcp/stdio.ts'),
      import('../attended-engine.ts'),
    ]);
    const engine = await openAttendedEngine({ settings, privatePaths, connector: early?.connector });
    // The first call starts the browser again, and its reply names the failure.
    if (early) engine.start().catch(() => {});
    await Promise.race([serveStdio(engine, settings), stopped]);
    await engine.close();
    return EXIT.ok;
  } finally {
    await early?.discard();
  }
}
