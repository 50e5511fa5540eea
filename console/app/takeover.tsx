import { type ReactNode, useEffect, useState } from 'react';
import { filter, firstValueFrom } from 'rxjs';
import type { Handoff } from '../../core/handoff.ts';
import type { Frame, HumanInput, WindowState } from '../../core/takeover.ts';
import { Address } from '../ui/address.tsx';
import { AnswerForm } from '../ui/answer-form.tsx';
import { askingOf } from '../ui/handoff-kinds.ts';
import { Modal } from '../ui/modal.tsx';
import { LiveView } from './live-view.tsx';
import { PromptForm } from './prompt-form.tsx';
import type { Channel } from './use-agents.ts';

function Toolbar({ state, onInput }: { state?: WindowState; onInput(input: HumanInput): void }) {
  const { url = '', canGoBack, canGoForward, windows = [] } = state ?? {};
  const moves = [
    { type: 'back', label: 'Back', isOn: canGoBack },
    { type: 'forward', label: 'Forward', isOn: canGoForward },
    { type: 'reload', label: 'Reload', isOn: true },
  ] as const;
  return (
    <nav className="toolbar" aria-label="The tab">
      {moves.map(({ type, label, isOn }) => (
        <button
          key={type}
          type="button"
          className="button small"
          aria-disabled={!isOn}
          onClick={() => onInput({ type })}
        >
          {label}
        </button>
      ))}
      <output aria-label="Address">
        <Address url={url} />
      </output>
      {windows.length > 1 &&
        windows.map(({ id, url, isFront }, at) => (
          <button
            key={id}
            type="button"
            className="button small"
            aria-pressed={isFront}
            onClick={() => onInput({ type: 'show', window: id })}
          >
            {`${at + 1}. ${URL.parse(url)?.host || 'New tab'}`}
          </button>
        ))}
      {windows.slice(1).map(
        ({ id, isFront }) =>
          isFront && (
            <button
              key={id}
              type="button"
              className="button small"
              onClick={() => onInput({ type: 'close', window: id })}
            >
              Close this tab
            </button>
          ),
      )}
    </nav>
  );
}

interface TakeoverProps {
  agent: string;
  name: string;
  handoff: Handoff;
  channel: Channel;
  onClose(): void;
  children: ReactNode;
}

/** The tab in the person's hands, with what a browser's window would have around it. */
export function Takeover({ agent, name, handoff, channel, onClose, children }: TakeoverProps) {
  const { isOpen, notices$, send } = channel;
  const [frame, setFrame] = useState<Frame>();
  const [state, setState] = useState<WindowState>();
  const asking = askingOf(handoff);
  const task = handoff.question ?? handoff.control;

  useEffect(() => {
    if (!isOpen) return;
    const hearing = notices$.subscribe((notice) => {
      if (notice.type === 'window' && notice.agent === agent) setState(notice.window);
      if (notice.type !== 'frame' || notice.agent !== agent) return;
      setFrame(notice.frame);
      requestAnimationFrame(() => send({ type: 'shown', agent, what: 'frame' }));
    });
    send({ type: 'film', agent, handoff: handoff.id });
    return () => {
      hearing.unsubscribe();
      send({ type: 'film', agent });
    };
  }, [agent, handoff.id, isOpen, notices$, send]);

  const onInput = (input: HumanInput) => send({ type: 'input', agent, input });
  const nextCopy = async () => (await firstValueFrom(notices$.pipe(filter((notice) => notice.type === 'copied')))).text;

  return (
    <Modal
      title={
        <>
          {asking.title} <bdi className="hint">{[name, task].filter(Boolean).join(' · ')}</bdi>
        </>
      }
      className="takeover"
      closeLabel="Hide"
      onClose={onClose}
    >
      <Toolbar state={state} onInput={onInput} />
      <div className="modal-body tab-view">
        <LiveView frame={frame} isBlocked={state?.prompt !== undefined} onInput={onInput} nextCopy={nextCopy} />
        {state?.prompt && <PromptForm key={JSON.stringify(state.prompt)} prompt={state.prompt} onInput={onInput} />}
      </div>
      <AnswerForm
        key={asking.need}
        asking={asking}
        isOn={isOpen}
        onAnswer={(answer) => send({ type: 'order', agent, order: { type: 'answer', handoff: handoff.id, answer } })}
      />
      {children}
    </Modal>
  );
}
