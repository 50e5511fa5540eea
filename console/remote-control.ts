import { BehaviorSubject, filter, firstValueFrom, Subject, takeUntil, timer } from 'rxjs';
import { ReinsError } from '../core/failure.ts';
import type { Answer, Handoff } from '../core/handoff.ts';
import { type AgentView, BLANK_VIEW, isOpen, withDistinctNames } from '../core/supervision.ts';
import type { Peer } from '../host/peer.ts';
import { connectOrSweep, listPrivateSockets } from '../host/private-socket.ts';
import { type Notice, type Request, SOCKET_PREFIX } from './protocol.ts';

/** A process that is suspended must not hide the others' handoffs for long. */
const PATIENCE_SECONDS = 3;

/** An open handoff. Its id repeats across agents, its key does not. */
export interface Listed {
  key: string;
  agent: string;
  name: string;
  handoff: Handoff;
}

/** Another process's handoffs. One request at a time. */
export interface RemoteControl {
  pid?: number;
  /** Ends with an empty list when the process goes. */
  handoffs$: BehaviorSubject<Listed[]>;
  answer(listed: Listed, answer: Answer): Promise<boolean>;
  consoleAddress(): Promise<string | undefined>;
  close(): void;
}

function listedIn(views: Map<string, AgentView>): Listed[] {
  return withDistinctNames([...views].map(([agent, view]) => ({ ...view, agent }))).flatMap(({ agent, name, cards }) =>
    cards.filter(isOpen).map(({ handoff }) => ({ key: `${agent}/${handoff.id}`, agent, name, handoff })),
  );
}

async function remoteControl(peer: Peer): Promise<RemoteControl | undefined> {
  const notices$ = new Subject<Notice>();
  const handoffs$ = new BehaviorSubject<Listed[]>([]);
  const views = new Map<string, AgentView>();
  // The other end has proved to be this user's, so it is as trusted as this one.
  peer.listen((message) => notices$.next(message as Notice));
  peer.closed.then(() => {
    handoffs$.next([]);
    notices$.complete();
  });
  notices$.subscribe((notice) => {
    if (notice.type === 'view') views.set(notice.agent, { ...BLANK_VIEW, ...views.get(notice.agent), ...notice.view });
    if (notice.type === 'agents')
      for (const agent of views.keys()) notice.agents.includes(agent) || views.delete(agent);
    handoffs$.next(listedIn(views));
  });

  async function request(message: Request) {
    peer.send(message);
    const results$ = notices$.pipe(filter((notice) => notice.type === 'result'));
    return (await firstValueFrom(results$, { defaultValue: undefined }))?.result;
  }

  const lists$ = notices$.pipe(
    filter((notice) => notice.type === 'agents'),
    takeUntil(timer(PATIENCE_SECONDS * 1_000)),
  );
  const first = await firstValueFrom(lists$, { defaultValue: undefined });
  if (!first) return void peer.close();
  return {
    pid: first.pid,
    handoffs$,
    answer: async ({ agent, handoff }, answer) =>
      (await request({ type: 'order', agent, order: { type: 'answer', handoff: handoff.id, answer } })) === true,
    consoleAddress: async () => (await request({ type: 'address' }))?.toString(),
    close: peer.close,
  };
}

/** One for each of this user's running processes that has an agent. */
export async function findEngines(): Promise<RemoteControl[]> {
  const engines = listPrivateSockets(SOCKET_PREFIX).map(async (name) => {
    const peer = await connectOrSweep(name, { seconds: PATIENCE_SECONDS }).catch((error) => {
      if (!(error instanceof ReinsError && error.code !== 'bad-file')) throw error;
    });
    return peer ? remoteControl(peer) : undefined;
  });
  return (await Promise.all(engines)).filter((handoffControl) => handoffControl !== undefined);
}
