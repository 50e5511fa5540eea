import { ReinsError } from '../../core/failure.ts';
import type { Settings } from '../../core/settings.ts';

const REFUSED: [names: RegExp, why: string][] = [
  [/^remote-debugging-(io-)?pipes?$/, 'would break the pipe by which Reins talks to Chrome. Leave it out'],
  [/^user-data-dir$/, 'would replace the profile. Use --profile'],
  [/^(incognito|guest)$/, 'would set the profile aside. Leave it out: the default profile is temporary'],
  [/^headless$/, "is Reins' to give. Use --headless"],
  [/^(no-startup-window|app|app-id)$/, 'would leave Reins without its first tab. Leave it out'],
  [/^(dump-dom|screenshot|print-to-pdf|version|help|type)$/, 'would make Chrome do one job and exit. Leave it out'],
];
const CHOOSES_PROXY = /^(proxy-server|proxy-pac-url|proxy-auto-detect|no-proxy-server)$/;
const FEATURE_LIST = /^--(enable|disable)-features=(.*)$/s;

/** An error names the switch and never its value, which may hold a key. */
export function checkChromeArgs({ chromeArgs = [], proxy }: Pick<Settings, 'chromeArgs' | 'proxy'>): void {
  for (const arg of chromeArgs) {
    const name = /^--(\w[\w.-]*)(=[^\0]*)?$/.exec(arg)?.[1]?.toLowerCase();
    if (!name) throw new ReinsError('bad-arguments', 'Each --chrome-arg takes one switch, as --NAME or --NAME=VALUE.');
    const clash = proxy && CHOOSES_PROXY.test(name) ? 'and --proxy each choose a proxy. Give one' : undefined;
    const why = REFUSED.find(([names]) => names.test(name))?.[1] ?? clash;
    if (why) throw new ReinsError('bad-arguments', `--chrome-arg --${name} ${why}.`);
  }
}

/** Chrome reads only the last list of features of each kind, so they are merged. The last word on a feature counts. */
export function withChromeArgs(own: string[], chromeArgs: string[]): string[] {
  const flags = [...own, ...chromeArgs];
  const features = new Map<string, { kind: string; entry: string }>();
  for (const flag of flags) {
    const [, kind = '', entries = ''] = FEATURE_LIST.exec(flag) ?? [];
    // An entry may go on with a trial or parameters: `Name<Trial`, `Name:key/value`.
    for (const entry of entries.match(/[^,\s][^,]*/g) ?? [])
      features.set(entry.replace(/[<:].*/s, '').trim(), { kind, entry });
  }
  const lists = ['enable', 'disable'].map((wanted) => {
    const entries = [...features.values()].filter(({ kind }) => kind === wanted).map(({ entry }) => entry);
    return `--${wanted}-features=${entries.join(',')}`;
  });
  return [...lists, ...flags.filter((flag) => !FEATURE_LIST.test(flag))];
}
