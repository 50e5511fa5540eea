import { Connection } from '../../cdp/connection.ts';
import type { Clock } from '../../core/clock.ts';
import { ReinsError } from '../../core/failure.ts';
import type { Host, Input, Output } from './io.ts';

/** The kernel's clock, CDP and host, all made of outputs and the inputs that answer them. */
export interface Ports {
  clock: Clock;
  connection: Connection;
  host: Host;
  emit(output: Output): void;
  /** Sets the time, and passes on the input if it is an answer. */
  accept(input: Input, at: number): void;
}

export function createPorts(emit: (output: Output) => void): Ports {
  const connection = new Connection((command) => emit({ kind: 'cdp', command }));
  const timers = new Map<number, () => void>();
  const operations = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  let [now, timerCount, operationCount] = [0, 0, 0];

  const clock: Clock = {
    now: () => now,
    setTimeout(callback, ms) {
      timers.set(++timerCount, callback);
      emit({ kind: 'timer', id: timerCount, ms });
      return timerCount;
    },
    clearTimeout(id) {
      if (timers.delete(id)) emit({ kind: 'untimer', id });
    },
  };

  const host: Host = (name, args, signal) =>
    new Promise((resolve, reject) => {
      const id = ++operationCount;
      signal?.throwIfAborted();
      operations.set(id, { resolve, reject });
      emit({ kind: 'host', id, name, args });
      signal?.addEventListener('abort', () => operations.has(id) && emit({ kind: 'abort', id }), { once: true });
    });

  function accept(input: Input, at: number): void {
    now = at;
    if (input.kind === 'cdp') connection.receive(input.message);
    if (input.kind === 'timer') {
      const callback = timers.get(input.id);
      timers.delete(input.id);
      callback?.();
    }
    if (input.kind === 'host') {
      const operation = operations.get(input.id);
      operations.delete(input.id);
      if (input.failure) operation?.reject(new ReinsError(input.failure.code, input.failure.advice));
      else operation?.resolve(input.result as never);
    }
  }

  return { clock, connection, host, emit, accept };
}
