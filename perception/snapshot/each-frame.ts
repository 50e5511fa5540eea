import type { FrameTree } from '../../cdp/frame-tree.ts';
import type { PageFrame } from '../../cdp/page-frame.ts';
import type { Clock } from '../../core/clock.ts';
import { resolveProbes } from './cdp-probes.ts';
import { FRAME_PATIENCE } from './snapshot.ts';

export interface Page {
  tree: FrameTree;
  clock: Clock;
}

export interface FrameAnswer<Answer> {
  frame: PageFrame;
  doc: string;
  answer: Answer;
}

/** Runs a walk of the whole frame, and again if there were listeners or closed shadow roots that it did not know. */
export async function walkFrame<Answer>(
  { tree }: Page,
  frame: PageFrame,
  ask: (frame: PageFrame) => Promise<Answer>,
): Promise<FrameAnswer<Answer>> {
  await tree.adoptChildren(frame);
  const { doc } = frame;

  for (let round = 0; ; round++) {
    const [answer, pendingProbes] = await Promise.all([ask(frame), frame.call('pendingProbes')]);
    const found = round < 4 && (await resolveProbes(frame, pendingProbes));
    if (!found || !(found.roots || (found.listeners && round === 0))) return { frame, doc, answer };
  }
}

const framesIn = (answer: object) => ('frames' in answer ? (answer.frames as string[]) : []);

/** Asks every visible frame, parents first. A child that does not answer is passed over. */
export async function askFrames<Answer extends object>(
  page: Page,
  ask: (frame: PageFrame) => Promise<Answer>,
  childrenOf: (answer: Answer) => string[] = framesIn,
  from = page.tree.main,
): Promise<FrameAnswer<Answer>[]> {
  const own = await walkFrame(page, from, ask);
  const children = childrenOf(own.answer)
    .flatMap((id) => page.tree.get(id) ?? [])
    .filter((child) => !child.unreachable);
  const patience = FRAME_PATIENCE + children.length * 100;
  const inner = children.map((child) =>
    child.unlessSilent(page.clock, patience, () => askFrames(page, ask, childrenOf, child)).catch(() => undefined),
  );
  return [own, ...(await Promise.all(inner)).flatMap((answers) => answers ?? [])];
}
