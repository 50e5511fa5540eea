import { linkToPlaywright } from '../../cdp/remote/playwright-link.ts';
import { launchPlaywright } from './playwright.ts';
import { transportContract } from './transport-contract.ts';

transportContract('a Playwright page', async () => {
  const chrome = await launchPlaywright();
  const { transport } = await linkToPlaywright(await chrome.newPage());
  return { transport, dispose: () => chrome.close() };
});
