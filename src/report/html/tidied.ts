import { shortened } from '../../common/words.ts';
import { printable } from '../safe-text.ts';

const MAX_TEXT = 1000;
/** These must stay whole to work as links. `Link` tidies what is shown of them. */
const ADDRESS_FIELDS = new Set([
  'url',
  'redirects',
  'canonical',
  'example',
  'file',
  'linkedFrom',
  'topUrls',
  'removed',
  'added',
]);

/** JSX escapes markup. This cuts long text too, and spells out controls and direction marks. */
export function tidied<Data>(data: Data): Data {
  if (typeof data === 'string') return printable(shortened(data, MAX_TEXT)) as Data;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(tidied) as Data;
  return Object.fromEntries(
    Object.entries(data).map(([key, it]) => [key, ADDRESS_FIELDS.has(key) ? it : tidied(it)]),
  ) as Data;
}
