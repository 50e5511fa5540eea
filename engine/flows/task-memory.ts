import { isFailure } from '../../core/failure.ts';
import { parseRequest } from '../../core/requests.ts';
import type { Line } from '../../trace/read-trace.ts';
import type { Tracer } from '../../trace/tracer.ts';
import type { Backend, EngineOptions } from '../contract.ts';
import { refusal } from '../refusal.ts';

const MOST_CHARACTERS = 3_000_000;

/** Keeps the present task's events, so that `done` can save its flow with no trace on the disk. */
export function savingFlows<Saving extends Backend>(backend: Saving, tracer: Tracer, options: EngineOptions): Saving {
  let events: Line[] | undefined = [];
  let size = 0;
  tracer.events$.subscribe(({ event_type, data, seq, came_of_step, replies }) => {
    if (event_type === 'session_start' || event_type === 'session_end') [events, size] = [[], 0];
    if (!events || event_type === 'session_end') return;
    const told = replies?.map(({ tool, tab }) => ({ tool, tab }));
    const event = {
      event_type,
      data: event_type === 'picture' ? {} : { ...data },
      line: seq,
      came_of_step,
      replies: told,
    };
    size += JSON.stringify(event).length;
    events.push(event);
    if (size > MOST_CHARACTERS) events = undefined;
  });

  const call: Backend['call'] = async (tool, args, callOptions) => {
    const request = parseRequest(tool, args);
    if (isFailure(request) || request.tool !== 'done' || !request.save) return backend.call(tool, args, callOptions);
    const end = { event_type: 'session_end', data: { status: request.status }, line: 0, ...tracer.carried };
    const task = events && [...events, end];
    const saved = await (await import('./save-flow.ts')).saveFlow(request.save, task, options);
    if (isFailure(saved)) return refusal(saved);
    const reply = await backend.call(tool, args, callOptions);
    return { ...reply, text: `${reply.text}\n${saved}` };
  };
  return { ...backend, call: (tool, ...rest) => (tool === 'done' ? call : backend.call)(tool, ...rest) };
}
