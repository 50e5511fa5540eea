import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';
import { toCsv } from '../../core/csv.ts';

const JSON_END = '\n]\n';

/** A file of rows that is whole after each addition, and keeps none of them in memory. */
export class RowFile {
  #names: string[] | undefined;
  #count = 0;

  /** Unless it `mayReplace` one, the file must be new. */
  constructor(
    readonly path: string,
    private readonly mayReplace: boolean,
  ) {}

  /** `names` may have grown at their end since the last time. */
  async add(names: string[], rows: string[][]): Promise<void> {
    const isJson = /\.json$/i.test(this.path);
    if (!this.#names) await this.#create(isJson ? `[${JSON_END}` : toCsv([names]));
    else if (!isJson && names.length > this.#names.length) await this.#widen(names);
    this.#names = names;
    if (rows.length === 0) return;
    const record = (row: string[]) => JSON.stringify(Object.fromEntries(names.map((name, at) => [name, row[at]])));
    const text = isJson ? `${this.#count > 0 ? ',' : ''}\n${rows.map(record).join(',\n')}${JSON_END}` : toCsv(rows);
    const file = await open(this.path, 'r+');
    try {
      await file.write(text, (await file.stat()).size - (isJson ? JSON_END.length : 0));
    } finally {
      await file.close();
    }
    this.#count += rows.length;
  }

  async #create(text: string): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true });
    if (this.mayReplace) await rm(this.path, { force: true });
    const file = await open(this.path, 'wx');
    await file.writeFile(text).finally(() => file.close());
  }

  async #widen(names: string[]): Promise<void> {
    const wider = `${this.path}.${process.pid}.part`;
    await pipeline(
      createReadStream(this.path),
      parse({ from: 2 }),
      async function* (rows: AsyncIterable<string[]>) {
        yield toCsv([names]);
        for await (const row of rows) yield toCsv([names.map((_, at) => row[at] ?? '')]);
      },
      createWriteStream(wider, { flags: 'wx' }),
    );
    await rename(wider, this.path);
  }
}
