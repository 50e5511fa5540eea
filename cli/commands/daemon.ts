import { once } from 'node:events';
import { ReinsError } from '../../core/failure.ts';
import type { CommandParser } from '../command-table.ts';
import { complaint, EXIT, type Printout } from '../printout.ts';
import { startDaemon } from '../shell/daemon.ts';
import { sessionSchema } from '../shell/kept-session.ts';
import { stopSignal } from '../signals.ts';

/** Its options come over IPC, since they may hold keys that a process list would show. */
export async function daemon(parse: CommandParser): Promise<number> {
  if (!process.send) throw new ReinsError('bad-arguments', 'The daemon starts by itself. Run `reins navigate URL`.');
  const report = (outcome: Printout) => new Promise((sent) => process.send?.(outcome, sent));
  const [options] = await once(process, 'message');
  try {
    let stderr = '';
    const started = await startDaemon(sessionSchema.parse(options), parse, (text) => {
      stderr += `reins: ${text}\n`;
    });
    await report({ code: EXIT.ok, stderr });
    void stopSignal().then(started?.stop);
    await started?.ended;
    return EXIT.ok;
  } catch (error) {
    await report(complaint(error));
    return EXIT.failed;
  }
}
