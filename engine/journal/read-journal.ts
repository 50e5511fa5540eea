import { z } from 'zod';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { SIGNATURE } from '../../core/journal-signature.ts';
import { linesOf } from '../../trace/lines.ts';
import { type Entry, type Header, JOURNAL_FORMAT } from './entries.ts';

/** More than the largest screenshot or document fills. */
const LONGEST_LINE = 100_000_000;

/** What the header of every format has. */
const signatureSchema = z.object({ journal: z.literal('reins'), format: z.int() });
const headerSchema = signatureSchema.extend({ engine: z.string(), settings: z.object({}) });

/** Calls and replies are checked, since they are shown whatever wrote them. The rest is for the kernel to judge. */
const traffic = (shown: z.ZodObject<{ kind: z.ZodLiteral<string> }>) =>
  z.union([shown, z.object({ kind: z.string().refine((kind) => kind !== shown.shape.kind.value) })]);
const call = z.object({
  kind: z.literal('call'),
  call: z.object({ id: z.int(), request: z.object({ tool: z.string() }) }),
});
const reply = z.object({ kind: z.literal('reply'), call: z.int(), reply: z.object({ text: z.string() }) });
const entrySchema = z.union([
  z.object({ at: z.number(), in: traffic(call) }),
  z.object({ out: traffic(reply), in: z.never().optional() }),
  z.strictObject({ transition: z.object({}) }),
  z.strictObject({ fault: z.string(), scrubbed: z.literal(true).optional() }),
  z.strictObject({ end: z.literal(true) }),
]);

/** The value as it was written, if it fits: the schema's own copy would lose fields and their order. */
function parse<Value>(text: string | undefined, schema: z.ZodType): Value | undefined {
  try {
    const value = JSON.parse(text ?? '');
    return schema.safeParse(value).success ? value : undefined;
  } catch {
    return undefined;
  }
}

interface Journal {
  header: Header;
  /** With their line numbers. A last line that was cut short is left out. */
  entries: AsyncIterable<[Entry, number]>;
}

type Line = [text: string | undefined, number: number];

async function* filledLines(path: string): AsyncGenerator<Line> {
  let number = 0;
  try {
    for await (const text of linesOf(path, LONGEST_LINE)) {
      number++;
      if (text?.trim() !== '') yield [text, number];
    }
  } catch (cause) {
    const advice = `${path} cannot be read: ${messageOf(cause)}. Name a file that --record wrote.`;
    throw new ReinsError('bad-file', advice, { cause });
  }
}

async function* entriesOf(path: string, lines: AsyncIterable<Line>): AsyncGenerator<[Entry, number]> {
  let broken: number | undefined;
  for await (const [text, number] of lines) {
    if (broken) throw new ReinsError('bad-file', `Line ${broken} of ${path} is damaged. Copy or record it again.`);
    const entry = parse<Entry>(text, entrySchema);
    if (entry) yield [entry, number];
    else broken = number;
  }
}

function whyUnreadable(first: string | undefined): string {
  const format = parse<Header>(first, signatureSchema)?.format ?? JOURNAL_FORMAT;
  if (format > JOURNAL_FORMAT)
    return `has journal format ${format}, and this Reins reads ${JOURNAL_FORMAT}. Upgrade Reins.`;
  if (parse(first, z.object({ event_type: z.string() })))
    return 'is a trace, not a journal. `reins rerun` does its task again, and `reins trace` prints it.';
  return first?.startsWith(SIGNATURE)
    ? 'is damaged or cut off in its first line. Copy or record it again.'
    : 'is not a Reins journal. Name a file that --record wrote.';
}

/** Opens a journal, or throws a ReinsError. Memory does not grow with the file. */
export async function readJournal(path: string): Promise<Journal> {
  const lines = filledLines(path);
  const first: string | undefined = (await lines.next()).value?.[0];
  const header = parse<Header>(first, headerSchema);
  if (header && header.format <= JOURNAL_FORMAT) return { header, entries: entriesOf(path, lines) };
  await lines.return(undefined);
  throw new ReinsError('bad-file', `${path} ${whyUnreadable(first)}`);
}
