import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react';
import { CONSOLE_PATH } from '../../core/handoff.ts';
import { folded, plural } from '../../core/text.ts';
import { Shell } from '../app/shell.tsx';
import { HostedButton } from '../charts/hosted-button.tsx';
import { CallDetail, duration } from './call-detail.tsx';
import type { ShownCall, ShownStory } from './shown-story.ts';

const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

const wordsOf = ({ tool, title, status, url, reply, lines }: ShownCall) =>
  folded([tool, title, status, url, reply, ...lines.map(({ type, text }) => `${type} ${text}`)].join(' '));
const countOf = (calls: ShownCall[], type: string) =>
  calls.flatMap(({ lines }) => lines.filter((line) => line.type === type)).length;

function Summary({ story: { name, task, startedAt, ending, notes, calls, charts } }: { story: ShownStory }) {
  const tokens = calls.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
  const { at = 0, ms = 0 } = calls.at(-1) ?? {};
  const facts = [
    ...[plural(calls.length, 'call'), duration(at + ms), tokens > 0 && `${tokens.toLocaleString('en')} tokens`],
    ...[plural(countOf(calls, 'write'), 'write'), plural(countOf(calls, 'handoff'), 'handoff')],
    !charts && startedAt && new Date(startedAt).toLocaleString(),
  ];
  return (
    <header className="summary">
      <h2>
        <bdi>{task ?? name}</bdi>
      </h2>
      <p className="hint">{facts.filter(Boolean).join(' · ')}</p>
      {ending && <p>Ended: {ending}</p>}
      {notes.length > 0 && <p data-tone="held">{notes.join(' ')}</p>}
    </header>
  );
}

function CallRow({ call, number }: { call: ShownCall; number: number }) {
  const { tool, title, status, hasFailed, ms } = call;
  const [writes, verdict] = [countOf([call], 'write'), hasFailed && (status ?? 'ok') === 'ok' ? 'error' : status];
  const tone = hasFailed ? 'failed' : status === 'handoff' ? 'held' : 'plain';
  return (
    <>
      <span className="hint">{number}</span>
      <span>
        <b>{tool}</b> <bdi>{title}</bdi>
      </span>
      <span className="hint cost">
        <span data-tone={tone}>{verdict}</span>
        <br />
        {[writes > 0 && plural(writes, 'write'), ms !== undefined && duration(ms)].filter(Boolean).join(' · ')}
      </span>
    </>
  );
}

/** A trace or a journal, call by call. Saved as a file, it is the same page. */
export function StoryPage({ story, hasRelay }: { story: ShownStory; hasRelay?: boolean }) {
  const { calls, name, charts } = story;
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState(0);
  const list = useRef<HTMLOListElement>(null);
  const texts = useMemo(() => calls.map(wordsOf), [calls]);
  const words = folded(query).split(' ');
  const found = calls.flatMap((call, at) => (words.every((word) => texts[at]?.includes(word)) ? { call, at } : []));
  const position = Math.max(
    0,
    found.findIndex(({ at }) => at === chosen),
  );
  const shown = found[position];
  const failure = calls.findIndex(({ hasFailed }) => hasFailed);
  const isServed = location.pathname === CONSOLE_PATH;

  useEffect(() => {
    document.title = `${name} · Reins`;
  }, [name]);

  useEffect(() => {
    const row = list.current?.children[position]?.querySelector('button');
    row?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [position]);

  function stepByKey(event: KeyboardEvent) {
    const next = KEY_STEPS[event.key] && found[position + (KEY_STEPS[event.key] ?? 0)];
    if (!next) return;
    event.preventDefault();
    setChosen(next.at);
  }

  function showFailure() {
    setQuery('');
    setChosen(failure);
  }

  const tools = isServed && (
    <>
      {hasRelay && <HostedButton />}
      <a className="button small" href={location.href} download={`${name.replace(/\.jsonl$/, '')}.html`}>
        Save as HTML
      </a>
    </>
  );
  return (
    <Shell name={charts ? 'Journal' : 'Trace'} tools={tools}>
      <main className="story">
        <div className="story-calls">
          <Summary story={story} />
          <search className="line">
            <label className="field">
              <input
                type="search"
                aria-label="Search"
                placeholder="Search"
                value={query}
                onChange={(event) => setQuery(event.target.value)}
              />
            </label>
            <button type="button" className="button" disabled={failure < 0} onClick={showFailure}>
              {failure < 0 ? 'No failure' : 'First failure'}
            </button>
          </search>
          <output className="hint">{query && `${found.length} of ${plural(calls.length, 'call')}`}</output>
          <ol ref={list} aria-label="Calls" onKeyDown={stepByKey}>
            {found.map(({ call, at }) => (
              <li key={at}>
                <button
                  type="button"
                  className="row"
                  aria-current={at === shown?.at}
                  tabIndex={at === shown?.at ? 0 : -1}
                  onClick={() => setChosen(at)}
                >
                  <CallRow call={call} number={at + 1} />
                </button>
              </li>
            ))}
          </ol>
        </div>
        {shown && <CallDetail key={shown.at} call={shown.call} number={shown.at + 1} charts={charts} />}
      </main>
    </Shell>
  );
}
