import { useState } from 'react';
import { Scroller } from './scroller.tsx';

export const jpeg = (base64: string) => `data:image/jpeg;base64,${base64}`;

/** A masked picture of a page, fitted to its room or, where that is too small to read, at its own size. */
export function Picture({ data, label }: { data: string; label: string }) {
  const [isFullSize, setFullSize] = useState(false);
  return (
    <div className="picture">
      <label className="hint">
        <input type="checkbox" checked={isFullSize} onChange={(event) => setFullSize(event.target.checked)} /> Full size
      </label>
      <Scroller label={label}>
        <img
          src={jpeg(data)}
          alt={`${label}, with its secrets covered`}
          style={{ maxWidth: isFullSize ? 'none' : '100%' }}
        />
      </Scroller>
    </div>
  );
}
