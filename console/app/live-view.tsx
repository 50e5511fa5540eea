import { type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from 'react';
import type { Frame, HumanInput } from '../../core/takeover.ts';
import { jpeg } from '../ui/picture.tsx';
import { keyInput, mouseInput } from './human-input.ts';
import { useClipboard } from './use-clipboard.ts';

interface LiveViewProps {
  frame?: Frame;
  /** A prompt lies over it. */
  isBlocked: boolean;
  onInput(input: HumanInput): void;
  nextCopy(): Promise<string>;
}

/** The tab, under an unseen text area that takes the mouse, the keys, pastes and an input method's text. */
export function LiveView({ frame, isBlocked, onInput, nextCopy }: LiveViewProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  const zoom = useRef<HTMLInputElement>(null);
  const lastKey = useRef('');
  const wasBlocked = useRef(false);
  const [isFullSize, setFullSize] = useState(false);
  const clipboard = useClipboard((text) => text && onInput({ type: 'text', text }));

  useEffect(() => {
    if (wasBlocked.current && !isBlocked) area.current?.focus({ preventScroll: true });
    wasBlocked.current = isBlocked;
  }, [isBlocked]);

  if (!frame) return <p className="empty">Waiting for the tab's picture</p>;

  const pointOf = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return { x: ((clientX - left) * frame.width) / width, y: ((clientY - top) * frame.height) / height };
  };

  const passMouse = (action: 'move' | 'down' | 'up') => (event: MouseEvent) => {
    if (action === 'down') lastKey.current = '';
    if (!isBlocked || action === 'up') onInput(mouseInput(action, event.nativeEvent, pointOf(event)));
  };

  function passKey(event: KeyboardEvent) {
    const leaves = event.key === 'Escape' && lastKey.current === 'Escape';
    lastKey.current = leaves ? '' : event.key;
    const input = keyInput(event.nativeEvent);
    if (!input || isBlocked) return;
    event.preventDefault();
    if (leaves) return zoom.current?.focus();
    if (input.type === 'copy' || input.type === 'cut') clipboard.copy(nextCopy());
    onInput(input);
  }

  function passText(typed: HTMLTextAreaElement) {
    if (typed.value && !isBlocked) onInput({ type: 'text', text: typed.value });
    typed.value = '';
  }

  const fitted = `min(100%, (100dvh - 250px) * ${frame.width / frame.height}, ${frame.width}px)`;
  return (
    <figure className="live">
      <div className="screen" style={{ width: isFullSize ? frame.width : fitted }}>
        <img src={jpeg(frame.data)} alt="" />
        <textarea
          ref={area}
          aria-label="Live view of the tab"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          // A button that is let go outside the view is still released in the tab.
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onMouseMove={passMouse('move')}
          onMouseDown={passMouse('down')}
          onMouseUp={passMouse('up')}
          onContextMenu={(event) => event.preventDefault()}
          onWheel={(event) => onInput({ type: 'wheel', ...pointOf(event), deltaX: event.deltaX, deltaY: event.deltaY })}
          onKeyDown={passKey}
          onPaste={clipboard.onPaste}
          onInput={(event) => event.nativeEvent.isComposing || passText(event.currentTarget)}
          onCompositionEnd={(event) => passText(event.currentTarget)}
        />
      </div>
      <figcaption className="hint">
        Click, type, copy and paste as in the tab itself. Escape twice takes the keyboard out.{' '}
        <label>
          <input
            ref={zoom}
            type="checkbox"
            checked={isFullSize}
            onChange={(event) => setFullSize(event.target.checked)}
          />{' '}
          Full size
        </label>
      </figcaption>
    </figure>
  );
}
