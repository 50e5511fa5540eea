import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { settingsSchema } from '../../core/settings.ts';
import { reinsHome } from '../../host/home.ts';
import { stopCommand } from './daemon-client.ts';

const FORMAT = 1;

/** All that a daemon is started with. `cwd` is where uploads come from, unless the settings name a folder. */
export const sessionSchema = z.object({
  name: z.string(),
  idleMs: z.number(),
  settings: settingsSchema,
  privatePaths: z.array(z.string()),
  cwd: z.string(),
  refsGiven: z.int().min(0),
});
export type ShellSession = z.infer<typeof sessionSchema>;

const fileSchema = sessionSchema.extend({ format: z.literal(FORMAT) });

const folder = () => join(reinsHome().state, 'shell');
const fileOf = (name: string) => join(folder(), `${name}.json`);

/** A session lasts until `reins stop`, however its daemon ends: `--read-only` must not lapse. */
export function keepSession(session: ShellSession): void {
  const draft = `${fileOf(session.name)}.${process.pid}`;
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify({ format: FORMAT, ...session })}\n`, { mode: 0o600 });
  renameSync(draft, fileOf(session.name));
}

export function keptSession(name: string): ShellSession | undefined {
  if (!existsSync(fileOf(name))) return undefined;
  try {
    return sessionSchema.parse(fileSchema.parse(JSON.parse(readFileSync(fileOf(name), 'utf8'))));
  } catch (cause) {
    const why = cause instanceof z.ZodError ? 'it is damaged, or from a later Reins' : messageOf(cause);
    throw new ReinsError(
      'bad-file',
      `The settings kept in ${fileOf(name)} cannot be read (${why}), so nothing was run. ` +
        `Run \`${stopCommand(name)}\`, and give them again.`,
      { cause },
    );
  }
}

export function keptNames(): string[] {
  const files = existsSync(folder()) ? readdirSync(folder()) : [];
  return files.flatMap((file) => /^([\w-]+)\.json$/.exec(file)?.[1] ?? []);
}

/** Whether there was one. */
export function forgetSession(name: string): boolean {
  const wasKept = existsSync(fileOf(name));
  rmSync(fileOf(name), { force: true });
  return wasKept;
}
