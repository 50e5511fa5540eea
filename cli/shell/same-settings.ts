import { isDeepStrictEqual } from 'node:util';
import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';
import { launchesHeadless } from '../../engine/browsers/early-launch.ts';
import { openFormat } from '../../engine/live/settings-file.ts';
import type { Invocation } from '../command-table.ts';
import { flagOf } from '../flags.ts';
import { idleTime } from '../whole-number.ts';
import { stopCommand } from './daemon-client.ts';
import type { ShellSession } from './kept-session.ts';

const secretsIn = ({ secrets }: Settings) => (typeof secrets === 'string' ? openFormat(secrets).value : secrets);

/** How the running browser has a setting. Never its value, which may hold a key. */
function describeRunning(key: string, value: unknown): string {
  if (key === 'headless') return value ? 'with no window' : 'without --headless';
  return value === undefined ? `without ${flagOf(key)}` : `with another value for ${flagOf(key)}`;
}

/**
 * Returns the check of a later command's settings. A flag that is left out keeps its running value. One that is
 * ignored could leave the gate other than asked.
 */
export function settingsCheck(daemon: ShellSession): (invocation: Invocation) => void {
  const running = new Map(Object.entries({ headless: launchesHeadless(daemon.settings), ...daemon.settings }));
  const secrets = secretsIn(daemon.settings);
  return ({ settings, values }) => {
    const differences = Object.entries(settings)
      .filter(([key, value]) => !isDeepStrictEqual(value, running.get(key)))
      .map(([key]) => describeRunning(key, running.get(key)));
    if (values.idle !== undefined && idleTime(values.idle) !== daemon.idleMs)
      differences.push('with another value for --idle');
    if (
      settings.secrets &&
      settings.secrets === daemon.settings.secrets &&
      !isDeepStrictEqual(secretsIn(settings), secrets)
    )
      differences.push('before the --secrets file was edited');
    if (differences.length === 0) return;
    throw new ReinsError(
      'bad-arguments',
      `This command has other settings than the running browser, which was started ${differences.join(' and ')}. ` +
        `Nothing was run. Close it with \`${stopCommand(daemon.name)}\`, or start another with --name.`,
    );
  };
}
