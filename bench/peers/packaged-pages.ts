import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const VERSIONS = {
  npm: '11.21.3',
  paper: '0.17.0',
  // Later versions leave out the scripts and styles that their pages need.
  'admin-lte': '2.4.18',
  'startbootstrap-sb-admin-2': '4.1.4',
  'startbootstrap-clean-blog': '6.0.9',
  'startbootstrap-landing-page': '6.0.6',
  'swagger-ui-dist': '5.36.0',
  '@readme/oas-examples': '8.2.2',
};

/** Chosen for variety of kind and size. Each path starts with its package's name. */
const PAGES = [
  { name: 'manual', path: '/npm/docs/output/commands/npm-install.html' },
  { name: 'API reference', path: '/paper/dist/docs/classes/Path.html' },
  { name: 'dashboard', path: '/admin-lte/index.html' },
  { name: 'long form', path: '/admin-lte/pages/forms/general.html' },
  { name: 'data table', path: '/startbootstrap-sb-admin-2/tables.html' },
  { name: 'blog post', path: '/startbootstrap-clean-blog/dist/post.html' },
  { name: 'landing page', path: '/startbootstrap-landing-page/dist/index.html' },
  { name: 'Swagger UI', path: '/swagger-ui-dist/index.html' },
];

export interface PackagedPages {
  /** The folder in which the paths start. */
  root: string;
  pages: { name: string; path: string }[];
}

/** As shipped, Swagger UI fetches the Petstore's description from the internet. */
function useLocalPetstore(root: string): void {
  const file = join(root, 'swagger-ui-dist/swagger-initializer.js');
  const local = '/@readme/oas-examples/3.0/json/petstore.json';
  writeFileSync(file, readFileSync(file, 'utf8').replace('https://petstore.swagger.io/v2/swagger.json', local));
}

/** Unpacks pages that others wrote, outside the project. `npm pack` fetches a package without its dependencies. */
export function installPages(root: string): PackagedPages {
  for (const [name, version] of Object.entries(VERSIONS)) {
    const cwd = join(root, name);
    mkdirSync(cwd, { recursive: true });
    const pack = ['pack', '--ignore-scripts', '--loglevel=error', `${name}@${version}`];
    const archive = execFileSync('npm', pack, { cwd, encoding: 'utf8' }).trim();
    execFileSync('tar', ['-xzf', archive, '--strip-components=1'], { cwd });
  }
  useLocalPetstore(root);
  return { root, pages: PAGES };
}
