import type { ShownStory } from '../story/shown-story.ts';

/** What a page is given in its own HTML. With `hasRelay`, its WebSocket speaks Stately's inspection protocol. */
export type PageData = { page: 'console' | 'inspector' } | { page: 'story'; story: ShownStory; hasRelay?: boolean };
