import { AnyMap, isIgnored, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { Session } from '../../cdp/connection.ts';
import { digestOf } from '../../core/digest.ts';
import type { CodePlace } from '../../core/log-api.ts';
import { originOf } from '../../core/url.ts';
import { keepNewest } from './keep-newest.ts';

const MOST_KEPT = 6;
const LARGEST = 30_000_000;
const NAMED_MAP = /\/\/[#@] ?sourceMappingURL=(\S+)\s*(?:\/\/[#@] ?sourceURL=\S+\s*)?$/;

/** It goes through the browser, for its proxy and its network, but with no cookies: the page has chosen the address. */
async function download(session: Session, frameId: string, url: string): Promise<string> {
  const options = { disableCache: false, includeCredentials: false };
  const { stream: handle } = (await session.send('Network.loadNetworkResource', { frameId, url, options })).resource;
  const parts: Buffer[] = [];
  for (let size = 0, isWhole = !handle; handle && !isWhole && size < LARGEST; ) {
    const { data, base64Encoded, eof } = await session.send('IO.read', { handle });
    parts.push(Buffer.from(data, base64Encoded ? 'base64' : 'utf8'));
    size += data.length;
    isWhole = eof;
  }
  if (handle) session.post('IO.close', { handle });
  return Buffer.concat(parts).toString();
}

/** Finds where a script's code was written. */
export class SourceMaps {
  /** By a script's address and content, since a dev server changes the one under the other. */
  readonly #maps = new Map<string, Promise<TraceMap | undefined>>();

  /** `frames` may have loaded the scripts. A place that no map knows stays as it is. */
  async originalsOf(session: Session, frames: string[], places: CodePlace[]): Promise<CodePlace[]> {
    const urls = [...new Set(places.map(({ url }) => url))];
    const maps = await Promise.all(urls.map((url) => this.#mapOf(session, frames, url).catch(() => undefined)));
    return places.map((place) => {
      const map = maps[urls.indexOf(place.url)];
      const found = map && originalPositionFor(map, { line: place.line, column: place.column - 1 });
      if (!map || !found?.source || found.line === null) return place;
      return { url: found.source, line: found.line, column: found.column + 1, isLibrary: isIgnored(map, found.source) };
    });
  }

  async #mapOf(session: Session, frames: string[], url: string): Promise<TraceMap | undefined> {
    const loaded = frames.map(async (frameId) => ({
      frameId,
      ...(await session.send('Page.getResourceContent', { frameId, url })),
    }));
    const { frameId, content } = await Promise.any(loaded);
    const named = NAMED_MAP.exec(content.slice(Math.max(0, content.lastIndexOf('sourceMappingURL=') - 4)))?.[1];
    const address = named && URL.parse(named, url);
    const isInline = address && address.protocol === 'data:';
    if (!address || (!isInline && address.origin !== originOf(url))) return undefined;
    const key = `${url} ${digestOf(content)}`;
    const read = () =>
      isInline ? fetch(address).then((inline) => inline.text()) : download(session, frameId, address.href);
    const map = this.#maps.get(key) ?? read().then((text) => new AnyMap(text, isInline ? url : address.href));
    keepNewest(this.#maps.set(key, map), MOST_KEPT);
    return map;
  }
}
