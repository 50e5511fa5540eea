import { randomBytes } from 'node:crypto';
import { BehaviorSubject, filter, firstValueFrom, Subject, takeUntil, timer } from 'rxjs';
import { z } from 'zod';
import type { Answer } from '../core/handoff.ts';
import { connectOrSweep, listenPrivately, listPrivateSockets, type Peer } from '../host/private-socket.ts';
import type { HandoffHub } from './handoff-hub.ts';
import { answerSchema, type Listed } from './protocol.ts';

/** The digit is the version of the messages: processes that speak another are not seen. */
const PREFIX = 'desk1-';
/** A process that is suspended accepts a connection and then says nothing. */
const PATIENCE_MS = 3_000;

const requestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), key: z.string(), answer: answerSchema }),
  z.object({ type: z.literal('address') }),
]);

type Request = z.infer<typeof requestSchema>;
type Notice = { type: 'handoffs'; pid: number; handoffs: Listed[] } | { type: 'result'; result: unknown };

/** Lets `reins approve` see and answer this process's handoffs. */
export function listenForApprovals(hub: HandoffHub, consoleAddress: () => Promise<string>) {
  // Processes in different containers can share a home and a process id.
  return listenPrivately(`${PREFIX}${process.pid}-${randomBytes(4).toString('hex')}`, (peer) => {
    const send = (notice: Notice) => peer.send(notice);
    const listing = hub.handoffs$.subscribe((all) => {
      const handoffs = all.map((item) => ({ ...item, handoff: { ...item.handoff, picture: undefined } }));
      send({ type: 'handoffs', pid: process.pid, handoffs });
    });
    peer.closed.then(() => listing.unsubscribe());
    peer.listen(async (message) => {
      const { data: request } = requestSchema.safeParse(message);
      const result =
        request?.type === 'address'
          ? await consoleAddress().catch(() => undefined)
          : request && hub.answer(request.key, request.answer);
      send({ type: 'result', result });
    });
  });
}

/** Another process's handoffs. One request at a time. */
export interface RemoteControl {
  pid: number;
  /** Ends with an empty list when the process goes. */
  handoffs$: BehaviorSubject<Listed[]>;
  answer(key: string, answer: Answer): Promise<boolean>;
  consoleAddress(): Promise<string | undefined>;
  close(): void;
}

async function remoteControl(peer: Peer): Promise<RemoteControl | undefined> {
  const notices$ = new Subject<Notice>();
  const handoffs$ = new BehaviorSubject<Listed[]>([]);
  // The folder is this user's alone, so the other end is as trusted as this one.
  peer.listen((message) => notices$.next(message as Notice));
  peer.closed.then(() => {
    handoffs$.next([]);
    notices$.complete();
  });
  notices$.subscribe((notice) => notice.type === 'handoffs' && handoffs$.next(notice.handoffs));

  async function request(message: Request): Promise<unknown> {
    peer.send(message);
    const results$ = notices$.pipe(filter((notice) => notice.type === 'result'));
    return (await firstValueFrom(results$, { defaultValue: undefined }))?.result;
  }

  const first = await firstValueFrom(notices$.pipe(takeUntil(timer(PATIENCE_MS))), { defaultValue: undefined });
  if (first?.type !== 'handoffs') {
    peer.close();
    return undefined;
  }
  return {
    pid: first.pid,
    handoffs$,
    answer: async (key, answer) => (await request({ type: 'answer', key, answer })) === true,
    consoleAddress: async () => z.string().safeParse(await request({ type: 'address' })).data,
    close: peer.close,
  };
}

/** One for each of this user's running processes that has had a handoff. */
export async function findEngines(): Promise<RemoteControl[]> {
  const engines = listPrivateSockets(PREFIX).map(async (name) => {
    const peer = await connectOrSweep(name);
    return peer && remoteControl(peer);
  });
  return (await Promise.all(engines)).filter((handoffControl) => handoffControl !== undefined);
}
