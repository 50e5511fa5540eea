import { HUMAN_BINDING } from '../../core/page-api.ts';
import { isArmed } from '../actions/input-guard.ts';
import { listen } from '../dom/listen.ts';

/** Tells the engine of input that it did not announce, since what a person sets off is not the gate's to hold. */
export function watchHumanInput(): void {
  const tell = ({ isTrusted }: Event) => {
    const binding: unknown = Reflect.get(globalThis, HUMAN_BINDING);
    if (isTrusted && !isArmed() && typeof binding === 'function') binding('');
  };
  for (const type of ['pointerdown', 'keydown', 'drop']) listen(type, tell, true);
}
