import { connect, launch, RecordingBackend } from '../../index.ts';
import { launchPlaywright } from '../cdp/playwright.ts';
import { openHumanBrowser } from '../extension/human-browser.ts';
import { backendContract, CANNED } from './backend-contract.ts';

backendContract('RecordingBackend', async (options) => ({
  browser: await connect({ ...options, backend: new RecordingBackend(CANNED) }),
}));

backendContract('CDP', async (options) => ({ browser: await launch({ ...options, headless: true }) }));

backendContract('Playwright', async (options) => {
  const chrome = await launchPlaywright();
  return { browser: await connect({ ...options, page: await chrome.newPage() }), dispose: () => chrome.close() };
});

backendContract('the extension', async (options) => {
  const human = await openHumanBrowser();
  return { browser: await connect({ ...options, extension: true }), dispose: human.close };
});
