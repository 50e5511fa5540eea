// Records the journals of the replay tests again: all of them, or those that the arguments name.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { messageOf } from '../core/failure.ts';
import { replay } from '../engine/journal/replay.ts';
import { checkReplies, record } from '../fixtures/record.ts';
import { SCENARIOS } from '../fixtures/scenarios.ts';
import { useScratchHome } from '../fixtures/scratch-home.ts';

const LOGS = join(import.meta.dirname, '../test/replay/logs');
const home = await useScratchHome();

async function recordLog(name: string): Promise<string> {
  const scenario = SCENARIOS[name];
  if (!scenario) throw new Error(`There is no such scenario. Use ${Object.keys(SCENARIOS).join(', ')}.`);
  const path = join(home, `${name}.jsonl`);
  const replies = await record(scenario, path);
  checkReplies(
    scenario,
    replies.map(({ text }) => text),
  );
  // The download folder is the one path that a journal holds.
  const text = (await readFile(path, 'utf8')).replaceAll(JSON.stringify(home).slice(1, -1), '/reins');
  await writeFile(path, text);
  const { status, divergence } = await replay(path);
  if (status !== 'identical') throw new Error(`Its replay is ${status}: ${JSON.stringify(divergence, null, 2)}`);
  const packed = gzipSync(text, { level: 9 });
  await writeFile(join(LOGS, `${name}.jsonl.gz`), packed);
  return `${replies.length} calls, ${Math.ceil(packed.length / 1000)} kB`;
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(SCENARIOS)) {
  const outcome = await recordLog(name).catch((error) => {
    process.exitCode = 1;
    return `FAILED. ${messageOf(error)}`;
  });
  console.log(`${name}: ${outcome}`);
}
