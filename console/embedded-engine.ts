import { launchesHeadless } from '../engine/browsers/early-launch.ts';
import type { Opener } from '../engine/embed/embed.ts';
import { openEngine } from '../engine/open-engine.ts';
import { serveHandoffs } from './serve-handoffs.ts';

/** An embedder's engine. Whatever listens for it ends with it, so that the embedder's process can exit. */
export const openEmbeddedEngine: Opener = async (options, { hasCallback }) => {
  const inspector = options.settings.inspect ? await (await import('./inspector.ts')).showInspector() : undefined;
  try {
    const engine = openEngine({ ...options, inspect: inspector?.inspect });
    const attendance = serveHandoffs(engine, { headless: launchesHeadless(options.settings), quiet: hasCallback });
    return {
      ...engine,
      close: () => engine.close().finally(() => Promise.all([attendance.close(), inspector?.close()])),
    };
  } catch (error) {
    await inspector?.close();
    throw error;
  }
};
