/** The code with which a server that is ending closes a page's WebSocket. After any other, the page tries again. */
export const CLOSED_FOR_GOOD = 4_000;

/** The console's server speaks at least this often, so that silence shows a connection to be dead. */
export const HEARTBEAT_MS = 1_000;
