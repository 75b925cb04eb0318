import type { OneOrMany, PresetName } from './config.ts';

export const anyParameter = (name: string) => [`/*?${name}=`, `/*&${name}=`];
// A bare `/cart` would also close `/cartridges`.
export const pageAndBelow = (path: string) => [`${path}$`, `${path}?`, `${path}/`];

interface Preset {
  readonly allow?: OneOrMany<string>;
  readonly disallow?: OneOrMany<string>;
}

/** Each is a group for `*`. None closes scripts or styles, which crawlers need to see a page. */
export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  open: {},
  closed: { disallow: '/' },
  wordpress: { disallow: '/wp-admin/', allow: '/wp-admin/admin-ajax.php' },
  shop: {
    disallow: [
      ...['/cart', '/checkout', '/account', '/search'].flatMap(pageAndBelow),
      ...['sort', 'sort_by', 'orderby', 'add-to-cart'].flatMap(anyParameter),
    ],
  },
};
