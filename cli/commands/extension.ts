import { messageOf, ReinsError } from '../../core/failure.ts';
import { readSettingsFile, resolvePath } from '../../engine/live/settings-file.ts';
import type { Invocation } from '../command-table.ts';
import { extensionFolder, register, unregister } from '../native-host/registration.ts';
import { serveNativeHost } from '../native-host/serve.ts';

function install(paths: { profile?: string; config?: string }): string {
  if (paths.config) readSettingsFile(paths.config);
  return `Registered the native host for ${register(paths).join(', ')}.

One step is left to you. Open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick
  ${extensionFolder()}

The Reins button then opens the side panel, and \`reins mcp --extension\` works in that browser.`;
}

function uninstall({ profile }: { profile?: string }): string {
  const browsers = unregister(profile);
  const done = browsers.length > 0 ? `Removed the native host for ${browsers.join(', ')}.` : 'No host was registered.';
  return `${done} The extension itself is removed at chrome://extensions.`;
}

export async function extension({ operands: [action], values: { profile, config } }: Invocation): Promise<number> {
  const absolute = (path?: string) => path && resolvePath(process.cwd(), path);
  const paths = { profile: absolute(profile), config: absolute(config) };
  // The launcher that `install` writes is the only caller of `host`.
  if (action === 'host') return serveNativeHost(paths).then(() => 0);
  if (action !== 'install' && action !== 'uninstall') {
    throw new ReinsError('bad-arguments', 'Give `reins extension install` or `reins extension uninstall`.');
  }
  try {
    console.log({ install, uninstall }[action](paths));
    return 0;
  } catch (error) {
    if (error instanceof ReinsError) throw error;
    throw new ReinsError('bad-file', `Could not ${action}: ${messageOf(error)}. Check that it is yours to change.`);
  }
}
