export { nextFrame } from './page-idle.ts';
export { textGrowth } from './progress.ts';
export { startScreen } from './start-screen.ts';
