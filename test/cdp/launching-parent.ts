// A program that launches a browser, leaves a page in it that objects to closing, and exits when it is sent a line.
import { launchChrome } from '../../cdp/launch/launch.ts';

const { transport, profile } = await launchChrome({ headless: true });
let id = 0;
const send = (method, params, sessionId) =>
  new Promise((resolve) => {
    const mine = ++id;
    transport.messages.subscribe((message) => message.id === mine && resolve(message.result));
    transport.send({ id: mine, method, params, sessionId });
  });

const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
const expression = 'onbeforeunload = (event) => event.preventDefault(); setTimeout(() => alert("wait"))';
await send('Runtime.evaluate', { expression, userGesture: true }, sessionId);
process.stdin.on('data', () => process.exit(0));
process.stdout.write(profile);
