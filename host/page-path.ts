import { pathToFileURL } from 'node:url';

/** An address, or a file as `resolve` finds it. */
export function withPath(address: string, resolve: (path: string) => string): string {
  const [, path, rest = ''] = /^(\.{1,2}[\\/][^?#]*)(.*)$/s.exec(address) ?? [];
  return path ? pathToFileURL(resolve(path)).href + rest : address;
}
