/** Behaviour tests that cannot hold through the extension, each under the limit that docs/extension.md gives for it. */
export const EXCEPTIONS: { limit: string; tests: string[] }[] = [
  { limit: 'PDFs', tests: ['is named as one, and read by page', 'a PDF that is '] },
  { limit: 'Shared workers', tests: ['from a shared worker'] },
  { limit: 'The popup blocker', tests: ['a tab that the page opens by itself'] },
  { limit: 'A script that never ends', tests: ['alerts without end can be left', 'asks without end can be left'] },
];
