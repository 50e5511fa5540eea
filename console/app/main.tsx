import { createRoot } from 'react-dom/client';
import { InspectorPage } from '../charts/inspector-page.tsx';
import { StoryPage } from '../story/story-page.tsx';
import { ConsolePage } from './console-page.tsx';
import type { PageData } from './page-data.ts';

function Page(data: PageData) {
  if (data.page === 'story') return <StoryPage {...data} />;
  return data.page === 'inspector' ? <InspectorPage /> : <ConsolePage />;
}

const root = document.getElementById('root');
if (root) createRoot(root).render(<Page {...JSON.parse(document.getElementById('data')?.textContent ?? '')} />);
