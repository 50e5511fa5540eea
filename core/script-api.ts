import type { Failure } from './failure.ts';
import type { InWorld } from './operations.ts';

/** The isolated world in which a script may read the document unasked, and the global that holds its methods. */
export const READER_WORLD = 'reinsReader';

/** A value's JSON is cut at this many characters before it leaves the page. */
export const LONGEST_JSON = 40_000;

/** Why a script is more than a reading. */
export type ScriptConcern = 'effects' | 'secret';

/** A value as JSON, or the first lines of what was thrown. */
export type ScriptOutcome = { json: string } | { thrown: string };

/** `node` is `el` in the script. */
export type PlacedScript = InWorld & { frame: string; node?: number; source: string };

/** One of a page's WebMCP tools. All of it is the page's own word. */
export interface PageTool {
  name: string;
  description: string;
  inputSchema?: unknown;
  isConsequential?: boolean;
  /** The form that it fills, by CDP's id. */
  form?: number;
  submitsForm?: boolean;
}

export interface ScriptOperations {
  /** Runs a script where it can change nothing, and sees neither cookies nor the page's own objects. Null if the document has gone. */
  readScript(args: PlacedScript): ScriptOutcome | { concern: ScriptConcern } | Failure | null;
  /** Runs it as the page's own up to its first pause, and gives the handle of its outcome. Chrome ends it after `timeout`. */
  startScript(args: PlacedScript & { timeout?: number }): number;
  /** What is wrong with a tool's input. */
  checkToolInput(args: { schema: unknown; input: unknown }): string[];
  startTool(args: { session?: string; frame: string; name: string; input: unknown }): number;
  outcomeOf(args: { handle: number }): ScriptOutcome;
}
