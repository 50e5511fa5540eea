import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { click, type } from '../../support/harness.ts';
import { serveSite } from '../../support/site.ts';
import { act, call, DIALECTS, done, KEY, NO_PROVIDERS, standIn } from './stand-ins/stand-in.ts';

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** `script` gives a command a terminal. BSD's takes it in another form. */
const atTerminal = (words) =>
  process.platform === 'linux'
    ? ['script', '-qec', `exec ${words.map(quoted).join(' ')}`, '/dev/null']
    : ['script', '-q', '/dev/null', ...words];

async function reinsRun(moves, { flags = [], key = KEY, terminal = false } = {}) {
  const server = await standIn(DIALECTS.anthropic, moves);
  const traces = mkdtempSync(join(process.env.REINS_HOME, 'traces-'));
  const words = [process.execPath, resolve('dist/reins.js'), 'run', 'Pay the bill.', '--headless', '--trace', traces];
  words.push('--model', server.options.model, '--base-url', server.url, ...flags);
  const [command, ...rest] = terminal ? atTerminal(words) : words;
  const child = spawn(command, rest, {
    env: { ...process.env, ...NO_PROVIDERS, ANTHROPIC_API_KEY: key, BROWSER: 'none' },
  });
  onTestFinished(() => void child.kill());
  const run = {
    ...server,
    stdout: '',
    stderr: '',
    child,
    code: once(child, 'close').then(([code]) => code),
    trace: () => readFileSync(join(traces, readdirSync(traces)[0]), 'utf8'),
    async reply(prompt, keys) {
      await expect.poll(() => run.stdout, { timeout: 30_000 }).toContain(prompt);
      child.stdin.write(keys);
    },
  };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (run[name] += text));
  return run;
}

async function openBill() {
  const site = await serveSite({
    '/': `<label>Password <input type="password"></label><button onclick="did('paid ' + $('input').value)">Pay now</button>`,
  });
  onTestFinished(site.close);
  return { site, navigate: call('navigate', { url: site.origin }) };
}

const lastEvent = (run) => JSON.parse(run.trace().trim().split('\n').at(-1));

test('success prints progress and a last line, the summary alone on stdout, and exits 0', async () => {
  const { site, navigate } = await openBill();
  const run = await reinsRun([{ text: 'Opening\x1b[2J it.', ...navigate }, done('It is $12.\nNot\x1b]0;x\x07 paid.')]);
  expect(await run.code).toBe(0);
  expect(run.stdout).toBe('It is $12.\nNot\uFFFD]0;x\uFFFD paid.\n');
  expect(run.stderr.split('\n')).toEqual([
    '  1  "Opening\uFFFD[2J it."',
    `  1  navigate ${site.origin}`,
    '       ok',
    expect.stringMatching(/^success: 2 steps, [\d,]+ tokens in \(4\d% cached\), 40 out$/),
    '',
  ]);
});

test('a task that the model gives up exits 1', async () => {
  const run = await reinsRun([done('There is no bill.', 'failed')]);
  expect(await run.code).toBe(1);
  expect(run.stderr).toMatch(/^failed \(gave_up\): 1 step,/);
});

test.each([
  ['a missing key', { key: '' }, 2, 'There is no API key for anthropic. Set ANTHROPIC_API_KEY.'],
  ['an unknown provider', { flags: ['--model', 'acme/one'] }, 2, 'Unknown model "acme/one"'],
  ['an unknown model', { flags: ['--model', 'anthropic/claude-typo'] }, 1, 'has no model "claude-typo"'],
])('%s is one line', async (_, options, code, line) => {
  const run = await reinsRun([], options);
  expect(await run.code).toBe(code);
  expect((run.stdout + run.stderr).split('\n')).toEqual([expect.stringContaining(line), '']);
});

test('an unreachable endpoint is one line', async () => {
  const run = await reinsRun([]);
  await run.close();
  expect(await run.code).toBe(1);
  expect(run.stdout + run.stderr).toMatch(/^reins: Cannot reach http:.*\n$/);
});

test('SIGINT while the model thinks ends the trace and exits 130', async () => {
  const run = await reinsRun([() => new Promise(() => run.child.kill('SIGINT'))]);
  expect(await run.code).toBe(130);
  expect(lastEvent(run)).toMatchObject({ event_type: 'session_end', data: { reason: 'cancelled' } });
});

test('at a terminal, a question, a takeover, a password and a payment are asked in place', async () => {
  const { site, navigate } = await openBill();
  const moves = [navigate, call('ask', { question: 'Which bill?' }), call('ask', { mode: 'takeover' })];
  const run = await reinsRun([...moves, act(type('"Password"', 'unknown'), click('"Pay now"')), done()], {
    terminal: true,
  });
  await run.reply('Your answer', 'The March one\r');
  await run.reply('[t]ake over', 't\r');
  await run.reply('[h]and back', 'h\r');
  await run.reply('Password (hidden', 'tulip-9-marker\r');
  await run.reply('[a]pprove', 'a\r');
  expect(await run.code).toBe(0);
  expect(site.deeds).toEqual(['paid tulip-9-marker']);
  expect(run.requests[2].last).toContain('The March one');
  expect(run.stdout.match(/You have the tab/g)).toHaveLength(1);
  expect(run.stdout + run.trace() + JSON.stringify(run.requests)).not.toContain('tulip-9');
});

test('Ctrl-C at an approval pays nothing, ends the trace and exits 130', async () => {
  const { site, navigate } = await openBill();
  const run = await reinsRun([navigate, act(click('"Pay now"'))], { terminal: true });
  await run.reply('[a]pprove', '\x03');
  expect(await run.code).toBe(130);
  expect(site.deeds).toEqual([]);
  expect(lastEvent(run).data.reason).toBe('cancelled');
  expect(run.stdout).not.toContain('waits for you');
});
