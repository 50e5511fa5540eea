import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Installed {
  label: string;
  program: string;
}

type Peers = Record<'playwright' | 'devtools' | 'playwrightCli' | 'agentBrowser', Installed>;

const VERSIONS = {
  '@playwright/mcp': '0.0.88',
  'chrome-devtools-mcp': '1.17.0',
  '@playwright/cli': '0.1.22',
  'agent-browser': '0.41.2',
};

/** Installs the peers in a folder outside the project. */
export function installPeers(folder: string, { newest }: { newest?: boolean }): Peers {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  // By its bare name, npm picks an old agent-browser on Node 20, though the new native program runs there.
  const names = Object.entries(VERSIONS).map(([name, version]) => `${name}@${newest ? 'latest' : version}`);
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...names], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const installed = (
    name: keyof typeof VERSIONS,
    program: (bin: Record<string, string>) => string | undefined,
  ): Installed => {
    const root = join(folder, 'node_modules', name);
    const { version, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    return { label: `${name} ${version}`, program: join(root, program(bin) ?? '') };
  };
  const agentBrowser = installed('agent-browser', () => `bin/agent-browser-${process.platform}-${process.arch}`);
  chmodSync(agentBrowser.program, 0o755);
  return {
    playwright: installed('@playwright/mcp', (bin) => Object.values(bin)[0]),
    devtools: installed('chrome-devtools-mcp', (bin) => bin['chrome-devtools-mcp']),
    playwrightCli: installed('@playwright/cli', (bin) => bin['playwright-cli']),
    agentBrowser,
  };
}
