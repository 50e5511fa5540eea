/** What differs by platform is a function of this, so that any platform can test the others. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
}
