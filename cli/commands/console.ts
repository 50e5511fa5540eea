import { openOnDesktop } from '../../console/desktop-browser.ts';
import { serveConsole } from '../../console/viewer.ts';
import { ReinsError } from '../../core/failure.ts';
import { EXIT } from '../printout.ts';
import { stopSignal } from '../signals.ts';

/** The address approves things, so it is printed only at a terminal, and never into a pipe that an agent reads. */
export async function openConsole({ stdout }: { stdout: NodeJS.WriteStream } = process): Promise<number> {
  const stopped = stopSignal();
  const server = await serveConsole();
  const closed = new AbortController();
  try {
    const isOpened = await openOnDesktop(server.address, closed.signal).catch(() => false);
    if (!isOpened && !stdout.isTTY)
      throw new ReinsError(
        'unsupported',
        "No browser opened, and the console's address is shown only at a terminal. Run it in one with no pipe, or name a browser in BROWSER.",
      );
    stdout.write(`The console is ${stdout.isTTY ? `at ${server.address}` : 'open in your browser'} until Ctrl-C.\n`);
    await stopped;
    return EXIT.ok;
  } finally {
    closed.abort();
    await server.close();
  }
}
