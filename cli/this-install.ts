import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';

/** The running command's own file, not the package manager's link to it. */
export const programPath = () => realpathSync(process.argv[1] ?? '');

/** Version managers and package runners put links on the PATH that end with the shell or the command. */
const SHORT_LIVED = /fnm_multishells|yarn--|xfs-|node_modules|^\/run\/user\//;

/**
 * A path to this Node that outlasts an upgrade. `execPath` has its links resolved, and under Homebrew or Nix that is a
 * folder of one version, which the next removes.
 */
export function nodePath({ execPath, env }: Pick<NodeJS.Process, 'execPath' | 'env'> = process): string {
  const link = (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !SHORT_LIVED.test(folder))
    .map((folder) => join(folder, basename(execPath)))
    .find((path) => path !== execPath && existsSync(path) && realpathSync(path) === execPath);
  return link ?? execPath;
}
