import type { Protocol } from 'devtools-protocol';
import { Subject } from 'rxjs';
import { isHousekeeping, releaseTarget } from '../transports/request.ts';
import type { Command, Message, Transport } from '../transports/transport.ts';

type TargetInfo = Protocol.Target.TargetInfo;
/** What the browser's `Target` events and commands carry, each a part of it. */
interface TargetParams {
  targetInfo?: TargetInfo;
  targetId?: string;
  sessionId?: string;
}

const paramsOf = ({ params }: Command | Message) => (params ?? {}) as TargetParams;

export interface Scope extends Transport {
  holds(targetId: string): boolean;
  /** Passes on an event that Chrome gives only to Playwright. */
  emit(message: Message): void;
}

/** Makes a browser look as if it held one page, that page's popups and the tabs opened through this transport. */
export function scopeToPage(browser: Transport, page: { targetId: string; browserContextId?: string }): Scope {
  const messages = new Subject<Message>();
  const targets = new Set([page.targetId]);
  const sessions = new Set<string>();
  const creations = new Set<number>();
  /** Chrome announces a new tab before the result that says whose it is. */
  let undecided: Message[] = [];

  function isOurs(message: Message): boolean {
    const { targetInfo, targetId = targetInfo?.targetId, sessionId } = paramsOf(message);
    if (targetInfo?.openerId && targets.has(targetInfo.openerId)) targets.add(targetInfo.targetId);
    return targetId === undefined ? sessionId === undefined || sessions.has(sessionId) : targets.has(targetId);
  }

  function receiveBrowserEvent(message: Message): void {
    const { sessionId } = paramsOf(message);
    const attached = message.method === 'Target.attachedToTarget' && sessionId;
    if (isOurs(message)) {
      if (attached) sessions.add(attached);
      messages.next(message);
    } else if (creations.size > 0) undecided.push(message);
    // Auto-attach has paused one of the caller's other pages.
    else if (attached) releaseTarget(browser, message);
  }

  function receive(message: Message): void {
    if (message.id === undefined) {
      if (message.sessionId) messages.next(message);
      else receiveBrowserEvent(message);
      return;
    }
    if (isHousekeeping(message)) return;
    if (creations.delete(message.id)) {
      const { targetId } = (message.result ?? {}) as TargetParams;
      if (targetId) targets.add(targetId);
      const waiting = undecided;
      undecided = [];
      waiting.forEach(receiveBrowserEvent);
    }
    messages.next(message);
  }

  function send(command: Command): void {
    const { id, method, sessionId } = command;
    if (!sessionId && method === 'Browser.setDownloadBehavior') {
      // Where downloads go is Playwright's setting.
      queueMicrotask(() => messages.next({ id, result: {} }));
    } else if (!sessionId && method === 'Target.createTarget') {
      creations.add(id);
      browser.send({ id, method, params: { ...paramsOf(command), browserContextId: page.browserContextId } });
    } else browser.send(command);
  }

  browser.messages.subscribe({ next: receive, complete: () => messages.complete() });
  return {
    ...browser,
    messages,
    send,
    holds: (targetId) => targets.has(targetId),
    emit: (message) => messages.next(message),
  };
}
