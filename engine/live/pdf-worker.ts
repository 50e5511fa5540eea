/** The entry of the thread that reads a PDF. The build puts the character maps beside it. */
import { fileURLToPath } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { extractText, getDocumentProxy } from 'unpdf';

// Chinese, Japanese and Korean text often names one of Adobe's maps instead of carrying its own.
const cMapUrl = `${fileURLToPath(new URL('cmaps', import.meta.url))}/`;
const pdf = await getDocumentProxy(new Uint8Array(workerData), { verbosity: 0, cMapUrl, cMapPacked: true });
parentPort?.postMessage((await extractText(pdf)).text);
