import { HOST_NAME, type Product, productsOf } from './header-products.ts';
import { COMMON_NOUN, soundsLikeCrawler } from './header-words.ts';
import { findCrawler } from './registry.ts';

/** One way to read who a header says that it is. */
export interface Declaration {
  readonly name: string;
  /** The name with the words that follow it, such as `Sogou News Spider` for `Sogou`. */
  readonly phrase: string;
  /** Whether it opens the header or follows `compatible`. */
  readonly isInFront: boolean;
}

export interface HeaderNames {
  /** Who the sender may be, the likeliest first. */
  readonly declarations: readonly Declaration[];
  /** All that the header calls its sender, however unlikely. A group for any fits better than `*`. */
  readonly mentions: readonly string[];
}

/** What crawlers are built with, which gives way to a name of their own. */
export const LIBRARY =
  /^(python(-\w+)?|aiohttp|httpx|urllib3?|requests|scrapy|crawlee|colly|nutch|heritrix|stormcrawler|crawler4j|(lib)?curl|nghttp2|openssl|zlib|wget|node(\.?js|-fetch)?|undici|axios|got|deno|bun|java|okhttp|(apache-|jakarta commons-)?httpclient|go-http-client|libwww-perl|ruby|faraday|php|guzzlehttp|reqwest|robotskit|playwright|puppeteer|phantomjs|electron|qtwebengine|cfnetwork|darwin|dalvik)$/i;
const MAX_NAMES = 8;
const MAX_WORDS_OF_NAME = 5;

/**
 * The names that a User-Agent header, or a bare name, could be declaring, the likeliest first: none
 * for a browser's header, one where it is clear, and several where it is ambiguous.
 */
export const namesInUserAgent = (header: string): string[] =>
  declarationsIn(header).map(({ name }) => name);

export const declarationsIn = (header: string) => readHeader(header).declarations;

export function readHeader(header: string): HeaderNames {
  const text = header.trim();
  const leading = leadingText(text);
  // Reading word by word would take the version off a known name such as "Yahoo Pipes 1.0".
  if ((leading === text || / \d/.test(leading)) && findCrawler(leading)) {
    return { declarations: [bare(leading)], mentions: [] };
  }
  const products = productsOf(text);
  const readings = candidatesAmong(products).slice(0, MAX_NAMES).flatMap(readingsOf);
  const declarations = distinct(readings.slice(0, MAX_NAMES));
  if (declarations.length === 0 && /^\w[\w .-]*$/.test(text)) declarations.push(bare(text));
  const sender = declarations[0]?.name ?? '';
  const isKnown = findCrawler(sender) && !LIBRARY.test(sender);
  // A known crawler's comments hold only a phone's model or a job, which it does not answer to.
  const named = products.filter(
    ({ name, isInFront, isInComment, hasVersion }) =>
      isInFront || (!LIBRARY.test(name) && (!isKnown || !isInComment || hasVersion)),
  );
  const hosts = text
    .split(/[\s;,()]/)
    .map(leadingText)
    .filter((word) => HOST_NAME.test(word));
  const mentions = [
    ...declarations.map(({ name }) => name),
    ...named.slice(0, MAX_NAMES).flatMap(startsOf),
    ...hosts.slice(0, MAX_NAMES),
  ];
  // `Acme/1.0 (compatible; Googlebot)` must not get what a site allows to Googlebot.
  const isOwn = (name: string) =>
    LIBRARY.test(name) || !(findCrawler(name) || COMMON_NOUN.test(name));
  return { declarations, mentions: mentions.filter(isOwn) };
}

const distinct = (all: Declaration[]): Declaration[] =>
  all.filter(
    ({ name }, i) =>
      i === all.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()),
  );

/** What stands before a header's first slash or comment. */
export const leadingText = (header: string): string => header.split(/[/(]/, 1)[0]?.trim() ?? '';

const bare = (name: string): Declaration => ({ name, phrase: name, isInFront: true });

const isCrawlerName = (name: string): boolean =>
  soundsLikeCrawler(name) || findCrawler(name) !== undefined;

/** "research crawler" describes a program, where "FooBot beta" and "Foo Spider" name one. */
const namesCrawler = ({ name, isInFront, hasVersion }: Product): boolean =>
  isCrawlerName(name) && (isInFront || hasVersion || !/^[a-z]+ /.test(name));

/** The products that may be the sender, the likeliest first. */
function candidatesAmong(all: Product[]): Product[] {
  const own = all.filter(({ name }) => !LIBRARY.test(name));
  const front = own.filter(({ isInFront }) => isInFront);
  const crawlers = own.filter(namesCrawler);
  const [first] = front;
  if (!first) {
    return crawlers.length > 0
      ? crawlers.sort((a, b) => weightOf(b) - weightOf(a))
      : addedToStockHeader(all, own);
  }
  // In `Acme/1.0 (news-crawler)`, the comment only describes Acme.
  const rivals = crawlers.filter(
    (rival) =>
      rival.isInFront || weightOf(rival) > 0 || !(rival.isInComment || rival.name.includes(' ')),
  );
  // A known name after one's own is usually borrowed, as in `Acme/1.0 (compatible; Googlebot)`.
  const likelier = namesCrawler(first)
    ? [first]
    : [...rivals.filter(({ name }) => !findCrawler(name)), ...front];
  return [...likelier, ...rivals];
}

/** How much there is to show that a product's words are a name, and no description. */
const weightOf = ({ name, hasVersion }: Product): number =>
  (findCrawler(name) ? 2 : 0) + (hasVersion ? 1 : 0);

/** With nothing in front and nothing named like a crawler, what was added last is the likeliest. */
function addedToStockHeader(all: Product[], own: Product[]): Product[] {
  const library = all.find(({ name }) => LIBRARY.test(name));
  const addressed = own.filter(({ hasAddress }) => hasAddress);
  const added = own.filter(
    ({ hasVersion, isInComment }) => hasVersion || !isInComment || library?.isInFront,
  );
  const others = (addressed.length > 0 ? addressed : added).reverse();
  if (!library || (!library.isInFront && others.length > 0)) return others;
  // Sites address Scrapy and Wget by name, so theirs is the likelier one.
  return findCrawler(library.name) ? [library, ...others] : [...others, library];
}

/** A site may know "Acme web project" as "Acme web" or "Acme", and "Acme.com" as "Acme". */
function startsOf({ name }: Product): string[] {
  const starts = [...name.matchAll(/[ .[]|$/g)]
    .slice(0, MAX_WORDS_OF_NAME)
    .map(({ index }) => name.slice(0, index));
  return starts.some(findCrawler) ? [name] : starts.reverse();
}

/** "FooBot beta" is FooBot, and "Foo Bot" is one name, but "Acme FooBot" may be one name or two. */
function readingsOf({ name: phrase, afterSlash, isInFront }: Product): Declaration[] {
  const words = phrase.replace(/\[\S*/g, '').split(' ');
  const start = crawlerNameStarting(words);
  const further = words.filter((word) => isCrawlerName(word) && !start?.includes(word));
  const reading = (name: string) => ({ name, phrase, isInFront });
  const readings = [start ?? phrase, ...further].map(reading);
  // In `Acme/FooBot`, the company comes first.
  const isAfterSlash = !start && isCrawlerName(afterSlash) && !LIBRARY.test(afterSlash);
  return isAfterSlash ? [{ ...reading(afterSlash), phrase: afterSlash }, ...readings] : readings;
}

function crawlerNameStarting(words: readonly string[]): string | undefined {
  for (let count = Math.min(words.length, MAX_WORDS_OF_NAME); count > 0; count--) {
    const start = words.slice(0, count);
    const known = findCrawler(start.join(' '));
    // "Yahoo! Slurp" answers to its last word.
    if (known) return start.find((word) => known.tokens.includes(word)) ?? start.join(' ');
  }
  return words.slice(0, 1).find(soundsLikeCrawler);
}
