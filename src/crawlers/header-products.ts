/** Something that a User-Agent header names: a crawler, a browser, a library or a device. */
export interface Product {
  /** One or more words, without the version. */
  readonly name: string;
  readonly hasVersion: boolean;
  /** Whether it stands in brackets, where bare words usually describe the device. */
  readonly isInComment: boolean;
  /** Whether it is the first thing, browsers and systems aside, that follows `compatible`. */
  readonly followsCompatible: boolean;
}

const BROWSER =
  /^(mozilla|applewebkit|webkit|khtml|gecko|firefox|fxios|chrome|headlesschrome|chromium|crios|safari|version|mobile|build|edg(e|a|ios)?|op(r|t|x|era)|presto|trident|msie|konqueror|(samsung|ya|uc)browser|yowser|vivaldi|brave|ddg|gsa|ubuntu|profile|configuration)$/i;
/** What follows one of these, up to the next separator, describes a system. */
const SYSTEM =
  /^(windows|win(32|64|nt|9[58x])|wow64|linux|x11|macintosh|mac|macos|intel|ppc|cpu|android|ios|iphone|ipad|ipod|cros|(free|open|net)bsd|unix|debian|fedora|x86(_64)?|x64|i[3-6]86|amd64|arm64|aarch64|u|wv|rv|\.net|[a-z]{2}[-_][a-z]{2})$/i;
/** What follows one of these is a remark, as in "FooBot by Acme" or "like Gecko". */
const REMARK =
  /^(like|not|by|for|from|is|at|on|via|see|with|using|based|powered|operated|run|please|contact|e-?mail|mailto)$/;
const LABEL = /^(contact|e-?mail|mailto|url|info|see|abuse):/i;
const ADDRESS = /^\+|^www\.|:\/\/|@(?!v?\d+(\.|$))/i;
const HOST_NAME = /^[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}$/i;
const VERSION = /^(v(er)?\.?)?\d+(\.|$)|^(v|ver\.?|version)$/i;
/** As in `FooBot/1`, `FooBot:1`, `FooBot@1`, `FooBot-1.0`, `FooBot_v2` and `FooBot+http://`. */
const END_OF_NAME = /\/|[:@=]v?\d|[-_](v\d|\d+\.\d)|:$|\+/i;
const WORD_OR_SEPARATOR = /[()[\]<>{};,|"]|[^\s()[\]<>{};,|"]+/g;

/** The products of a header in order, less browsers, systems, addresses and remarks. One pass. */
export function productsOf(header: string): Product[] {
  const products: Product[] = [];
  let words: string[] = [];
  let depth = 0;
  let followsCompatible = false;
  /** The rest of the phrase is skipped: `all` of it, or its `bare` words, which have no version. */
  let skips: 'all' | 'bare' | undefined;

  const endProduct = (hasVersion: boolean) => {
    if (words.length === 0) return;
    products.push({ name: words.join(' '), hasVersion, isInComment: depth > 0, followsCompatible });
    words = [];
    followsCompatible = false;
  };

  for (const word of withSpaces(header).match(WORD_OR_SEPARATOR) ?? []) {
    if ('()[]<>{};,|"'.includes(word)) {
      endProduct(false);
      if ('([<{'.includes(word)) depth++;
      if (')]>}'.includes(word)) [depth, followsCompatible] = [Math.max(depth - 1, 0), false];
      skips = undefined;
      continue;
    }
    const end = word.search(END_OF_NAME);
    const name = end < 0 ? word : word.slice(0, end);
    const hasVersion = end >= 0 && !/^[+:]$/.test(word.slice(end));
    const isFirst = products.length === 0 && words.length === 0;
    if (word.toLowerCase() === 'compatible') {
      endProduct(false);
      followsCompatible = true;
    } else if (ADDRESS.test(name) || isAddress(word, name) || LABEL.test(word)) {
      endProduct(false);
      skips ??= 'bare';
    } else if (
      VERSION.test(word) &&
      !(isFirst && depth === 0 && /[a-z]{3}/i.test(name) && !/^ver/i.test(name))
    ) {
      endProduct(true);
    } else if (
      !/[\p{L}\d]/u.test(name) ||
      (words.length > 0 && HOST_NAME.test(name) && !hasVersion)
    ) {
      endProduct(word.startsWith('/'));
    } else if (BROWSER.test(name) && (hasVersion || words.length === 0)) {
      // A model's name stands before `Build/`.
      if (/^build$/i.test(name)) words = [];
      endProduct(false);
    } else if (REMARK.test(word)) {
      endProduct(false);
      skips = /^(like|not|based|using)$/.test(word) && depth > 0 ? 'all' : 'bare';
    } else if (SYSTEM.test(name) && words.length === 0 && (depth > 0 || !isFirst)) {
      skips = 'bare';
    } else if (
      skips === undefined ||
      (skips === 'bare' && (hasVersion || (depth === 0 && soundsLikeCrawler(name))))
    ) {
      words.push(name);
      if (end >= 0) endProduct(hasVersion);
    }
  }
  endProduct(false);
  return products;
}

const isAddress = (word: string, name: string) =>
  name === '' ? word.startsWith('+') : /^https?:$/i.test(name);

/** IIS logs write each space as a plus sign. */
function withSpaces(header: string): string {
  return /\s/.test(header) ? header : header.replaceAll('+', ' ');
}

export const soundsLikeCrawler = (name: string): boolean =>
  /bot(?![a-z])|Bot|BOT|[Cc]rawl|[Ss]pider|[Ss]craper|[Ff]etcher|[Ii]ndexer|[Aa]rchiver/.test(
    name,
  ) && !/^cubot/i.test(name);
