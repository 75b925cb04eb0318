import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { formatNumber } from '../common/words.ts';
import { decode, type Html } from './decode.ts';
import { type MetaTag, readMetaTags } from './meta-tags.ts';

export interface Page {
  readonly metaTags: readonly MetaTag[];
  /** The first canonical link in the head. */
  readonly canonical: string | undefined;
  readonly scripts: readonly string[];
  readonly stylesheets: readonly string[];
  readonly images: readonly string[];
  /** How many addresses are past the limits, and so in none of the above. */
  readonly omitted: number;
}

const MAX_ADDRESSES = 100_000;
const MAX_URL_LENGTH = 16_384;
/** A long `<base>` is copied into every address, so together they can outgrow the page. */
const MAX_TOTAL_LENGTH = 20_000_000;

export const ADDRESS_LIMITS = `the limit is ${formatNumber(MAX_ADDRESSES)} on a page, with ${formatNumber(MAX_URL_LENGTH)} characters in one and ${formatNumber(MAX_TOTAL_LENGTH)} in all`;

/** An address ends at a space, so it may have commas inside. Its descriptor ends at a comma. */
const SRCSET_CANDIDATE = /([^\t\n\f\r ,](?:[^\t\n\f\r ]*[^\t\n\f\r ,])?)[^,]*/g;
const ESCAPED_IN_QUERY = ` "#'<>`;

/** Parses once. Addresses are absolute, distinct, and http or https. */
export function readPage(html: Html, url: string, contentType?: string): Page {
  const decoded = decode(html, contentType);
  const scripts = new Set<string>();
  const stylesheets = new Set<string>();
  const images = new Set<string>();
  let base: string | undefined;
  let canonical: string | undefined;
  let omitted = 0;

  function add(list: Set<string>, address: string | undefined) {
    if (!address?.trim() || address.startsWith('data:') || list.has(address)) return;
    if (scripts.size + stylesheets.size + images.size < MAX_ADDRESSES) list.add(address);
    else omitted++;
  }

  const metaTags = readMetaTags(decoded, ({ name, attributes, inHead }) => {
    const href = attributes.get('href');
    if (name === 'base') base ??= href;
    else if (name === 'script') add(scripts, attributes.get('src'));
    else if (name === 'link') {
      const relations = attributes.get('rel')?.toLowerCase().split(/\s+/) ?? [];
      if (relations.includes('stylesheet')) add(stylesheets, href);
      if (relations.includes('canonical') && inHead) canonical ??= href;
    } else {
      // The `src` of a `<source>` is a video or a sound.
      if (name === 'img') add(images, attributes.get('src'));
      for (const [, address] of attributes.get('srcset')?.matchAll(SRCSET_CANDIDATE) ?? []) {
        add(images, address);
      }
    }
  });

  const baseUrl = webUrl(base ?? '', url, decoded.encoding) ?? url;
  let room = MAX_TOTAL_LENGTH;
  function resolve(addresses: Iterable<string>): string[] {
    const urls = new Set<string>();
    for (const address of addresses) {
      const href = room > 0 ? webUrl(address, baseUrl, decoded.encoding) : undefined;
      if (room <= 0 || (href && href.length > MAX_URL_LENGTH)) omitted++;
      else if (href) urls.add(href);
      room -= Math.max(href?.length ?? 0, baseUrl.length);
    }
    return [...urls];
  }

  return {
    metaTags,
    canonical: canonical === undefined ? undefined : resolve([canonical])[0],
    scripts: resolve(scripts),
    stylesheets: resolve(stylesheets),
    images: resolve(images),
    omitted,
  };
}

function webUrl(address: string, base: string, encoding: string): string | undefined {
  const href = URL.parse(withEncodedQuery(address, encoding), base)?.href;
  return href?.startsWith('http:') || href?.startsWith('https:') ? href : undefined;
}

/** A browser sends the path in UTF-8, but the query in the page's own encoding. */
function withEncodedQuery(address: string, encoding: string): string {
  if (encoding.startsWith('UTF-') || !/\P{ASCII}/u.test(address)) return address;
  return address
    .trim()
    .replace(/[\t\n\r]/g, '')
    .replace(
      /^([^?#]*\?)([^#]*)/,
      (_, start, query) => start + percentEncodeAfterEncoding(encoding, query, ESCAPED_IN_QUERY),
    );
}
