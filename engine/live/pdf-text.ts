import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** This file is two folders below the package both as source and as a chunk of the build. */
const WORKER = new URL('../../dist/pdf/worker.js', import.meta.url);

/** The text of each page. A long file takes seconds, so it is read in a thread of its own. */
export async function extractPages(bytes: Uint8Array, signal: AbortSignal): Promise<string[]> {
  // The library's warnings must not reach stdout, which belongs to MCP.
  const worker = new Worker(WORKER, { workerData: bytes, stdout: true, execArgv: [] });
  try {
    const [pages] = await once(worker, 'message', { signal });
    return pages;
  } finally {
    void worker.terminate();
  }
}
