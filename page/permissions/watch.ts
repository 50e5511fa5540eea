import { PERMISSIONS } from '../../core/overrides.ts';
import { PERMISSION_BINDING } from '../../core/page-api.ts';
import { listen } from '../dom/listen.ts';
import { PERMISSION_EVENT } from './event.ts';

async function tellUnlessGranted(name: string): Promise<void> {
  const { state } = await navigator.permissions.query({ name: name as PermissionName });
  const tell: unknown = Reflect.get(globalThis, PERMISSION_BINDING);
  if (state !== 'granted' && typeof tell === 'function') tell(name);
}

export function watchPermissions(): void {
  for (const name of PERMISSIONS) listen(PERMISSION_EVENT + name, () => void tellUnlessGranted(name).catch(() => {}));
}
