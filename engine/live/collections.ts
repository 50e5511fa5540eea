import { lstat } from 'node:fs/promises';
import { callPage } from '../../cdp/page-frame.ts';
import { failure, isFailure, messageOf } from '../../core/failure.ts';
import type { Performed } from '../../core/operations.ts';
import type { Settings } from '../../core/settings.ts';
import type { CollectOperations, Rows, Source } from '../../core/table-api.ts';
import type { BrowserLink } from './browser-link.ts';
import { Collection } from './collection.ts';
import { writablePath } from './folder-bounds.ts';
import { unlessGone } from './unless-gone.ts';
import type { Vault } from './vault.ts';

interface Context {
  link: BrowserLink;
  vault: Vault;
  /** Where files are written. */
  folder: string;
  settings: Settings;
  privatePaths: string[];
}

/** Takes rows from a page to a file below the journal, so that they pass the redactor and not the model. */
export function collectOperations(context: Context): Performed<CollectOperations> {
  const { link, vault } = context;
  /** The present task's, by handle. One that `isResumed` has yet to see where the page stands. */
  const made = new Map<
    number,
    { collection: Collection; isResumed: boolean; isOurs: boolean; source?: Source; busy?: Promise<unknown> }
  >();
  let [count, task] = [0, 0];

  return {
    async openCollection({ file, columns, step, task: now }) {
      if (now !== task) made.clear();
      task = now;
      const target = await writablePath(file, context);
      if (isFailure(target)) return target;
      if (!/\.(csv|json)$/i.test(target))
        return failure('bad-file', 'Rows are written only to a .csv or .json file. Give such a name.');
      const [handle = ++count, earlier] =
        [...made].find(([, { collection }]) => collection.asked.path === target) ?? [];
      await earlier?.busy;
      const isOurs = earlier !== undefined && (earlier.isOurs || earlier.collection.isBegun);
      if (!isOurs && (await lstat(target).catch(() => undefined)))
        return failure('bad-file', `${target} exists, and this task did not make it. Give another name.`);
      const kept = earlier?.collection;
      const goesOn = kept?.isBegun && !kept.isFinished && kept.asked.step === step && kept;
      made.set(handle, {
        isOurs,
        source: earlier?.source,
        isResumed: Boolean(goesOn),
        collection: goesOn || new Collection({ path: target, step, columns }, isOurs),
      });
      return { handle, resumes: goesOn ? earlier?.source : undefined };
    },

    async collectRows({ session, world, handle, isSettled, ...source }) {
      const entry = made.get(handle);
      if (!entry) return failure('cancelled', 'The task has ended.');
      const { query } = source;
      const { cursor, isTurned } = entry.collection;
      const from = { cursor, isSettled, isTurned: isTurned || entry.isResumed };
      const taken = await callPage(link.side.session(session), world, 'takeRows', [query, from]).catch(unlessGone);
      if (!taken) return null;
      const rows = scrubbed(taken, (data) => vault.scrubFromPage(data, link.origins.ofSession(session)));
      // The page is no longer where the step left off, so the file could not be whole.
      if (entry.isResumed && rows.isFresh && (!isTurned || entry.collection.hasSeen(rows.rows)))
        entry.collection = new Collection(entry.collection.asked, true);
      entry.isResumed &&= rows.rows.length === 0 && rows.isFresh;
      const adding = entry.collection
        .add(rows)
        .catch((error) => failure('bad-file', 'The file could not be written.', messageOf(error)));
      entry.busy = adding;
      const collected = await adding;
      entry.source = { ...source, query: query.items ? query : { like: rows.like } };
      return isFailure(collected) ? collected : { ...collected, query: entry.source.query };
    },

    async markCollection({ handle, as }) {
      Object.assign(made.get(handle)?.collection ?? {}, as === 'turned' ? { isTurned: true } : { isFinished: true });
      return null;
    },
  };
}

/** Keys and marks stay as they are: they reach neither the file nor a reply. */
function scrubbed(taken: Rows, scrub: <Data>(data: Data) => Data): Rows {
  const columns = taken.columns.map(({ key, name }) => ({ key, name: scrub(name) }));
  const rows = taken.rows.map((row) => {
    const cells = Object.entries(row.cells).map(([key, text]) => [key, scrub(text)]);
    return { ...row, cells: Object.fromEntries(cells) };
  });
  return { ...taken, columns, rows, like: scrub(taken.like) };
}
