/** The page script's methods that one module carries out alone. */
export { aim, aimThrough, elementAt, focus, focused } from './actions/aim.ts';
export { dropped, watchDrag } from './actions/drop.ts';
export { armAgainstKeys, armKeys, armPointer, armPress, beginWork, disarm } from './actions/input-guard.ts';
export { describeNode as describe, inspect, prepare } from './actions/prepare.ts';
export { uploadOutcome, watchUpload } from './actions/upload-check.ts';
export { pendingProbes, takeListenerRoots, takeShadowHosts } from './dom/cdp-probes.ts';
export { checkTyped, lostText } from './fields/blur-check.ts';
export { segments } from './fields/date-segments.ts';
export { copies, paste, rewrite, selectText } from './fields/editors.ts';
export { abilities, assign, slider } from './fields/fields.ts';
export { holds, textIn } from './fields/read-back.ts';
export { nextFrame } from './idle/page-idle.ts';
export { cursor } from './overlay/cursor.ts';
export * from './queries/methods.ts';
export { cover, coverFrame, texts, uncover } from './secrets/screenshot-mask.ts';
export { typeSecret } from './secrets/type-secret.ts';
export * from './select/methods.ts';
export * from './snapshot/methods.ts';
