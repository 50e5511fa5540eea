import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, onTestFinished } from 'vitest';
import { useBrowser } from '../support/harness.ts';

async function bundle(app) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`apps/${app}`, import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
    outdir: 'out',
    jsx: 'automatic',
    loader: { '.png': 'dataurl', '.webp': 'dataurl', '.ttf': 'dataurl' },
    logLevel: 'error',
  });
  const served = (ending, type) => (_, response) =>
    response
      .writeHead(200, { 'content-type': `${type}; charset=utf-8` })
      .end(outputFiles.find(({ path }) => path.endsWith(ending))?.contents);
  return { '/app.js': served('.js', 'text/javascript'), '/app.css': served('.css', 'text/css') };
}

/** Gives `open(name)`, which shows one widget of an app in `apps/`. The widget reports its own model at each change. */
export function useWidgets(app) {
  const open = useBrowser();
  let files;
  return async (name) => {
    files ??= bundle(app);
    const page = await open({
      '/': `<link rel=stylesheet href=/app.css><main data-widget=${name}></main><script src=/app.js></script>`,
      ...(await files),
    });
    const model = () => JSON.parse(page.site.deeds.at(-1) ?? 'null');
    /** The lines of the file that a `collect` step writes. */
    async function collect(step) {
      const [, path] = /in (.*\.csv)/.exec(await page.act({ do: 'collect', text: `${randomUUID()}.csv`, ...step }));
      onTestFinished(() => rmSync(path));
      return readFileSync(path, 'utf8').trimEnd().split('\n');
    }
    return Object.assign(page, { collect, holds: (value) => expect.poll(model, { timeout: 5_000 }).toEqual(value) });
  };
}
