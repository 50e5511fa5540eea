export { reveal, scroll } from '../actions/scroll.ts';
export { beginChoice, diffSelection, findOption, refusedChoice } from './custom.ts';
export { choose, chosenInstead, matchOptions } from './native.ts';
