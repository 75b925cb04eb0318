import { type Product, productsOf, soundsLikeCrawler } from './header-products.ts';
import { findCrawler } from './registry.ts';

/** What crawlers are built with. One of these is the name only where the header has no other. */
const LIBRARY =
  /^(python(-\w+)?|aiohttp|httpx|urllib3?|requests|scrapy|crawlee|colly|nutch|heritrix|stormcrawler|crawler4j|curl|libcurl|wget|node(\.?js|-fetch)?|undici|axios|got|deno|bun|java|okhttp|apache-httpclient|go-http-client|libwww-perl|ruby|faraday|php|guzzlehttp|reqwest|robotskit|playwright|puppeteer|phantomjs|electron|cfnetwork|darwin|dalvik)$/i;
/** Words that say what a program is, but not which. */
const COMMON_NOUN = /^(web[- ]?)?(ro)?(bot|crawl(er)?|spider|scraper|fetcher|indexer|archiver)s?$/i;
const MAX_NAMES = 8;

const isCrawlerName = (name: string): boolean =>
  findCrawler(name) !== undefined || (soundsLikeCrawler(name) && !COMMON_NOUN.test(name));

/**
 * The names that a User-Agent header, or a bare name, could be declaring, the likeliest first: none
 * for a browser's header, one where it is clear, and several where it is ambiguous.
 */
export function namesInUserAgent(header: string): string[] {
  const text = header.trim();
  if (findCrawler(text)) return [text];
  const leading = leadingText(text);
  // A few known names end in a version, such as "Yahoo Pipes 1.0".
  if (/ \d/.test(leading) && findCrawler(leading)) return [leading];
  const names = new Map<string, string>();
  for (const name of declaredProducts(text).slice(0, MAX_NAMES).flatMap(readingsOf)) {
    if (!names.has(name.toLowerCase())) names.set(name.toLowerCase(), name);
  }
  if (names.size === 0 && /^\w[\w .-]*$/.test(text)) return [text];
  return [...names.values()].slice(0, MAX_NAMES);
}

/** What stands before a header's first version or comment. */
export const leadingText = (header: string): string => header.split(/[/(]/, 1)[0]?.trim() ?? '';

export const tokenOfUserAgent = (header: string): string | undefined => namesInUserAgent(header)[0];

function declaredProducts(header: string): Product[] {
  const all = productsOf(header);
  const own = all.filter(({ name }) => !LIBRARY.test(name));
  const lead = own[0] && header.startsWith(own[0].name) ? own[0] : undefined;
  const declared = own.filter(
    (product) =>
      product === lead ||
      product.followsCompatible ||
      (isCrawlerName(product.name) && (!lead || product.hasVersion)),
  );
  if (declared.length > 0) {
    const named = declared.filter(({ name }) => isCrawlerName(name));
    return [...named, ...declared.filter(({ name }) => !isCrawlerName(name))];
  }
  const others = own.filter(({ hasVersion, isInComment }) => hasVersion || !isInComment);
  return others.length > 0
    ? others.reverse()
    : all.filter(({ name }) => LIBRARY.test(name)).slice(0, 1);
}

/** "Acme FooBot" may be one name or a company's and a name, while "Foo Bot" can only be one. */
function readingsOf({ name }: Product): string[] {
  const words = name.split(' ');
  const known = findCrawler(name);
  // "Yahoo! Slurp" answers to its last word.
  if (known) return [words.find((word) => known.tokens.includes(word)) ?? name];
  return words.length > 1 ? [name, ...words.filter(isCrawlerName)] : [name];
}
