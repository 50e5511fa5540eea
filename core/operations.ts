/** Has one of these operations done outside the kernel. */
export type Performer<Operations> = <Name extends keyof Operations>(
  name: Name,
  args: Operations[Name] extends (args: infer Args) => unknown ? Args : never,
  signal?: AbortSignal,
) => Promise<Operations[Name] extends (args: never) => infer Result ? Result : never>;

/** The same operations, as they are carried out. */
export type Performed<Operations> = {
  [Name in keyof Operations]: Operations[Name] extends (args: infer Args) => infer Result
    ? (args: Args, signal: AbortSignal) => Promise<Result>
    : never;
};

/** A frame's document, by the isolated world of its page script. */
export interface InWorld {
  session?: string;
  world: string;
}
