import { isOpen } from '../../core/supervision.ts';
import type { PanelOrder, PanelState } from '../panel-protocol.ts';

interface PanelsOptions {
  state(): PanelState;
  onOrder(order: PanelOrder): void;
  onOpenOrClose(): void;
}

/** The open side panels, one for each window. */
export class Panels {
  readonly #ports = new Set<chrome.runtime.Port>();
  readonly #state: PanelsOptions['state'];
  #badge?: string;

  constructor({ state, onOrder, onOpenOrClose }: PanelsOptions) {
    this.#state = state;
    chrome.runtime.onConnect.addListener((port) => {
      // The panel's page can also be opened in a tab. Agents work in tabs, so there it gets no say.
      if (port.sender?.tab || port.sender?.url !== chrome.runtime.getURL('panel.html')) return port.disconnect();
      this.#ports.add(port);
      port.onDisconnect.addListener(() => this.#ports.delete(port) && onOpenOrClose());
      port.onMessage.addListener(onOrder);
      port.postMessage(state());
      onOpenOrClose();
    });
  }

  get anyIsOpen(): boolean {
    return this.#ports.size > 0;
  }

  update(): void {
    const state = this.#state();
    for (const port of this.#ports) port.postMessage(state);
    const badge = String(state.agents.flatMap(({ cards }) => cards.filter(isOpen)).length || '');
    if (badge !== this.#badge) void chrome.action.setBadgeText({ text: badge });
    this.#badge = badge;
  }
}
