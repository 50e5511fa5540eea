import type { CdpEvent, CdpEventOf, Session } from './connection.ts';

export type PausedRequest = CdpEventOf<'Fetch.requestPaused'>['params'];
type Resolution = 'abort' | 'continue';

/** Resolves a paused request or response. With undefined, it is left to the next handler. */
export type RequestHandler = (
  paused: PausedRequest,
  session: Session,
) => Resolution | undefined | Promise<Resolution | undefined>;

/** Answers what Chrome holds up for a tab: each request, by a chain of handlers, and HTTP authentication. */
export class RequestInterceptor {
  /** What the human gave for the next challenge of an origin. It is tried once. */
  credentials: { origin: string; handle: number } | undefined;

  constructor(
    private readonly handlers: readonly RequestHandler[],
    private readonly auth: {
      provide(args: { session?: string; requestId: string; origin: string; handle: number }): Promise<unknown>;
      /** A human at the window can answer Chrome's own prompt. */
      isHumanHere(): boolean;
      onRefused(origin: string, frame: string): void;
    },
  ) {}

  answer({ method, params }: CdpEvent, session: Session): void {
    if (method === 'Fetch.requestPaused') void this.#resolve(params, session);
    if (method === 'Fetch.authRequired') this.#authenticate(params, session);
  }

  async #resolve(paused: PausedRequest, session: Session): Promise<void> {
    const { requestId } = paused;
    let resolution: Resolution | undefined;
    try {
      for (const handler of this.handlers) resolution ??= await handler(paused, session);
    } catch {
      resolution = 'abort';
    }
    // Aborted, unlike any other reason, leaves the present page in place.
    if (resolution === 'abort') session.post('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    else session.post('Fetch.continueRequest', { requestId });
  }

  #authenticate({ requestId, frameId, authChallenge }: CdpEventOf<'Fetch.authRequired'>['params'], session: Session) {
    const { credentials } = this;
    if (credentials?.origin === authChallenge.origin) {
      this.credentials = undefined;
      return void this.auth.provide({ session: session.id, requestId, ...credentials }).catch(() => {});
    }
    const response = this.auth.isHumanHere() ? 'Default' : 'CancelAuth';
    session.post('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response } });
    if (response === 'CancelAuth') this.auth.onRefused(authChallenge.origin, frameId);
  }
}
