import { decodeHTMLStrict } from 'entities/decode';
import { detached } from '../../common/detached.ts';
import type { Entries, Fields, SitemapEntry } from './entry.ts';

const ATTRIBUTES = ['href', 'hreflang', 'rel', 'type', 'ispermalink'] as const;
export type Attributes = Partial<Record<(typeof ATTRIBUTES)[number], string>>;

export const isReadAttribute = (name: string): name is keyof Attributes =>
  (ATTRIBUTES as readonly string[]).includes(name);

/** A child element of an entry, such as `<loc>`. Its text and attributes are still escaped. */
export interface Child {
  /** Without its prefix. */
  readonly name: string;
  text: string;
  attributes: Attributes | undefined;
}

/** Turns a feed's link into a full URL, if there is a base for it. */
export type Resolve = (link: string) => string;

const SITEMAP_CHILDREN = ['loc', 'lastmod', 'changefreq', 'priority'];
const FEED_CHILDREN = ['loc', 'link', 'guid', 'pubdate', 'updated', 'modified'];

const ALTERNATE = /^(?:http:\/\/www\.iana\.org\/assignments\/relation\/)?alternate$/i;
/** Nearly every reference is `&amp;`, which is quicker to undo alone. */
const NOT_AMP = /&(?!amp;)/;
/** No reference has a name of one letter, so `/R&D;id=1` holds a bare ampersand. */
const NAMED_REFERENCE = /&[a-z][a-z\d]+;/gi;

/** XML has five named references, but generators escape with HTML's, as in `caf&eacute;`. */
export function unescaped(text: string): string {
  return (text.includes('&') ? decodeHTMLStrict(text) : text).trim();
}

/** One `<url>`, `<sitemap>`, `<item>` or `<entry>` that is being read. */
export class XmlEntry {
  private readonly kind: SitemapEntry['kind'];
  private readonly children: readonly string[];
  private readonly entries: Entries;
  private fields: Fields = {};
  /** Used if a feed item has no `<link>` with text: the highest-ranking `href` or `<guid>`. */
  private fallback: { url: string; rank: number } | undefined;

  constructor(kind: SitemapEntry['kind'], isFeedItem: boolean, entries: Entries) {
    this.kind = kind;
    this.children = isFeedItem ? FEED_CHILDREN : SITEMAP_CHILDREN;
    this.entries = entries;
  }

  /** Nothing if the element is not one that is read. */
  openChild(localName: string): Child | undefined {
    // Use our constant and not the parser's equal string, since constants compare faster.
    const name = this.children[this.children.indexOf(localName)];
    return name === undefined ? undefined : { name, text: '', attributes: undefined };
  }

  addChild({ name, text, attributes }: Child, resolve: Resolve): void {
    if (name === 'loc') this.addUrl(urlOf(text));
    else if (name === 'image:loc') this.addImage(urlOf(text));
    else if (name === 'link') this.addLink(text, attributes ?? {}, resolve);
    else if (name === 'changefreq') this.fields.changefreq = unescaped(text);
    else if (name === 'priority') this.fields.priority = unescaped(text);
    else if (name !== 'guid') this.fields.lastmod = unescaped(text);
    // RSS 2.0: a guid is the item's address unless it says otherwise.
    else if (attributes?.ispermalink?.trim().toLowerCase() !== 'false') this.offer(urlOf(text), 1);
  }

  /** Takes the attributes of an `<xhtml:link>`. */
  addAlternate({ rel = '', hreflang = '', href = '' }: Attributes): void {
    const url = urlOf(href);
    if (!ALTERNATE.test(rel.trim()) || hreflang.trim() === '' || url === '') return;
    this.fields.alternates ??= [];
    this.fields.alternates.push({ hreflang: detached(unescaped(hreflang)), url: detached(url) });
  }

  close(): void {
    if (this.fallback) this.fields.url ??= this.fallback.url;
    this.entries.add(this.kind, this.fields);
  }

  private addImage(url: string): void {
    if (url === '') return;
    this.fields.images ??= [];
    this.fields.images.push(detached(url));
  }

  private addLink(text: string, attributes: Attributes, resolve: Resolve): void {
    const { href, rel = 'alternate', type = 'html' } = attributes;
    const url = urlOf(href ?? text);
    if (url === '' || !ALTERNATE.test(rel.trim())) return;
    if (href === undefined) this.addUrl(resolve(url));
    else this.offer(resolve(url), /html/i.test(type) ? 3 : 2);
  }

  private addUrl(url: string): void {
    if (this.fields.url !== undefined) {
      // Some generators put every loc in one url.
      this.entries.add(this.kind, this.fields);
      this.fields = {};
    }
    this.fields.url = url;
  }

  private offer(url: string, rank: number): void {
    if (rank > (this.fallback?.rank ?? 0)) this.fallback = { url, rank };
  }
}

/** An unknown entity gets U+FFFD, like bytes that are not UTF-8, so that its URL is reported as bad. */
function urlOf(text: string): string {
  if (!text.includes('&')) return text.trim();
  if (!NOT_AMP.test(text)) return text.replaceAll('&amp;', '&').trim();
  const marked = (entity: string) =>
    decodeHTMLStrict(entity) === entity ? `\uFFFD${entity}` : entity;
  return unescaped(text.replace(NAMED_REFERENCE, marked));
}
