import path, { posix, win32 } from 'node:path';
import { type Machine, thisMachine } from './machine.ts';

function roots({ platform, env, home }: Machine) {
  if (env.REINS_HOME) return { paths: path, data: path.resolve(env.REINS_HOME), cache: path.resolve(env.REINS_HOME) };
  if (platform === 'win32') {
    const own = win32.join(env.LOCALAPPDATA || win32.join(home, 'AppData/Local'), 'reins');
    return { paths: win32, data: win32.join(own, 'Data'), cache: win32.join(own, 'Cache') };
  }
  const [data, cache] =
    platform === 'darwin'
      ? [`${home}/Library/Application Support`, `${home}/Library/Caches`]
      : [env.XDG_DATA_HOME || `${home}/.local/share`, env.XDG_CACHE_HOME || `${home}/.cache`];
  return { paths: posix, data: posix.join(data, 'reins'), cache: posix.join(cache, 'reins') };
}

/** Where Reins keeps its files. Whoever writes to a folder creates it. */
export function reinsHome(machine: Machine = thisMachine()) {
  const { paths, data, cache } = roots(machine);
  return {
    downloads: paths.join(data, 'downloads'),
    sockets: paths.join(data, 'sockets'),
    state: paths.join(data, 'state'),
    /** Holds what `reins install-chrome` downloads. */
    browsers: paths.join(cache, 'browsers'),
  };
}
