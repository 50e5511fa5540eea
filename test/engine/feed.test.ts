import { expect, it } from 'vitest';
import { extendFeed } from '../../engine/supervision/feed.ts';

const feedOf = (...activities) =>
  activities.reduce((feed, each) => extendFeed(feed, each) ?? feed, { feed: [], tokens: 0, writes: 0 });
const step = (fields, name, more = {}) => ({ type: 'step', step: fields, target: { role: 'textbox', name }, ...more });
const reply = (request, tokens, outcome = { status: 'ok' }) => ({ type: 'reply', request, tokens, reply: outcome });

it("tells each step in words, with a batch's cost beside its last", () => {
  const { feed, tokens } = feedOf(
    reply({ tool: 'navigate', url: 'shop.example' }, 300),
    step({ do: 'type', text: 'bolt' }, 'Search'),
    step({ do: 'click' }, ''),
    reply({ tool: 'act' }, 40),
  );
  expect(feed.map((entry) => [entry.text, entry.tokens])).toEqual([
    ['Opened shop.example', 300],
    ['Typed “bolt” into “Search”', undefined],
    ['Clicked the textbox', 40],
  ]);
  expect(tokens).toBe(340);
});

it('says that a secret was typed, and how a call failed', () => {
  const { feed } = feedOf(
    step({ do: 'type' }, 'Password', { redacted: true }),
    reply({ tool: 'act' }, 20, { status: 'failed', code: 'stale-ref' }),
  );
  expect(feed).toMatchObject([
    { text: 'Typed a secret into “Password”' },
    { text: 'Failed: stale ref', tone: 'failed' },
  ]);
});

it('tells each write, and counts one that was pending once', () => {
  const sent = (...outcomes) =>
    reply({ tool: 'act' }, 5, {
      status: 'ok',
      url: 'https://shop.example/',
      data: { writes: outcomes.map((outcome) => ({ method: 'POST', url: 'https://shop.example/pay', outcome })) },
    });
  const { feed, writes } = feedOf(sent('pending', 'blocked'), sent(500));
  expect(feed.map(({ text }) => text)).toEqual([
    'Sent POST /pay: no answer yet',
    'Blocked POST /pay',
    'Sent POST /pay: 500',
  ]);
  expect(writes).toBe(1);
});

it('keeps the latest fifty entries, each short, and the whole cost', () => {
  const search = reply({ tool: 'find', query: `a${'😀'.repeat(5_000)}` }, 10);
  const { feed, tokens } = feedOf(...Array(60).fill(search));
  expect([feed.length, feed.at(-1).id, tokens]).toEqual([50, 60, 600]);
  expect(feed[0].text.length).toBeLessThan(100);
  expect(feed[0].text.isWellFormed()).toBe(true);
});
