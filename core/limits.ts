/** Every size and time limit that the manual states. Token counts are o200k, times milliseconds. */
export const LIMITS = {
  outlineTokens: 1_300,
  findTokens: 1_000,
  readTokens: 4_000,
  replyTokens: 10_000,
  batchSteps: 20,
  stepCharacters: 100_000,
  settingsBytes: 1_000_000,
  /** Files that a page may save after a click or key, and after a load. */
  downloads: { input: 20, load: 1 },
  pdfBytes: 30_000_000,
  /** The body of a request whose event is larger than this is not read. */
  requestEventBytes: 16_000_000,
  imageSide: 1_990,
  localFileBytes: 50_000_000,
  flowBytes: 5_000_000,
  listBytes: 20_000_000,
  listRows: 100_000,
} as const;

export const WAITS = {
  /** For a name to appear, or a target to stop moving, be uncovered or be enabled. */
  target: 2_000,
  /** The same, in a page whose requests have outlasted the wait for them. */
  targetWhileLoading: 6_000,
  afterAction: 5_000,
  afterContentLoaded: 2_500,
  /** After that, in all, for an app that shows only that it is starting. */
  start: 10_000,
  firstByte: 20_000,
  /** For a script that holds the page. */
  script: 5_000,
  /** For a script of the agent's to return or pause. It is ended before it would count as holding the page. */
  ownScript: 4_000,
  /** After this much of its call, `collect` stops where it can go on. */
  collect: 22_000,
  waitStep: 20_000,
  /** For a human, before a call answers `handoff`. */
  human: 25_000,
  /** Leaves time to look at the page and still answer within 30 s. */
  call: 27_500,
  handoffExpiry: 15 * 60_000,
} as const;

/** The defaults of the HTTP server and of the shell commands' daemon. */
export const SERVING = {
  clients: 32,
  /** Longer than a handoff stays open, so that a slow human still finds the tab. */
  idleSeconds: 1_800,
} as const;
