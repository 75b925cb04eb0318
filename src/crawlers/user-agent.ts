import { type Product, productsOf } from './header-products.ts';
import { soundsLikeCrawler } from './header-words.ts';
import { findCrawler } from './registry.ts';

/** One way to read who a header says that it is. */
export interface Declaration {
  readonly name: string;
  /** The name with the words that follow it, such as `Sogou News Spider` for `Sogou`. */
  readonly phrase: string;
  /** Whether it opens the header or follows `compatible`. */
  readonly isInFront: boolean;
}

/** What crawlers are built with, which gives way to a name of their own. */
const LIBRARY =
  /^(python(-\w+)?|aiohttp|httpx|urllib3?|requests|scrapy|crawlee|colly|nutch|heritrix|stormcrawler|crawler4j|(lib)?curl|openssl|zlib|wget|node(\.?js|-fetch)?|undici|axios|got|deno|bun|java|okhttp|(apache-|jakarta commons-)?httpclient|go-http-client|libwww-perl|ruby|faraday|php|guzzlehttp|reqwest|robotskit|playwright|puppeteer|phantomjs|electron|qtwebengine|cfnetwork|darwin|dalvik)$/i;
const MAX_NAMES = 8;
const MAX_WORDS_OF_NAME = 5;

/**
 * The names that a User-Agent header, or a bare name, could be declaring, the likeliest first: none
 * for a browser's header, one where it is clear, and several where it is ambiguous.
 */
export const namesInUserAgent = (header: string): string[] =>
  declarationsIn(header).map(({ name }) => name);

export function declarationsIn(header: string): Declaration[] {
  const text = header.trim();
  const leading = leadingText(text);
  // The registry has names that the rules below would cut, such as "Yahoo Pipes 1.0".
  if ((leading === text || / \d/.test(leading)) && findCrawler(leading)) return [bare(leading)];
  const byName = new Map<string, Declaration>();
  for (const declaration of candidatesIn(text).slice(0, MAX_NAMES).flatMap(readingsOf)) {
    const key = declaration.name.toLowerCase();
    if (!byName.has(key) && byName.size < MAX_NAMES) byName.set(key, declaration);
  }
  return byName.size === 0 && /^\w[\w .-]*$/.test(text) ? [bare(text)] : [...byName.values()];
}

/** What stands before a header's first slash or comment. */
export const leadingText = (header: string): string => header.split(/[/(]/, 1)[0]?.trim() ?? '';

const bare = (name: string): Declaration => ({ name, phrase: name, isInFront: true });

const isCrawlerName = (name: string): boolean =>
  soundsLikeCrawler(name) || findCrawler(name) !== undefined;

/** "research crawler" describes a program, where "FooBot beta" and "Foo Spider" name one. */
const namesCrawler = ({ name, isInFront, hasVersion }: Product): boolean =>
  isCrawlerName(name) && (isInFront || hasVersion || !/^[a-z]+ /.test(name));

/** The products that may be the sender, the likeliest first. */
function candidatesIn(header: string): Product[] {
  const all = productsOf(header);
  const own = all.filter(({ name }) => !LIBRARY.test(name));
  const front = own.filter(({ isInFront }) => isInFront);
  const crawlers = own.filter(namesCrawler);
  const [first] = front;
  if (!first) {
    return crawlers.length > 0
      ? crawlers.sort((a, b) => signsOf(b) - signsOf(a))
      : unsignedCandidates(all, own);
  }
  const rivals = crawlers.filter(
    ({ name, isInFront, hasVersion }) => isInFront || hasVersion || !name.includes(' '),
  );
  // In `FooBot/1.0 (news-crawler)`, the comment only describes FooBot.
  if (namesCrawler(first))
    return rivals.filter((rival) => rival.isInFront || !rival.isInComment || signsOf(rival) > 0);
  // A known name after one's own is usually borrowed, as in `Acme/1.0 (compatible; Googlebot)`.
  return [...rivals.filter(({ name }) => !findCrawler(name)), ...front, ...rivals];
}

const signsOf = ({ name, hasVersion }: Product): number =>
  (findCrawler(name) ? 2 : 0) + (hasVersion ? 1 : 0);

/** With nothing in front and nothing named like a crawler, what was added last to a stock header. */
function unsignedCandidates(all: Product[], own: Product[]): Product[] {
  const libraries = all.filter(({ name }) => LIBRARY.test(name));
  const library = libraries.find(({ isInFront }) => isInFront);
  const addressed = own.filter(({ hasAddress }) => hasAddress);
  const added = own.filter(({ hasVersion, isInComment }) => hasVersion || !isInComment || library);
  const others = (addressed.length > 0 ? addressed : added).reverse();
  if (others.length === 0) return libraries.slice(0, 1);
  // Sites address Scrapy and Wget by name, so either name may be the one that counts.
  return library && findCrawler(library.name) ? [library, ...others] : others;
}

/** "FooBot beta" is FooBot, and "Foo Bot" is one name, but "Acme FooBot" may be one name or two. */
function readingsOf({ name: phrase, afterSlash, isInFront }: Product): Declaration[] {
  const words = phrase.split(' ');
  const start = crawlerNameStarting(words);
  const further = words.filter((word) => isCrawlerName(word) && !start?.includes(word));
  const names = [start ?? phrase, ...further];
  const readings = names.map((name) => ({ name, phrase, isInFront }));
  // In `Acme/FooBot`, the company comes first.
  const isAfterSlash = !start && isCrawlerName(afterSlash) && !LIBRARY.test(afterSlash);
  return isAfterSlash
    ? [{ name: afterSlash, phrase: afterSlash, isInFront }, ...readings]
    : readings;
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
