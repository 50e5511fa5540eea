export { successors } from '../queries/locate.ts';
export { botEvidence } from './bot-evidence.ts';
export { capture } from './capture.ts';
