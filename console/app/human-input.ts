import type { HumanInput } from '../../core/takeover.ts';

const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift'] as const;
/** Keys that mean nothing alone, or that the person's own input method is still working on. */
const UNSENT = new Set([...MODIFIERS, 'AltGraph', 'CapsLock', 'NumLock', 'Dead', 'Process', 'Unidentified']);

const CLIPBOARD_KEYS: Record<string, 'copy' | 'cut'> = { c: 'copy', insert: 'copy', x: 'cut' };

/** What a key press sends to the tab. Nothing, when it is left to become a paste or composed text. */
export function keyInput(event: KeyboardEvent): HumanInput | undefined {
  const { key } = event;
  if (event.isComposing || UNSENT.has(key)) return undefined;
  const chord = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  if ((chord && key.toLowerCase() === 'v') || (event.shiftKey && key === 'Insert')) return undefined;
  const clips = chord && !event.altKey && !event.shiftKey ? CLIPBOARD_KEYS[key.toLowerCase()] : undefined;
  if (clips) return { type: clips };
  // Shift, Option and AltGr have already chosen the character.
  if (!chord && [...key].length === 1) return { type: 'key', key, modifiers: [] };
  return { type: 'key', key, modifiers: MODIFIERS.filter((name) => event.getModifierState(name)) };
}

const BUTTONS = [
  { name: 'left', index: 0, mask: 1 },
  { name: 'middle', index: 1, mask: 4 },
  { name: 'right', index: 2, mask: 2 },
] as const;

export function mouseInput(
  action: 'move' | 'down' | 'up',
  event: MouseEvent,
  point: { x: number; y: number },
): HumanInput {
  const button = BUTTONS.find(({ index, mask }) => (action === 'move' ? event.buttons & mask : event.button === index));
  return { type: 'mouse', action, ...point, button: button?.name ?? 'none', clicks: event.detail };
}
