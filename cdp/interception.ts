import { LIMITS } from '../core/limits.ts';
import { originOf } from '../core/url.ts';
import type { KernelContext } from '../engine/kernel/context.ts';
import type { CdpEvent, CdpEventOf, Session } from './connection.ts';

interface Duties {
  mainFrame: string;
  onBlocked(origin: string): void;
  onChallenge(origin: string): void;
  /** A human at the window can answer Chrome's own prompt. */
  isHumanHere(): boolean;
}

/** Answers what Chrome holds up for a tab: each document's request and response, and HTTP authentication. */
export class Interception {
  /** What the human gave for the next challenge of an origin. It is tried once. */
  credentials: { origin: string; handle: number } | undefined;
  /** The page is the answer to a POST, which Chrome sends again on a reload without asking. */
  showsPost = false;
  /** The request that brought the present page. */
  loader = '';
  /** The loaders of such pages: the back-forward cache brings one back with no request. */
  readonly #posts = new Set<string>();

  constructor(
    private readonly kernel: KernelContext,
    private readonly duties: Duties,
  ) {}

  answer(event: CdpEvent, session: Session): void {
    const { method, params } = event;
    this.#notePosts(event);
    this.#stopPreloaded(event, session);
    if (method === 'Fetch.requestPaused') this.#resolve(params, session);
    if (method === 'Fetch.authRequired') this.#authenticate(params, session);
  }

  #notePosts({ method, params }: CdpEvent): void {
    const { mainFrame } = this.duties;
    if (method === 'Page.frameNavigated' && params.frame.id === mainFrame) {
      this.loader = params.frame.loaderId;
      this.showsPost = this.#posts.has(this.loader);
    }
    if (method !== 'Network.requestWillBeSent' || params.type !== 'Document' || params.frameId !== mainFrame) return;
    // A redirect keeps its loader, and mostly turns a POST into a GET.
    if (params.request.method === 'POST') this.#posts.add(params.loaderId);
    else this.#posts.delete(params.loaderId);
  }

  /** A page that Chrome has fetched ahead, or that a service worker serves, opens with no request to hold. */
  #stopPreloaded({ method, params }: CdpEvent, session: Session): void {
    const starts = method === 'Page.frameStartedNavigating' && { id: params.frameId, url: params.url };
    const { id, url = '' } = starts || (method === 'Page.frameNavigated' ? params.frame : {});
    if (id !== this.duties.mainFrame || !url.startsWith('http') || this.kernel.mayLoad(url)) return;
    this.duties.onBlocked(originOf(url));
    if (starts) session.post('Page.stopLoading');
    // In a person's browser, a tab that gets there all the same is out of the agent's reach from then on.
    else if (this.kernel.link.owned) session.post('Page.navigate', { url: 'about:blank' });
  }

  #resolve(paused: CdpEventOf<'Fetch.requestPaused'>['params'], session: Session): void {
    const { requestId, request, frameId, networkId, responseHeaders } = paused;
    const proceed = () => session.post('Fetch.continueRequest', { requestId });
    if (!this.kernel.mayLoad(request.url)) {
      // Aborted, unlike any other reason, leaves the present page in place.
      session.post('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      this.duties.onBlocked(originOf(request.url));
    } else if (networkId && frameId === this.duties.mainFrame && showsPdf(responseHeaders)) {
      // Chrome's viewer never gives the file back, and to ask the server again may issue another.
      this.kernel.ports.host('keepPdf', { session: session.id, requestId, loader: networkId }).then(proceed, proceed);
    } else proceed();
  }

  #authenticate({ requestId, frameId, authChallenge }: CdpEventOf<'Fetch.authRequired'>['params'], session: Session) {
    const { credentials } = this;
    if (credentials?.origin === authChallenge.origin) {
      this.credentials = undefined;
      return void this.kernel.ports
        .host('authenticate', { session: session.id, requestId, ...credentials })
        .catch(() => {});
    }
    const response = this.duties.isHumanHere() && this.kernel.link.visible ? 'Default' : 'CancelAuth';
    session.post('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response } });
    if (response === 'CancelAuth' && frameId === this.duties.mainFrame) this.duties.onChallenge(authChallenge.origin);
  }
}

function showsPdf(headers: { name: string; value: string }[] = []): boolean {
  const header = (wanted: string) => headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  return (
    /^application\/pdf/i.test(header('content-type')) &&
    !/^attachment/i.test(header('content-disposition')) &&
    Number(header('content-length')) <= LIMITS.pdfBytes
  );
}
