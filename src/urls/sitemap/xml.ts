import { type Handler, Parser } from 'htmlparser2';
import { Entries, type Fields, type SitemapEntry, type SitemapFormat } from './entry.ts';
import { overlong, SitemapError } from './error.ts';
import { DEEPEST_ELEMENT, LONGEST_NODE } from './limits.ts';

interface Vocabulary {
  readonly format: SitemapFormat;
  readonly items: ReadonlyMap<string, SitemapEntry['kind']>;
  readonly fields: ReadonlyMap<string, keyof Fields>;
}

const vocabulary = (
  format: SitemapFormat,
  items: Record<string, SitemapEntry['kind']>,
  fields: Record<string, keyof Fields>,
): Vocabulary => ({
  format,
  items: new Map(Object.entries(items)),
  fields: new Map(Object.entries(fields)),
});

const ITEMS = { url: 'page', sitemap: 'sitemap' } as const;
const FIELDS = {
  loc: 'url',
  lastmod: 'lastmod',
  changefreq: 'changefreq',
  priority: 'priority',
} as const;

const BY_ROOT = new Map([
  ['urlset', vocabulary('urlset', ITEMS, FIELDS)],
  ['sitemapindex', vocabulary('index', ITEMS, FIELDS)],
  ['rss', vocabulary('rss', { item: 'page' }, { link: 'url', pubdate: 'lastmod' })],
  ['feed', vocabulary('atom', { entry: 'page' }, { updated: 'lastmod', modified: 'lastmod' })],
]);

const HTML_ELEMENT = /^(?:html|head|body|meta|title|script|div|h1|p|br|b)$/;

const isHtml = () => new SitemapError('html', 'is an HTML page, not a sitemap');
const malformed = (fault: string) =>
  new SitemapError('malformed', `${fault}, so the rest was not read`);

/** Takes the text of an XML sitemap or feed, and adds its entries. Faults are thrown. */
export class XmlReader implements Partial<Handler> {
  /**
   * V8 drops a class's optimised code when a full collection finds no instance of it, and the next
   * small sitemap then takes seven times as long to parse. This one keeps the parser's alive.
   */
  static readonly specimen = new XmlReader(new Entries());

  private readonly entries: Entries;
  private readonly parser = new Parser(this, { xmlMode: true, lowerCaseTags: true });
  private vocabulary: Vocabulary | undefined;
  private root = '';
  private isRootOpen = false;
  private depth = 0;
  private charactersSinceTag = 0;
  private item:
    | { kind: SitemapEntry['kind']; name: string; prefix: string; depth: number }
    | undefined;
  private fields: Fields = {};
  private field: keyof Fields | undefined;
  private text = '';
  /** The attributes of the Atom link that is open. */
  private link: { href?: string; rel?: string } | undefined;

  constructor(entries: Entries) {
    this.entries = entries;
  }

  write(text: string): void {
    this.charactersSinceTag += text.length;
    this.parser.write(text);
    if (Math.max(this.charactersSinceTag, this.text.length) > LONGEST_NODE) throw overlong();
  }

  /** The parser is not told, since it would close what is open and make half a URL an entry. */
  end(): void {
    if (this.vocabulary && !this.isRootOpen) return;
    const missing = this.vocabulary ? `</${this.root}>` : 'first element';
    throw new SitemapError('truncated', `is cut short: it ends before its ${missing}`);
  }

  onprocessinginstruction(_name: string, data: string): void {
    if (!this.vocabulary && /^!doctype\s+html/i.test(data)) throw isHtml();
    if (data.includes('!ENTITY')) throw malformed('declares entities, which are never expanded');
  }

  onopentagname(name: string): void {
    this.charactersSinceTag = 0;
    if (++this.depth > DEEPEST_ELEMENT) {
      throw malformed(`nests elements more than ${DEEPEST_ELEMENT} deep`);
    }
    const { item } = this;
    const localName = name.slice(name.indexOf(':') + 1);
    this.vocabulary ??= this.openRoot(name, localName);
    if (!item) {
      if (name === this.root) this.isRootOpen = true;
      const kind = this.vocabulary.items.get(localName);
      if (!kind) return;
      this.item = { kind, name, prefix: name.slice(0, -localName.length), depth: this.depth };
      this.fields = {};
    } else if (this.depth === item.depth + 1) {
      if (name === item.name) throw malformed(`has a <${name}> that is not closed`);
      // Another prefix is an extension's, such as image:loc or atom:link.
      if (name !== localName && name !== item.prefix + localName) return;
      this.field = this.vocabulary.fields.get(localName);
      if (localName === 'link' && this.vocabulary.format === 'atom') this.link = {};
    }
  }

  onattribute(name: string, value: string): void {
    if (this.link && (name === 'href' || name === 'rel')) this.link[name] ??= value.trim();
  }

  ontext(text: string): void {
    if (this.field && this.depth - 1 === this.item?.depth) this.text += text;
  }

  onclosetag(name: string): void {
    this.charactersSinceTag = 0;
    const { item } = this;
    const depth = this.depth--;
    if (!item) {
      if (name === this.root) this.isRootOpen = false;
    } else if (depth === item.depth) {
      this.item = undefined;
      this.entries.add(item.kind, this.fields);
    } else if (depth === item.depth + 1) {
      this.closeField(item.kind);
    }
  }

  private closeField(kind: SitemapEntry['kind']): void {
    const { field, link } = this;
    if (link && (link.rel ?? 'alternate') === 'alternate') this.fields.url ??= link.href;
    if (field === 'url' && this.fields.url !== undefined) {
      // Some generators put every loc in one url.
      this.entries.add(kind, this.fields);
      this.fields = {};
    }
    if (field) this.fields[field] = this.text.trim();
    this.field = this.link = undefined;
    this.text = '';
  }

  private openRoot(name: string, localName: string): Vocabulary {
    const found = BY_ROOT.get(localName);
    if (!found) {
      if (HTML_ELEMENT.test(name)) throw isHtml();
      const fault = `is not a sitemap or feed: its first element is <${name.slice(0, 50)}>`;
      throw new SitemapError('not-a-sitemap', fault);
    }
    this.root = name;
    this.entries.format = found.format;
    return found;
  }
}
