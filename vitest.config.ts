import { configDefaults, defineConfig } from 'vitest/config';

// A test's path says what it needs. Whatever is in neither list is a quick test, and may start no browser.
const BROWSER = ['test/{behaviour,faults,widgets}/**/*.test.ts', 'test/**/*.browser.test.ts'];
const EXTENSION = ['test/extension/**/*.test.ts', 'test/**/*.extension.test.ts'];

/** These replace modules or count what is in memory, and so need a worker to themselves. */
const ALONE = {
  quick: ['test/replay/logs.test.ts'],
  browser: ['test/machines/closed-gate.browser.test.ts', 'test/faults/memory.test.ts'],
};

/**
 * These test what the page script, the rules, the batch and the print make of a page, which no transport touches. They
 * run through the extension only with `--mode thorough`.
 */
const SAME_ON_ANY_TRANSPORT = [
  'test/behaviour/see-!(screenshot|listeners|read).test.ts',
  'test/behaviour/act-{batches,collect,lists,multiple-lists,read-back,targets,wheel}.test.ts',
  'test/behaviour/gate-{approvals,edits}.test.ts',
  'test/behaviour/wait-{arriving,messages,restless,started}.test.ts',
];

const HOME = 'test/support/home.ts';
const QUICK_SETUP = ['test/support/no-browser.ts', HOME];

const project = (name, include, { exclude = [], ...more } = {}) => ({
  test: {
    name,
    include,
    exclude: [...configDefaults.exclude, ...exclude],
    // A worker keeps its modules from file to file: loading the engine anew for each would slow the run.
    isolate: false,
    unstubEnvs: true,
    setupFiles: [HOME],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    ...more,
  },
});

export default defineConfig(({ mode }) => ({
  test: {
    // Most files drive a Chrome of their own. A project that set this too would not obey --maxWorkers.
    maxWorkers: 3,
    projects: [
      project('quick', ['test/**/*.test.ts'], {
        exclude: [...BROWSER, ...EXTENSION, ...ALONE.quick],
        setupFiles: QUICK_SETUP,
      }),
      project('quick-alone', ALONE.quick, { isolate: true, setupFiles: QUICK_SETUP }),
      project('browser', BROWSER, { exclude: ALONE.browser }),
      project('browser-alone', ALONE.browser, { isolate: true }),
      project('extension', EXTENSION),
      // The same behaviour, through the real extension and its native host.
      project('extension-behaviour', ['test/behaviour/*.test.ts'], {
        exclude: mode === 'thorough' ? [] : SAME_ON_ANY_TRANSPORT,
        setupFiles: [HOME, 'test/extension/second-run.ts'],
        provide: { throughExtension: true },
      }),
    ],
  },
}));
