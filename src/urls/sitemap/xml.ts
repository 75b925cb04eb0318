import { type Handler, Parser } from 'htmlparser2';
import { Entries, type SitemapEntry, type SitemapFormat } from './entry.ts';
import { sitemapError } from './error.ts';
import { DEEPEST_ELEMENT, LONGEST_NODE, LONGEST_SITEMAP_URL } from './limits.ts';
import { type Attributes, type Child, isReadAttribute, unescaped, XmlEntry } from './xml-entry.ts';

const FORMATS = new Map<string, SitemapFormat>([
  ['urlset', 'urlset'],
  ['sitemapindex', 'index'],
  ['rss', 'rss'],
  // RSS 1.0
  ['rdf', 'rss'],
  ['feed', 'atom'],
]);

const HTML_ELEMENT = /^(?:html|head|body|meta|title|script|div|h1|p|br|b)$/;

const isFeed = (format: SitemapFormat | undefined) => format === 'rss' || format === 'atom';

interface OpenElement {
  readonly name: string;
  /** With its colon, or empty. */
  readonly prefix: string;
  readonly depth: number;
}

/** Takes the text of an XML sitemap or feed, and adds its entries. Problems are thrown. */
export class XmlReader implements Partial<Handler> {
  /**
   * V8 drops a class's optimised code when a full collection finds no instance of it, and the next
   * small sitemap then takes seven times as long to parse. This instance prevents that.
   */
  static readonly keptAlive = new XmlReader(new Entries());

  private readonly entries: Entries;
  // References are undone later, when it is known which text was in CDATA.
  private readonly parser = new Parser(this, {
    xmlMode: true,
    lowerCaseTags: true,
    lowerCaseAttributeNames: true,
    decodeEntities: false,
  });
  /** The roots that are open: generators join documents, and put one inside another. */
  private readonly roots: (OpenElement & { format: SitemapFormat })[] = [];
  /** The innermost open root, or else the last one, which gets any entries appended after its end. */
  private root: (typeof this.roots)[number] | undefined;
  /** The `xml:base` values in force, innermost last. */
  private readonly bases: { url: string | undefined; depth: number }[] = [];
  private depth = 0;
  /** The depth of the extension's element that is open between entries, or 0. */
  private extensionDepth = 0;
  private charactersSinceTag = 0;
  private isInCdata = false;
  private item: (OpenElement & { entry: XmlEntry }) | undefined;
  private child: Child | undefined;
  private childDepth = 0;
  /** The local name of the entry's latest child, whether it is read or not. */
  private childName = '';
  /** Of the `<xhtml:link>` whose start tag was the last tag. */
  private alternate: Attributes | undefined;
  /** The start of the text since the last tag, if that is between a sitemap's entries. */
  private looseText = '';

  constructor(entries: Entries) {
    this.entries = entries;
  }

  write(text: string): void {
    this.charactersSinceTag += text.length;
    this.parser.write(text);
    const longest = Math.max(this.charactersSinceTag, this.child?.text.length ?? 0);
    if (longest > LONGEST_NODE) throw sitemapError('too-large/text');
  }

  /** It does not call `parser.end()`, which would close open elements and turn half a URL into an entry. */
  end(): void {
    const open = this.roots[0] ?? this.item;
    if (this.root && !open) return;
    throw sitemapError('truncated/xml', { element: open?.name });
  }

  onprocessinginstruction(_name: string, data: string): void {
    if (!this.root && /^!doctype\s+html/i.test(data)) throw sitemapError('html');
    if (data.includes('!ENTITY')) throw sitemapError('malformed/entities');
  }

  onopentagname(name: string): void {
    this.endTextAtTag();
    if (++this.depth > DEEPEST_ELEMENT) throw sitemapError('malformed/nesting');
    const start = name.indexOf(':') + 1;
    const prefix = start > 0 ? name.slice(0, start) : '';
    const localName = start > 0 ? name.slice(start) : name;
    if (this.item) this.openInEntry(this.item, prefix, localName);
    else this.openBetweenEntries({ name, prefix, depth: this.depth }, localName);
  }

  onattribute(name: string, value: string): void {
    const { child, depth } = this;
    if (name === 'xml:base') {
      const url = URL.parse(unescaped(value), this.base)?.href;
      // A base is copied into every link, so a long one could outgrow the file.
      this.bases.push({ url: url && url.length <= LONGEST_SITEMAP_URL ? url : undefined, depth });
    } else if (isReadAttribute(name)) {
      if (this.alternate) this.alternate[name] ??= value;
      else if (child && depth === this.childDepth) {
        child.attributes = { [name]: value, ...child.attributes };
      }
    }
  }

  oncdatastart(): void {
    this.isInCdata = true;
  }

  oncdataend(): void {
    this.isInCdata = false;
  }

  ontext(text: string): void {
    const { child } = this;
    if (child) {
      if (this.depth !== this.childDepth) return;
      child.text += this.isInCdata ? text.replaceAll('&', '&amp;') : text;
    } else if (!this.item && this.roots.length > 0 && this.extensionDepth === 0) {
      if (this.looseText.length < LONGEST_SITEMAP_URL) this.looseText += text.trim();
    }
  }

  onclosetag(): void {
    this.endTextAtTag();
    const { child, item, roots, bases } = this;
    const depth = this.depth--;
    if (child && depth === this.childDepth) {
      this.child = undefined;
      item?.entry.addChild(child, this.resolve);
    }
    if (depth === item?.depth) {
      this.item = undefined;
      item.entry.close();
    } else if (!item) {
      if (depth === this.extensionDepth) this.extensionDepth = 0;
      if (depth === roots.at(-1)?.depth) roots.pop();
      this.root = roots.at(-1) ?? this.root;
    }
    while (bases.length > 0 && bases.at(-1)?.depth === depth) bases.pop();
  }

  private endTextAtTag(): void {
    this.charactersSinceTag = 0;
    if (this.alternate) this.item?.entry.addAlternate(this.alternate);
    this.alternate = undefined;
    if (this.looseText === '') return;
    // A feed gives its own address between its items.
    if (!isFeed(this.root?.format) && /^https?:\/\//i.test(this.looseText)) {
      this.entries.addMisplaced(this.looseText);
    }
    this.looseText = '';
  }

  private openBetweenEntries(element: OpenElement, localName: string): void {
    const { name, prefix, depth } = element;
    const format = FORMATS.get(localName);
    if (format && this.extensionDepth === 0) {
      this.entries.format ??= format;
      this.root = { ...element, format };
      this.roots.push(this.root);
      return;
    }
    if (!this.root) {
      if (HTML_ELEMENT.test(name)) throw sitemapError('html');
      throw sitemapError('not-a-sitemap/xml', { element: name.slice(0, 50) });
    }
    const isOwn = prefix === '' || prefix === this.root.prefix;
    // A <loc> with nothing around it is an entry and its child at once.
    const isBareLoc = localName === 'loc' && isOwn && this.extensionDepth === 0;
    if (isBareLoc || this.isEntry(localName)) {
      const isFeedItem = localName === 'item' || localName === 'entry';
      const entry = new XmlEntry(this.kindOf(localName), isFeedItem, this.entries);
      this.item = { name, prefix, depth, entry };
      if (isBareLoc) this.openChild(entry, localName);
    } else if (!isOwn) {
      this.extensionDepth ||= depth;
    }
  }

  private openInEntry(item: NonNullable<typeof this.item>, prefix: string, name: string): void {
    const isChild = this.depth === item.depth + 1;
    if (isChild) this.childName = name;
    if (!this.child && !isFeed(this.root?.format) && this.openExtension(item, prefix, name)) return;
    if (!isChild && !this.child) return;
    // Another prefix is an extension's, such as image:loc. RSS borrows atom:link.
    if (prefix !== '' && prefix !== item.prefix && prefix + name !== 'atom:link') return;
    if (!this.child && this.openChild(item.entry, name)) return;
    if (this.isEntry(name) || name === 'urlset' || name === 'sitemapindex') {
      throw sitemapError('malformed/unclosed', { element: item.name, next: name });
    }
    if (name === 'loc' && this.child) {
      throw sitemapError('malformed/unclosed', { element: this.child.name, next: name });
    }
  }

  /** Google's two extensions. Generators choose their own prefixes, so those are not compared. */
  private openExtension(item: OpenElement, prefix: string, name: string): boolean {
    if (name === 'link') {
      this.alternate = {};
      return false;
    }
    const isInImage = this.childName === 'image' && this.depth === item.depth + 2;
    if (name !== 'loc' || !isInImage || prefix === item.prefix) return false;
    this.child = { name: 'image:loc', text: '', attributes: undefined };
    this.childDepth = this.depth;
    return true;
  }

  private openChild(entry: XmlEntry, name: string): boolean {
    this.child = entry.openChild(name);
    this.childDepth = this.depth;
    return this.child !== undefined;
  }

  /** In a feed, `<url>` is the address of its logo. */
  private isEntry(name: string): boolean {
    if (name === 'url' || name === 'sitemap') return !isFeed(this.root?.format);
    return name === 'item' || name === 'entry';
  }

  /** An index lists sitemaps, whatever it calls them. */
  private kindOf(name: string): SitemapEntry['kind'] {
    return name === 'sitemap' || this.root?.format === 'index' ? 'sitemap' : 'page';
  }

  private get base(): string | undefined {
    return this.bases.length > 0 ? this.bases.at(-1)?.url : this.entries.source?.finalUrl;
  }

  /** Atom's links may be relative to the feed (RFC 4287, section 2). RSS needs an `xml:base`. */
  private readonly resolve = (link: string): string => {
    const mayBeRelative = this.bases.length > 0 || this.root?.format === 'atom';
    // The URL parser would hide what makes a link unreadable.
    if (!mayBeRelative || /^[a-z][a-z\d+.-]*:|[\t\n\r\uFFFD]/i.test(link)) return link;
    return URL.parse(link, this.base)?.href ?? link;
  };
}
