import { useEffect, useState } from 'react';
import type { ListedTab } from '../panel-protocol.ts';
import { isReachable } from '../worker/allowed-urls.ts';
import { describeTabs } from '../worker/shared-tabs.ts';
import type { Send } from './use-worker.ts';

/** The tab beside this panel. */
function useFrontTab(): ListedTab | undefined {
  const [tab, setTab] = useState<ListedTab>();
  useEffect(() => {
    async function look() {
      const [[front], described] = await Promise.all([
        chrome.tabs.query({ active: true, currentWindow: true }),
        describeTabs(),
      ]);
      setTab(described.get(front?.id));
    }
    const events = [chrome.tabs.onActivated, chrome.tabs.onUpdated];
    for (const event of events) event.addListener(look);
    void look();
    return () => {
      for (const event of events) event.removeListener(look);
    };
  }, []);
  return tab;
}

function TabRow({ tab, shared, send }: { tab: ListedTab; shared: boolean; send: Send }) {
  const title = tab.title || 'New tab';
  const verb = shared ? 'Take back' : 'Share';
  return (
    <li className="tab" data-shared={shared}>
      <button
        type="button"
        className="tab-name"
        title="Show this tab"
        onClick={() => send({ type: 'show-tab', tabId: tab.tabId })}
      >
        <bdi>{title}</bdi>
        <span className="hint">
          {[URL.parse(tab.url)?.host, shared ? '' : 'not shared'].filter(Boolean).join(' · ')}
        </span>
      </button>
      <button
        type="button"
        className={shared ? 'button' : 'button primary'}
        aria-label={`${verb} ${title}`}
        onClick={() => send({ type: shared ? 'take-back' : 'share', tabId: tab.tabId })}
      >
        {verb}
      </button>
    </li>
  );
}

export function TabList({ tabs, send }: { tabs: ListedTab[]; send: Send }) {
  const front = useFrontTab();
  const offered = front && isReachable(front.url) && tabs.every(({ tabId }) => tabId !== front.tabId) ? [front] : [];
  return (
    <section aria-labelledby="tabs">
      <h2 id="tabs">Tabs</h2>
      <ul className="rows">
        {[...tabs, ...offered].map((tab) => (
          <TabRow key={tab.tabId} tab={tab} shared={tab !== front} send={send} />
        ))}
      </ul>
      {tabs.length === 0 && (
        <p className="hint">
          An agent sees only the web pages that you share and the tabs that it opens, all with your logins.
        </p>
      )}
    </section>
  );
}
