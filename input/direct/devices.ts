import type { Device } from '../../core/overrides.ts';

const safari = (system: string) =>
  `Mozilla/5.0 (${system} 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Mobile/15E148 Safari/604.1`;
const chrome = (kind: string) =>
  `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 ${kind}Safari/537.36`;

const IPHONE = { platform: 'iOS', pixelRatio: 3, userAgent: safari('iPhone; CPU iPhone OS') } as const;
const IPAD = { platform: 'iOS', pixelRatio: 2, userAgent: safari('iPad; CPU OS') } as const;
const ANDROID = { platform: 'Android', pixelRatio: 3, userAgent: chrome('Mobile ') } as const;

/** Screens in CSS pixels. The first whose pattern fits a name is meant. */
const DEVICES: [RegExp, Device][] = [
  [/^iphone se/, { ...IPHONE, width: 375, height: 667, pixelRatio: 2 }],
  [/^iphone.* (max|plus)$/, { ...IPHONE, width: 430, height: 932 }],
  [/^iphone (14 pro|1[5-7])/, { ...IPHONE, width: 393, height: 852 }],
  [/^(iphone( 1[2-4]( pro)?)?|phone|mobile)$/, { ...IPHONE, width: 390, height: 844 }],
  [/^(pixel( [6-9])?|android)$/, { ...ANDROID, width: 412, height: 915, pixelRatio: 2.625 }],
  [/^galaxy( s2\d)?$/, { ...ANDROID, width: 360, height: 780 }],
  [/^ipad pro/, { ...IPAD, width: 1_024, height: 1_366 }],
  [/^ipad mini/, { ...IPAD, width: 768, height: 1_024 }],
  [/^(ipad( air)?|tablet)$/, { ...IPAD, width: 820, height: 1_180 }],
];

export const DEVICE_NAMES =
  'phone, tablet, iPhone SE, iPhone 12 to 17, Pixel, Galaxy, iPad, iPad Mini or iPad Pro, and landscape after any';

export function deviceNamed(text: string): Device | undefined {
  const [, name = '', turned] = /^(.*?)( landscape)?$/.exec(text.toLowerCase().replace(/[\s_-]+/g, ' ')) ?? [];
  const device = DEVICES.find(([pattern]) => pattern.test(name))?.[1];
  return device && turned ? { ...device, width: device.height, height: device.width } : device;
}
