import type { Settings } from '../../core/settings.ts';
import { request } from '../transports/request.ts';
import type { Transport } from '../transports/transport.ts';

export type Viewport = NonNullable<Settings['viewport']>;

const HEADLESS_VIEWPORT: Viewport = { width: 1280, height: 720 };

/** A visible window keeps the size that Chrome gives it, unless one is asked for. */
export function viewportFor({ headless, viewport }: Pick<Settings, 'headless' | 'viewport'>): Viewport | undefined {
  return viewport ?? (headless ? HEADLESS_VIEWPORT : undefined);
}

/** Waits until the browser answers, and sizes the window that it started with. */
export async function fitFirstWindow(transport: Transport, viewport: Viewport | undefined): Promise<void> {
  const { targetInfos } = await request(transport, 'Target.getTargets', { filter: [{ type: 'page' }] });
  const [tab] = targetInfos;
  if (tab && viewport) await fitWindow(transport, tab.targetId, viewport);
}

/** Sizes a tab's window so that the page, and that of each later tab in it, is exactly this large. */
export async function fitWindow(transport: Transport, targetId: string, viewport: Viewport): Promise<void> {
  try {
    const { windowId } = await request(transport, 'Browser.getWindowForTarget', { targetId });
    await request(transport, 'Browser.setContentsSize', { windowId, ...viewport });
  } catch {
    // An older Chrome lacks the command, and keeps the near fit of `--window-size`.
  }
}
