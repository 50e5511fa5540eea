import type { InWorld } from './operations.ts';

/** Line and column count from 1. */
export interface CodePlace {
  url: string;
  line: number;
  column: number;
  /** Its source map says that it is none of the app's own code. */
  isLibrary?: boolean;
}

/** What a developer reads of a page beside its content. Each gives text that is masked and scrubbed. */
export interface LogOperations {
  describeRequest(args: { requestId: string; hasAnswer: boolean }): string;
  /** Logged objects as JSON. One that has gone with its page is null. */
  describeObjects(args: { session?: string; objects: string[] }): (string | null)[];
  mapPlaces(args: { session?: string; frames: string[]; places: CodePlace[] }): CodePlace[];
  /** A line for each cookie and each entry of web storage. Unless `hasAllCookies`, those that scripts cannot see are missing. */
  readStorage(args: InWorld): { lines: string[]; hasAllCookies: boolean };
}
