import type { CdpEvent, Session } from '../../cdp/connection.ts';
import { cut } from '../../core/text.ts';
import type { TabRuntime } from './tab-runtime.ts';

const LONGEST_ALERT = 2_000;

/** The agent's step or navigation is under way, or a script that it set off still holds the page. */
const isAgentAtWork = ({ work, isInCall, hung }: TabRuntime) => work.cause !== 'page' && (isInCall || hung.size > 0);

const hasNoOwner = (tab: TabRuntime) => tab.isOwn || tab.kernel.link.scripted === true;

/** Whether a dialog that opens now is the agent's to answer. In a person's own tab, it is theirs unless a step opened it. */
export function isAgentsDialog(tab: TabRuntime): boolean {
  return hasNoOwner(tab) || isAgentAtWork(tab);
}

/** An alert stays open wherever a person may have caused it, or may be reading it. */
function closesAlerts(tab: TabRuntime): boolean {
  if (tab.humanIsHere) return false;
  return isAgentAtWork(tab) || (hasNoOwner(tab) && (tab.isInCall || !tab.kernel.link.visible));
}

/** Answers the dialogs that need no step. True when the event is dealt with. */
export function answerDialog(tab: TabRuntime, { method, params }: CdpEvent, session: Session): boolean {
  if (method !== 'Page.javascriptDialogOpening' || params.type === 'beforeunload') return false;
  if (params.type === 'alert' && closesAlerts(tab)) {
    session.post('Page.handleJavaScriptDialog', { accept: true });
    const text = cut(params.message, LONGEST_ALERT);
    tab.notify({ kind: 'alert', text });
    tab.kernel.ports.emit({ kind: 'activity', activity: { type: 'alert', tab: tab.id, text } });
    return true;
  }
  if (!tab.isBeingLeft) return false;
  // Its question was dismissed so that the page can be left, and it asks again.
  tab.stopScript(session, 'kept opening dialogs');
  session.post('Page.handleJavaScriptDialog', { accept: false });
  return true;
}
