import type { CdpEvent } from '../../cdp/connection.ts';

/** A blank or homemade document speaks for whoever made it, so its origin is not known. */
const webOriginOf = (url: string) => (/^https?:/.test(url) ? URL.parse(url)?.origin : undefined);

/** Knows which origin each session shows, so that a weak secret is looked for only where it was entered. */
export class SessionOrigins {
  readonly #sessions = new Map<string | undefined, { targetId: string; url: string }>();

  note({ method, params, sessionId }: CdpEvent): void {
    if (method === 'Target.attachedToTarget') this.#sessions.set(params.sessionId, { ...params.targetInfo });
    if (method === 'Target.detachedFromTarget') this.#sessions.delete(params.sessionId);
    const session = this.#sessions.get(sessionId);
    if (method === 'Page.frameNavigated' && session?.targetId === params.frame.id) session.url = params.frame.url;
  }

  ofSession(sessionId: string | undefined): string | undefined {
    return webOriginOf(this.#sessions.get(sessionId)?.url ?? '');
  }

  ofEvent({ method, params, sessionId }: CdpEvent): string | undefined {
    const isNews = method === 'Target.targetCreated' || method === 'Target.targetInfoChanged';
    return isNews ? webOriginOf(params.targetInfo.url) : this.ofSession(sessionId);
  }
}
