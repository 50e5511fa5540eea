import { writeFile } from 'node:fs/promises';
import { openOnDesktop } from '../../console/desktop-browser.ts';
import { htmlOf, PAGE_START } from '../../console/page-html.ts';
import { servePage } from '../../console/page-server.ts';
import { readStory } from '../../console/story/read-story.ts';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { plural } from '../../core/text.ts';
import { linesOf } from '../../trace/lines.ts';
import type { Invocation } from '../command-table.ts';
import { printLines } from '../print-lines.ts';
import { EXIT } from '../printout.ts';
import { stopSignal } from '../signals.ts';

async function isView(path: string): Promise<boolean> {
  for await (const line of linesOf(path)) return line?.startsWith(PAGE_START) === true;
  return false;
}

/** Only an earlier view is written over, so a slip of the name costs no trace. */
async function save(path: string, html: string): Promise<void> {
  await writeFile(path, html, { flag: (await isView(path).catch(() => false)) ? 'w' : 'wx', mode: 0o600 }).catch(
    (cause) => {
      const why = cause.code === 'EEXIST' ? 'it exists, and is no saved view' : messageOf(cause);
      throw new ReinsError('bad-file', `${path} was not written: ${why}. Name another file.`, { cause });
    },
  );
}

export async function view({ operands: [path = ''], values }: Invocation): Promise<number> {
  const story = await readStory(path);
  const html = htmlOf({ page: 'story', story });
  const calls = plural(story.calls.length, 'call');
  if (values.save !== undefined) {
    await save(values.save, html);
    await printLines([`Saved ${calls} in ${values.save}. Read it before you share it.`]);
    return EXIT.ok;
  }
  const stopped = stopSignal();
  const server = await servePage(html);
  const closed = new AbortController();
  await printLines([`The view of ${calls} is at ${server.address} until Ctrl-C.`]);
  await openOnDesktop(server.address, closed.signal).catch(() => {});
  await stopped;
  closed.abort();
  await server.close();
  return EXIT.ok;
}
