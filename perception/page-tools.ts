import type { Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import type { PageFrame } from '../cdp/page-frame.ts';
import { type Failure, failure, isFailure } from '../core/failure.ts';
import type { PageTool } from '../core/script-api.ts';
import { parseTarget } from '../core/target.ts';
import { cut, folded, squeeze } from '../core/text.ts';
import { estimateTokens } from '../core/tokens.ts';
import { originOf } from '../core/url.ts';
import { escapeText, quote } from '../policy/fence.ts';
import type { Locator } from './candidates.ts';

const MOST_KEPT = 500;
/** The share of an outline that tools may take. */
const TOKENS = 300;
const LONGEST = { name: 130, input: 160, description: 140 };

/** A tool is no element, so its ref stands for a node below zero. */
type Kept = PageTool & { frameId: string; node: number };
export type FoundTool = Kept & { frame: PageFrame };

type Schema = { type?: unknown; enum?: unknown[]; properties?: Record<string, Schema | null>; required?: unknown };

/** A schema's top level, as TypeScript would write it. */
function signatureOf(schema: unknown): string {
  const { properties, required } = (schema ?? {}) as Schema;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => {
    const type = Array.isArray(field?.enum) ? field.enum.map((each) => JSON.stringify(each)).join('|') : field?.type;
    return `${name}${Array.isArray(required) && required.includes(name) ? '' : '?'}${typeof type === 'string' ? `: ${type}` : ''}`;
  });
  return `{${cut(fields.join(', '), LONGEST.input)}}`;
}

/** The WebMCP tools that a tab's frames offer, and which of them its caller has been told of. */
export class PageTools {
  /** By frame and name. */
  readonly #tools = new Map<string, Kept>();
  #told = new Map<string, string>();
  #count = 0;

  constructor(
    events$: Observable<CdpEvent>,
    private readonly tab: Omit<Locator, 'perceiver'>,
  ) {
    events$.subscribe((event) => this.#note(event));
  }

  /** The lines for an outline, or what has changed since the last. Only frames that are on show count. */
  report(frames: PageFrame[]): { whole: string[]; changed: string[] } {
    const tools = this.#all.filter(({ frame }) => frames.includes(frame));
    const now = new Map(tools.map((tool) => [this.#refOf(tool), this.#print(tool)]));
    const added = [...now].flatMap(([ref, line]) =>
      this.#told.get(ref) === line ? [] : `${this.#told.has(ref) ? '~' : '+'} ${line}`,
    );
    const removed = [...this.#told.keys()].flatMap((ref) => (now.has(ref) ? [] : `- [${ref}] tool`));
    this.#told = now;
    return { whole: fitted([...now.values()], TOKENS), changed: fitted([...added, ...removed], TOKENS) };
  }

  get tokens(): number {
    return Math.min(TOKENS, this.#tools.size * 50);
  }

  /** The lines of the tools that mention all of a query's words. */
  search(query: string, tokens: number): string[] {
    const words = folded(query).split(' ');
    const found = this.#all.filter(({ name, description }) =>
      words.every((word) => folded(`tool ${name} ${description}`).includes(word)),
    );
    return fitted(
      found.map((tool) => this.#print(tool)),
      tokens,
    );
  }

  /** A target may be a ref, `tool "name"` or the bare name. */
  named(target: string): FoundTool | undefined {
    const parsed = parseTarget(target);
    const entry = 'ref' in parsed ? this.tab.refs.get(parsed.ref) : undefined;
    if (entry)
      return this.#all.find(
        ({ frame, name }) => entry.node < 0 && name === entry.name && frame === this.tab.tree.frameOf(entry),
      );
    const name = isFailure(parsed)
      ? target.trim()
      : 'name' in parsed && (parsed.role ?? 'tool') === 'tool' && parsed.name;
    // A frame must not take a call that is meant for the page's own tool.
    const found = this.#all.filter((tool) => tool.name === name);
    return found.find(({ frame }) => !frame.parent) ?? (found.length === 1 ? found[0] : undefined);
  }

  missing(): Failure {
    const shown = this.search('', TOKENS).join('\n');
    return shown
      ? { ...failure('not-found', 'That names no one tool of the page. It has these.'), shown }
      : failure(
          'not-found',
          'The page offers no tools here. They need WebMCP, which a Chrome that Reins did not launch has only if started with --enable-features=WebMCP.',
        );
  }

  get #all(): FoundTool[] {
    return [...this.#tools.values()].flatMap((tool) => {
      const frame = this.tab.tree.get(tool.frameId);
      return frame ? { ...tool, frame } : [];
    });
  }

  #refOf({ node, name, frame }: FoundTool): string {
    const control = { node, role: 'tool', name, row: '', rowText: '', states: [] };
    return this.tab.refs.show(control, { owner: frame, doc: frame.doc }, this.tab.id);
  }

  #print(tool: FoundTool): string {
    const { name, description, inputSchema, frame } = tool;
    const origin = originOf(frame.url);
    const from = origin === originOf(this.tab.tree.main.url) ? '' : ` (from ${origin})`;
    const rest = squeeze(`${signatureOf(inputSchema)}${from} ${cut(squeeze(description), LONGEST.description)}`);
    return `[${this.#refOf(tool)}] tool ${quote(cut(name, LONGEST.name))} ${escapeText(rest)}`;
  }

  /** Chrome tells of no removal when a document goes. */
  #note({ method, params }: CdpEvent): void {
    const keyOf = ({ frameId, name }: { frameId: string; name: string }) => `${frameId} ${name}`;
    if (method === 'WebMCP.toolsAdded')
      for (const tool of params.tools.slice(0, MOST_KEPT - this.#tools.size)) {
        const earlier = this.tab.refs
          .inDocument(this.tab.tree.get(tool.frameId)?.doc ?? '')
          .find(({ node, name }) => node < 0 && name === tool.name);
        this.#tools.set(keyOf(tool), { ...tool, node: earlier?.node ?? -++this.#count });
      }
    if (method === 'WebMCP.toolsRemoved') for (const tool of params.tools) this.#tools.delete(keyOf(tool));
    if (method === 'Page.frameNavigated')
      for (const [key, { frameId }] of this.#tools)
        if (frameId === params.frame.id || !this.tab.tree.get(frameId)) this.#tools.delete(key);
  }
}

function fitted(lines: string[], tokens: number): string[] {
  let left = tokens;
  const kept = lines.filter((line) => {
    left -= estimateTokens(line);
    return left >= 0;
  });
  return kept.length < lines.length
    ? [...kept, `... ${lines.length - kept.length} more tools (find with role tool)`]
    : kept;
}
