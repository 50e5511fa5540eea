/** The page script's methods that tell whether the agent's work is over. */
export interface IdleApi {
  /** Starts to count timers and animations as the agent's own. One stroke is one click or key. */
  beginWork(isOneStroke: boolean): void;
  /** True when nothing that the agent started is under way. `painted` waits for a frame first; `downloads` of the work have begun. */
  waitForIdle(options: { painted: boolean; brief: boolean; downloads: number }): boolean;
  nextFrame(): void;
  /** How many of the looks at it, this one included, have found more text since the input. */
  textGrowth(): number;
  /** What stands in place of an app that has yet to draw itself. */
  startScreen(): 'spinner' | 'blank' | null;
}
