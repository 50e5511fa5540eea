import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Tracer } from '../../trace/tracer.ts';
import { withoutUser } from '../../trace/urls.ts';
import { eventsIn, pathsIn, scratchFolder, typesOf } from './trace-files.ts';

const event = (event_type, data = {}) => ({ event_type, data });

test('a line is on disk as soon as it is emitted, in a file that only its user can read', () => {
  const folder = join(scratchFolder(), 'traces');
  new Tracer({ folder, task: 'Buy milk', model: 'a/b' }).emit(event('login_attempt', { provider: 'shop' }));
  const [path] = pathsIn(folder);
  const timestamp = expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/);
  expect(eventsIn(path)).toEqual([
    { seq: 1, timestamp, ...event('session_start', { task: 'Buy milk', model: 'a/b', format_version: 1 }) },
    { seq: 2, timestamp, ...event('login_attempt', { provider: 'shop' }) },
  ]);
  expect([statSync(folder).mode & 0o777, statSync(path).mode & 0o777]).toEqual([0o700, 0o600]);
});

test('each task has its own file, which repeats the grants', () => {
  const folder = scratchFolder();
  const tracer = new Tracer({ folder });
  tracer.grant(['click']);
  for (let task = 0; task < 2; task++) {
    tracer.emit(event('click'));
    tracer.end({ status: 'success' });
  }
  tracer.close();
  const task = ['session_start', 'grant', 'click', 'session_end'];
  expect(pathsIn(folder).map((path) => typesOf(eventsIn(path)))).toEqual([task, task]);
});

const turnstile = event('antibot_detected', { vendor: 'cloudflare_turnstile' });
const badLogin = event('login_failed', { reason: 'invalid_credentials' });
const notFound = event('error', { code: 'not-found' });

test.each([
  ['gave_up', [event('click')]],
  ['login_failed_invalid_credentials', [badLogin, event('nav'), notFound]],
  ['gave_up', [badLogin, event('login_success')]],
  ['antibot_blocked_cloudflare_turnstile', [turnstile, notFound]],
  ['target_not_found', [turnstile, event('nav'), notFound]],
  ['gave_up', [notFound, event('click')]],
  ['human_unanswered', [event('handoff'), event('handoff_end', { outcome: 'withdrawn' })]],
  ['human_refused', [event('handoff'), event('handoff_end', { outcome: 'refused' })]],
  ['navigation_failed', [event('error', { code: 'unreachable' })]],
])('a failed task gets the reason %s from what still stood in its way (%#)', (reason, events) => {
  const tracer = new Tracer({});
  let last;
  tracer.events$.subscribe((each) => (last = each));
  for (const each of events) tracer.emit(each);
  tracer.end({ status: 'failed' });
  expect(last.data).toEqual({ status: 'failed', reason });
});

test('a page that moves on or a handoff that lapses after the end starts no task', () => {
  const folder = scratchFolder();
  const tracer = new Tracer({ folder });
  tracer.end({ status: 'success' });
  tracer.emit(event('nav', { trigger: 'page' }));
  tracer.emit(event('handoff_end', { outcome: 'withdrawn' }));
  tracer.close();
  expect(pathsIn(folder).map((path) => typesOf(eventsIn(path)))).toEqual([['session_start', 'session_end']]);
});

test('a full disk is reported, and the file ends with its last whole line', () => {
  const folder = scratchFolder();
  const script = `
    const { Tracer } = await import('./trace/tracer.ts');
    process.on('SIGXFSZ', () => {});
    const tracer = new Tracer({ folder: process.argv[1] });
    for (const value of ['fits', 'x'.repeat(9000), 'fits too', 'x'.repeat(9000)]) {
      tracer.emit({ event_type: 'type', data: { value } });
      console.log(tracer.takeProblem());
    }`;
  // A limit on file size fails a write halfway, as a full disk does.
  const limited = 'ulimit -f 8; exec "$0" --import tsx --input-type=module -e "$1" "$2"';
  const env = { ...process.env, TSX_DISABLE_CACHE: '1' };
  const { stdout } = spawnSync('sh', ['-c', limited, process.execPath, script, folder], { encoding: 'utf8', env });
  const problem = expect.stringMatching(/is missing events: EFBIG.*Earlier lines are kept/);
  expect(stdout.trim().split('\n')).toEqual(['undefined', problem, 'undefined', problem]);
  expect(eventsIn(pathsIn(folder)[0]).map(({ seq }) => seq)).toEqual([1, 2, 4]);
}, 30_000);

test.each([
  ['https://ann:hunter2@shop.example/a@b', 'https://shop.example/a@b'],
  ['ann:hunter2@localhost:3000', 'localhost:3000'],
  ['https://a.example/?to=ann@b.example', 'https://a.example/?to=ann@b.example'],
])('%s is traced as %s', (url, traced) => {
  expect(withoutUser(url)).toBe(traced);
});
