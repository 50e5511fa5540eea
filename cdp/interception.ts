import { originOf } from '../core/url.ts';
import type { CdpEvent, CdpEventOf, Session } from './connection.ts';

export type PausedRequest = CdpEventOf<'Fetch.requestPaused'>['params'];

/**
 * `follow` continues, and pauses again at the answer. A handler that has `answered` has done so in the server's place.
 *
 * Chrome sends a paused request as soon as its debugger is gone. So one that must wait is parked: it goes on to an
 * address that fails without touching the network, and waits at that failure, which is all that a detach can let
 * through. To `resend` it, the failure is replaced by a redirect to its own address, which keeps method and body.
 */
export type Resolution = 'abort' | 'continue' | 'follow' | 'park' | 'resend' | 'answered';

function resolve(
  session: Session,
  { requestId, request }: PausedRequest,
  resolution: Exclude<Resolution, 'resend' | 'answered'>,
): void {
  // Aborted, unlike any other reason, leaves the present page in place.
  if (resolution === 'abort') return void session.post('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  if (resolution === 'continue') return void session.post('Fetch.continueRequest', { requestId });
  // A blob's address has the origin that it names, so the request keeps its cookies, Origin and Referer.
  const url = resolution === 'park' ? `blob:${originOf(request.url)}/parked` : undefined;
  session.post('Fetch.continueRequest', { requestId, url, interceptResponse: true });
}

/** Resolves a paused request or response. With undefined, it is left to the next handler. */
export type RequestHandler = (
  paused: PausedRequest,
  session: Session,
) => Resolution | undefined | Promise<Resolution | undefined>;

/** Answers what Chrome holds up for a tab: each request, by a chain of handlers, and HTTP authentication. */
export class RequestInterceptor {
  /** What the human gave for the next challenge of an origin. It is tried once. */
  credentials: { origin: string; handle: number } | undefined;
  /** The request that they were given to. */
  #tried: string | undefined;

  constructor(
    private readonly handlers: readonly RequestHandler[],
    private readonly auth: {
      provide(args: { session?: string; requestId: string; origin: string; handle: number }): Promise<unknown>;
      /** A human at the window can answer Chrome's own prompt, which a live view does not show. */
      whereIsHuman(): 'window' | 'view' | undefined;
      askInView(challenge: { session?: string; requestId: string; origin: string }): void;
      onRefused(origin: string, frame: string, wasTried: boolean): void;
    },
    /** Done below the journal, which alone knows the address with its tokens. */
    private readonly resend: (args: { session?: string; requestId: string }) => void,
  ) {}

  answer({ method, params }: CdpEvent, session: Session): void {
    if (method === 'Fetch.requestPaused') void this.#resolve(params, session).catch(() => {});
    if (method === 'Fetch.authRequired') this.#authenticate(params, session);
  }

  async #resolve(paused: PausedRequest, session: Session): Promise<void> {
    let resolution: Resolution | undefined;
    try {
      for (const handler of this.handlers) resolution ??= await handler(paused, session);
    } catch {
      resolution = 'abort';
    }
    if (resolution === 'resend') this.resend({ session: session.id, requestId: paused.requestId });
    else if (resolution !== 'answered') resolve(session, paused, resolution ?? 'continue');
  }

  #authenticate({ requestId, frameId, authChallenge }: CdpEventOf<'Fetch.authRequired'>['params'], session: Session) {
    const { credentials } = this;
    if (credentials?.origin === authChallenge.origin) {
      this.credentials = undefined;
      this.#tried = requestId;
      return void this.auth.provide({ session: session.id, requestId, ...credentials }).catch(() => {});
    }
    const human = this.auth.whereIsHuman();
    if (human === 'view') return this.auth.askInView({ session: session.id, requestId, origin: authChallenge.origin });
    const response = human ? 'Default' : 'CancelAuth';
    session.post('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response } });
    if (response === 'CancelAuth') this.auth.onRefused(authChallenge.origin, frameId, this.#tried === requestId);
  }
}
