import { useState } from 'react';
import { plural } from '../../core/text.ts';
import { Address } from '../ui/address.tsx';
import { Picture } from '../ui/picture.tsx';
import { Scroller } from '../ui/scroller.tsx';
import type { ShownCall, ShownStory } from './shown-story.ts';
import { Transitions } from './transitions.tsx';

export function duration(ms: number): string {
  if (ms < 1_000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1_000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

const keyed = <Item,>(items: Item[]) => items.map((item, key) => ({ ...item, key }));

export function CallDetail({
  call,
  number,
  charts,
}: {
  call: ShownCall;
  number: number;
  charts: ShownStory['charts'];
}) {
  const { tool, title, status, at, ms, tokens, url, reply, lines, pictures, moves = [] } = call;
  const [isOpened, setOpened] = useState(false);
  const facts = [
    status,
    at !== undefined && `at ${duration(at)}`,
    ms !== undefined && `took ${duration(ms)}`,
    tokens && `${tokens} tokens`,
  ];
  return (
    <Scroller label={`Call ${number}`} className="story-detail">
      <header className="line">
        <h2>
          {number}. {tool} <bdi>{title}</bdi>
        </h2>
        {charts && moves.length > 0 && (
          <button type="button" className="button small" onClick={() => setOpened(true)}>
            {plural(moves.length, 'transition')}
          </button>
        )}
      </header>
      <p className="hint">{facts.filter(Boolean).join(' · ')}</p>
      {url && <Address url={url} />}
      {lines.length > 0 && <h3>What happened</h3>}
      <ol className="rows events">
        {keyed(lines).map(({ key, type, text, tone }) => (
          <li key={key} data-tone={tone}>
            <b>{type}</b> <bdi>{text}</bdi>
          </li>
        ))}
      </ol>
      <h3>Reply</h3>
      {reply === undefined ? <p className="hint">The trace has none for this.</p> : <pre>{reply}</pre>}
      {reply !== undefined && !charts && pictures.length === 0 && !reply.includes('<page untrusted>') && (
        <p className="hint">A trace has the page's part of a reply only with --trace-pictures.</p>
      )}
      {keyed(pictures).map(({ key, caption, picture }) => (
        <figure key={key}>
          <figcaption className="hint">
            After <bdi>{caption}</bdi>
          </figcaption>
          <Picture data={picture} label={`Picture ${key + 1}`} />
        </figure>
      ))}
      {isOpened && charts && (
        <Transitions
          title={`Transitions of call ${number}`}
          moves={moves}
          charts={charts}
          onClose={() => setOpened(false)}
        />
      )}
    </Scroller>
  );
}
