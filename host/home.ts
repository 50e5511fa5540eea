import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where Reins keeps its files. Whoever writes to a folder creates it. */
export function reinsHome(env: NodeJS.ProcessEnv = process.env) {
  const usual = envPaths('reins', { suffix: '' });
  const chosen = env.REINS_HOME ? resolve(env.REINS_HOME) : undefined;
  const data = chosen ?? usual.data;
  return {
    downloads: join(data, 'downloads'),
    sockets: join(data, 'sockets'),
    state: join(data, 'state'),
    /** Holds what `reins install-chrome` downloads. */
    browsers: join(chosen ?? usual.cache, 'browsers'),
  };
}
