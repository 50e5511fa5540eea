import { ReinsError } from '../../core/failure.ts';
import { createAuditor } from '../../trace/audit.ts';
import { isSkip, readTrace } from '../../trace/read-trace.ts';
import { describeStats, traceStats } from '../../trace/stats.ts';
import { createTimeline, describeAudit } from '../../trace/timeline.ts';
import { checkCapabilities } from '../../trace/vocabulary.ts';
import type { Invocation } from '../command-table.ts';
import { printLines } from '../print-lines.ts';

const USAGE = 'Use: reins trace FILE [--granted LIST], or reins trace stats DIR.';

async function stats(folder: string): Promise<number> {
  const found = await traceStats(folder);
  await printLines([...describeStats(found), ...found.notes.map((note) => `note: ${note}`)]);
  return 0;
}

async function timeline(path: string, list: string | undefined): Promise<number> {
  const granted = list === undefined ? undefined : checkCapabilities(list.split(/[\s,]+/).filter(Boolean));
  const auditor = createAuditor(granted);
  const tell = createTimeline();
  async function* lines() {
    for await (const entry of readTrace(path)) {
      if (!isSkip(entry)) auditor.add(entry);
      yield isSkip(entry) ? `note: line ${entry.line}: ${entry.why}` : tell(entry);
    }
    const audit = auditor.result();
    if (granted || audit.granted.length > 0) yield* ['', ...describeAudit(audit)];
  }
  await printLines(lines());
  return granted && Object.keys(auditor.result().ungranted).length > 0 ? 1 : 0;
}

export async function trace({ operands: [first, folder], values: { granted } }: Invocation): Promise<number> {
  if (first === 'stats' && folder && granted === undefined) return stats(folder);
  if (!first || first === 'stats' || folder) throw new ReinsError('bad-arguments', USAGE);
  return timeline(first, granted);
}
