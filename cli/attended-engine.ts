import type { Inspector } from '../console/inspector.ts';
import { type AttendOptions, serveHandoffs } from '../console/serve-handoffs.ts';
import { tellHuman } from '../console/tell-human.ts';
import { launchesHeadless } from '../engine/browsers/early-launch.ts';
import type { Engine, EngineOptions } from '../engine/contract.ts';
import { openEngine } from '../engine/open-engine.ts';

export type AttendedOptions = EngineOptions & AttendOptions;

/** One for all the engines of a command. It ends with the process. */
let inspector: Promise<Inspector> | undefined;

/** An engine as a command runs it: its handoffs reach the human, and `--inspect` shows its statecharts. */
export async function openAttendedEngine(
  { quiet, headless, ...options }: AttendedOptions,
  tell = tellHuman,
): Promise<Engine> {
  if (options.settings.inspect)
    inspector ??= import('../console/inspector.ts').then(({ showInspector }) => showInspector(tell));
  const { onHandoff } = options.settings;
  const opened = openEngine({ ...options, inspect: (await inspector)?.inspect });
  const engine = onHandoff
    ? (await import('../console/handoff-command.ts')).withHandoffCommand(opened, onHandoff)
    : opened;
  const attendance = serveHandoffs(engine, { headless: headless ?? launchesHeadless(options.settings), quiet });
  return { ...engine, close: () => engine.close().finally(attendance.close) };
}
