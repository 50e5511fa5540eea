export { botEvidence } from './bot-evidence.ts';
export { capture } from './capture.ts';
export { successors } from './successors.ts';
