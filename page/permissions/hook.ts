/** Runs in the page's own world. Chrome tells a debugger nothing of a request for a permission. */
import type { Permission } from '../../core/overrides.ts';
import { PERMISSION_EVENT } from './event.ts';

function hook(owner: object | undefined, method: string, asksFor: (first: unknown) => Permission[]): void {
  const native: unknown = owner && Reflect.get(owner, method);
  if (!owner || typeof native !== 'function') return;
  const apply: ProxyHandler<typeof native>['apply'] = (target, self, args) => {
    for (const name of asksFor(args[0])) dispatchEvent(new Event(PERMISSION_EVENT + name));
    return Reflect.apply(target, self, args);
  };
  Reflect.set(owner, method, new Proxy(native, { apply }));
}

hook(globalThis.Notification, 'requestPermission', () => ['notifications']);
hook(globalThis.PushManager?.prototype, 'subscribe', () => ['notifications']);
hook(Navigator.prototype, 'requestMIDIAccess', () => ['midi']);
for (const method of ['getCurrentPosition', 'watchPosition'])
  hook(Geolocation.prototype, method, () => ['geolocation']);
for (const method of ['read', 'readText']) hook(globalThis.Clipboard?.prototype, method, () => ['clipboard-read']);
hook(globalThis.MediaDevices?.prototype, 'getUserMedia', (wanted) => {
  const { video, audio } = (wanted ?? {}) as MediaStreamConstraints;
  return [...(video ? (['camera'] as const) : []), ...(audio ? (['microphone'] as const) : [])];
});
