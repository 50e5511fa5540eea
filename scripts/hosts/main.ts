// Builds from dist/ what hosts install in one step, and starts each as its host would.
import { resolve } from 'node:path';
import { buildDesktopBundle, checkDesktopBundle } from './desktop-bundle.ts';
import { buildPlugin, checkPlugin } from './plugin.ts';

const [plugin, bundle] = [resolve('release', 'claude-code'), resolve('release', 'reins.mcpb')];

await Promise.all([
  buildPlugin(plugin).then(() => checkPlugin(plugin)),
  buildDesktopBundle(bundle).then(() => checkDesktopBundle(bundle)),
]);
console.log('Both have started and opened a page. To install them:');
console.log(`Claude Code:    claude plugin install reins --marketplace "${plugin}"`);
console.log(`Claude Desktop: open "${bundle}"`);
