/** What `set` can change in a tab. */
export const OVERRIDES = [
  'viewport',
  'device',
  'scheme',
  'motion',
  'locale',
  'timezone',
  'location',
  'network',
  'permission',
] as const;

export type OverrideName = (typeof OVERRIDES)[number];

/** By the names of the Permissions API. */
export const PERMISSIONS = [
  'geolocation',
  'notifications',
  'camera',
  'microphone',
  'clipboard-read',
  'clipboard-write',
  'midi',
  'local-network-access',
] as const;

export type Permission = (typeof PERMISSIONS)[number];

export interface Size {
  width: number;
  height: number;
}

export interface Device extends Size {
  pixelRatio: number;
  userAgent: string;
  platform: 'iOS' | 'Android';
}

/** How a tab differs from its browser. What is absent is the browser's own. */
export interface Overrides {
  viewport?: Size;
  device?: Device;
  scheme?: 'light' | 'dark';
  motion?: 'reduce' | 'no-preference';
  locale?: string;
  timezone?: string;
  location?: { latitude: number; longitude: number };
  network?: 'offline' | 'slow';
  /** With an `origin`, a permission is for that one alone; else for any that the tab shows. */
  permission?: { name: Permission; origin?: string }[];
}

/** An answer that Reins gives in the server's place. */
export interface Mock {
  /** Absent for any. */
  method?: string;
  /** A path or a whole address, in which `*` stands for any text. */
  pattern: string;
  outcome: number | 'abort';
  body: string;
  /** A body that a page might run is given only to pages of this origin. */
  runsOn?: string;
}
