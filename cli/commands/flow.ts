import { basename, extname } from 'node:path';
import { ReinsError } from '../../core/failure.ts';
import { draftFlow, printFlow } from '../../flow/draft.ts';
import { parametersOf } from '../../flow/flow.ts';
import { readFlow } from '../../flow/plan.ts';
import { printPlaywright } from '../../flow/playwright.ts';
import { isRecording } from '../../trace/read-trace.ts';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import type { Invocation } from '../command-table.ts';
import { printLines } from '../print-lines.ts';

async function linesOf(path: string, takesFlow = false) {
  if (!takesFlow || (await isRecording(path))) {
    const { skips, ...recording } = await rerunStepsOf(path);
    const caveats = [...skips.map(({ line, why }) => `In the trace, line ${line}: ${why}.`), ...recording.caveats];
    return draftFlow({ ...recording, skips, caveats });
  }
  const { once, lines } = readFlow(path);
  const [parameter] = parametersOf([...once, ...lines]);
  if (parameter)
    throw new ReinsError(
      'bad-file',
      `${path} has the parameter "${parameter}", and a test has no rows. Write a value in its place.`,
    );
  return [...once, ...lines];
}

export async function flow({ operands: [path = ''], switches: { playwright } }: Invocation): Promise<number> {
  const lines = await linesOf(path, playwright);
  const text = playwright ? printPlaywright(lines, basename(path, extname(path))) : printFlow(lines);
  await printLines(text.trimEnd().split('\n'));
  return 0;
}
