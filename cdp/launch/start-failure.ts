/** Why a browser did not start, by its log, and what to do about it. */
import type { Settings } from '../../core/settings.ts';

export const NOT_THE_EVERYDAY_FOLDER =
  'Chrome lets no program start it there. Use --extension or --attach for your own logins, or give --profile a new folder.';

/** After these lines the browser runs on, and never answers. */
export const REFUSES_DEBUGGING = /DevTools remote debugging (requires|is disallowed).*\n/;

/** Where Chrome's own words give no advice, or advice that does not fit. The first group is the cause. */
const KNOWN: [RegExp, string][] = [
  [/(DevTools remote debugging requires a non-default data directory)/, NOT_THE_EVERYDAY_FOLDER],
  [
    /(DevTools remote debugging is disallowed by the system admin)/,
    'Ask them to allow it by the policy RemoteDebuggingAllowed.',
  ],
  [
    /(No usable sandbox|The SUID sandbox helper binary [^.:]*|Failed to move to new namespace)/,
    "This system keeps it from making its sandbox. Install Google Chrome's own package, or chromium-sandbox on Debian, " +
      'or allow this program user namespaces in an AppArmor profile or the container. ' +
      'For pages that you trust, --chrome-arg=--no-sandbox does without.',
  ],
];

function remedy({ profile, chromeArgs }: Pick<Settings, 'profile' | 'chromeArgs'>): string {
  if (chromeArgs?.length) return 'Try it without --chrome-arg.';
  const another = 'another browser with --chrome PATH; `reins install-chrome` downloads one.';
  return profile ? `Close any browser that uses the profile, or name ${another}` : `Name ${another}`;
}

export function startFailure(
  log: string,
  settings: Pick<Settings, 'profile' | 'chromeArgs'>,
): { cause: string | undefined; advice: string } {
  for (const [pattern, advice] of KNOWN) {
    const cause = pattern.exec(log)?.[1];
    if (cause) return { cause, advice };
  }
  const lines = log.split('\n').filter((line) => line.trim());
  const lastWords = lines.find((line) => line.includes(':FATAL:')) ?? lines.at(-1);
  // Each line starts with `[pid:time:LEVEL:file]`.
  return { cause: lastWords?.replace(/^\[.*?\] /, ''), advice: remedy(settings) };
}
