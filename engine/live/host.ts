import { mkdir } from 'node:fs/promises';
import type { Protocol } from 'devtools-protocol';
import { callPage } from '../../cdp/page-frame.ts';
import type { Sealed } from '../../core/action.ts';
import type { Performed } from '../../core/operations.ts';
import { WORLD } from '../../core/page-api.ts';
import { cut } from '../../core/text.ts';
import { forEntry } from '../../input/keyboard/keyboard.ts';
import { PAGE_SCRIPTS } from '../../page/scripts.generated.ts';
import type { EngineOptions } from '../contract.ts';
import type { HostOperations } from '../kernel/io.ts';
import { errorTextOf } from './answer-error.ts';
import type { BrowserLink } from './browser-link.ts';
import { collectOperations } from './collections.ts';
import { discardDownload, keepDownload } from './download-files.ts';
import { Exchanges } from './exchanges.ts';
import { boundsOf } from './folder-bounds.ts';
import { logOperations } from './logs.ts';
import { PausedRequests } from './paused-requests.ts';
import { Pdfs } from './pdfs.ts';
import type { Pictures } from './pictures.ts';
import { scriptOperations } from './scripts.ts';
import type { Vault } from './vault.ts';

const LONGEST_ERROR = 200;

type Challenge = Parameters<HostOperations['askForCredentials']>[0];

/** Does for the kernel what it must not see or cannot repeat. */
export function createHost(
  { link, vault, pictures }: { link: BrowserLink; vault: Vault; pictures: Pictures },
  options: EngineOptions,
): Performed<HostOperations> {
  const bounds = boundsOf(options);
  const session = (id?: string) => link.side.session(id);
  const spend = ({ handle, part, entry }: Sealed, id?: string) =>
    forEntry(vault.spend(handle, { part, origin: link.origins.ofSession(id) }), entry);
  const pdfs = new Pdfs();
  /** By session, as Chrome told them. The kernel has only what the scrubber left of these. */
  const drags = new Map<string | undefined, Protocol.Input.DragData>();
  const prompts = new Map<string | undefined, string | undefined>();
  const paused = new PausedRequests(link.side);
  const exchanges = new Exchanges(link.side);
  /** The last request that the human gave credentials to. */
  let tried: string | undefined;
  link.side.events$.subscribe(({ method, params, sessionId }) => {
    if (method === 'Input.dragIntercepted') drags.set(sessionId, params.data);
    if (method === 'Page.javascriptDialogOpening') prompts.set(sessionId, params.defaultPrompt);
    if (method === 'Target.detachedFromTarget') for (const kept of [drags, prompts]) kept.delete(params.sessionId);
  });
  function signIn({ session: id, requestId, origin }: Challenge, username: string, password: string) {
    vault.learn(password, origin);
    tried = requestId;
    const authChallengeResponse = { response: 'ProvideCredentials', username, password } as const;
    return session(id).send('Fetch.continueWithAuth', { requestId, authChallengeResponse });
  }
  return {
    ...scriptOperations(link, vault),
    ...logOperations(link, vault, exchanges),
    ...collectOperations({ link, vault, ...bounds }),
    async connect() {
      const [traits] = await Promise.all([
        link.connect(),
        mkdir(bounds.downloads, { recursive: true, mode: 0o700 }).catch(() => {}),
      ]);
      return { ...traits, downloads: bounds.downloads };
    },
    disconnect: () => link.disconnect().then(() => null),
    async installScripts({ session: id, context }) {
      const add = (source: string, worldName?: string) =>
        session(id).send('Page.addScriptToEvaluateOnNewDocument', { source, worldName, runImmediately: true });
      if (context === undefined) await Promise.all([add(PAGE_SCRIPTS.hook), add(PAGE_SCRIPTS.agent, WORLD)]);
      else await session(id).send('Runtime.evaluate', { expression: PAGE_SCRIPTS.agent, contextId: context });
      return null;
    },
    openText: async (args) => vault.open(args),
    async callSealed({ session: id, world, name, args }) {
      const opened = (arg: unknown): unknown =>
        Array.isArray(arg) ? arg.map(opened) : typeof arg === 'object' && arg ? spend(arg as Sealed, id) : arg;
      const page = await callPage(session(id), world, name, args.map(opened) as never);
      return vault.scrubFromPage({ page }, link.origins.ofSession(id)).page;
    },
    async acceptPrompt({ session: id, handle }) {
      const promptText = handle === undefined ? prompts.get(id) : spend({ handle }, id);
      await session(id).send('Page.handleJavaScriptDialog', { accept: true, promptText });
      return null;
    },
    async dispatchDrag({ session: id, event }) {
      const data = drags.get(id);
      if (data) await session(id).send('Input.dispatchDragEvent', { ...event, data });
      return null;
    },
    async authenticate({ handle, ...challenge }) {
      const [username, password] = JSON.parse(vault.spend(handle));
      await signIn(challenge, username, password);
      return null;
    },
    async askForCredentials(challenge) {
      const { session: id, requestId, origin } = challenge;
      const cancel = () =>
        session(id).send('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response: 'CancelAuth' } });
      const isAsked = link.windows.ask(id, {
        prompt: { type: 'credentials', origin, wasRefused: tried === requestId },
        answer: ({ accept, text = '', password = '' }) => (accept ? signIn(challenge, text, password) : cancel()),
      });
      if (!isAsked) await cancel();
      return null;
    },
    async takePicture({ session: id, name, params }) {
      pictures.keep(name, (await session(id).send('Page.captureScreenshot', params)).data);
      return null;
    },
    readRequest: async ({ session: id, requestId }) =>
      vault.scrubFromPage(
        await paused.read(requestId, (whole) => exchanges.keepBody(whole, id)),
        link.origins.ofSession(id),
      ),
    resend: ({ session: id, requestId }) => paused.resend(id, requestId).then(() => null),
    async readError({ session: id, requestId, status }) {
      const { body, base64Encoded } = await session(id).send('Network.getResponseBody', { requestId });
      const text = errorTextOf(base64Encoded ? Buffer.from(body, 'base64').toString() : body, status);
      return text ? cut(vault.scrubFromPage({ text }, link.origins.ofSession(id)).text, LONGEST_ERROR) : null;
    },
    async resolveUploads({ paths, downloads }) {
      const { resolveUploads } = await import('./upload-files.ts');
      return resolveUploads(paths, { ...bounds, downloads });
    },
    async serveFile({ session: id, requestId, path, loader }) {
      const { status, type, body } = await (await import('./local-files.ts')).localAnswer(path, bounds);
      if (loader && type === 'application/pdf') pdfs.keep(loader, body);
      const headers = {
        'content-type': type,
        'cache-control': 'no-store',
        'cross-origin-resource-policy': 'same-origin',
      };
      const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
      await session(id).send('Fetch.fulfillRequest', {
        requestId,
        responseCode: status,
        responseHeaders,
        body: body.toString('base64'),
      });
      return null;
    },
    keepDownload: (file) => keepDownload(bounds.downloads, file),
    discardDownload: (file) => discardDownload(bounds.downloads, file),
    async keepPdf({ session: id, requestId, loader }) {
      const { body, base64Encoded } = await session(id).send('Fetch.getResponseBody', { requestId });
      pdfs.keep(loader, Buffer.from(body, base64Encoded ? 'base64' : 'utf8'));
      return null;
    },
    async pdfText({ session: id, world, loader }, signal) {
      const fromPage = async () => Buffer.from(await callPage(session(id), world, 'source', []), 'base64');
      const pages = await pdfs.textOf(loader, fromPage, signal);
      return vault.scrubFromPage({ pages }, link.origins.ofSession(id)).pages;
    },
  };
}
