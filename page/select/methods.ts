export { reveal, scroll } from '../actions/scroll.ts';
export { beginChoice, findOption, refusedChoice } from './custom.ts';
export { choose, chosenInstead, matchOptions } from './native.ts';
export { diffSelection, leftAfterChoice } from './selection.ts';
