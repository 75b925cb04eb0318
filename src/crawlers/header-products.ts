import { type Role, readWord, soundsLikeCrawler, type Word } from './header-words.ts';

/** Something that a User-Agent header names: a crawler, an app, a library or a device. */
export interface Product {
  /** One or more words, without the version. */
  readonly name: string;
  readonly afterSlash: string;
  /** Whether it opens the header or follows `compatible`, the two places where crawlers name themselves. */
  readonly isInFront: boolean;
  /** Whether it stands in brackets, where bare words usually describe the device. */
  readonly isInComment: boolean;
  hasVersion: boolean;
  /** Whether a URL or mail address comes next. */
  hasAddress: boolean;
}

const SEPARATORS = '()[]<>{};,|"';
/** A square bracket inside a word, as in `acme[bot]`, is part of it. */
const WORD_OR_SEPARATOR =
  /[^\s()[\]<>{};,|"]+(\[[^\s()[\]<>{};,|"]+\]?|\]?[^\s()[\]<>{};,|"]+)*|\S/g;
const ORDINARY_WORD = /^(?!mozilla$)[a-z]+$/i;
export const HOST_NAME = /^[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}$/i;

/** The products of a header in order, less browsers, systems, addresses and remarks. One pass. */
export function productsOf(header: string): Product[] {
  const products: Product[] = [];
  /** The words so far of the name being read. */
  let words: string[] = [];
  let depth = 0;
  let isInFront = true;
  let previousRole: Role | undefined;
  /** The product that a version or address would belong to. */
  let last: Product | undefined;
  /** Until the next separator, words without a version are prose or describe a system. */
  let isInProse = false;

  function endProduct(hasVersion = false, afterSlash = ''): void {
    if (words.length === 0) return;
    const name = words.join(' ');
    last = { name, afterSlash, isInFront, isInComment: depth > 0, hasVersion, hasAddress: false };
    products.push(last);
    words = [];
    isInFront = false;
  }

  function readSeparator(mark: string): void {
    endProduct();
    isInProse = false;
    if ('([<{'.includes(mark)) depth++;
    else if (')]>}'.includes(mark) && depth > 0) depth--;
  }

  /** `Mobile`, `Linux` and `example.com` can each be part of a name, as in `Linux Counter`. */
  function roleInContext({ role, name, hasVersion }: Word): Role {
    const continuesName = words.length > 0;
    if (hasVersion) return role;
    if (role === 'name') return continuesName && HOST_NAME.test(name) ? 'address' : role;
    const isInLeadingName = continuesName ? isInFront : !previousRole;
    return isPlatform(role) && ORDINARY_WORD.test(name) && isInLeadingName ? 'name' : role;
  }

  function addToName({ name, afterSlash, hasVersion, endsName }: Word): void {
    if ((isInProse && !hasVersion && !soundsLikeCrawler(name)) || previousRole === 'comparison') {
      last = undefined;
      return;
    }
    words.push(name);
    if (endsName) endProduct(hasVersion, afterSlash);
  }

  function readOtherWord(role: Role, { name, hasVersion }: Word): void {
    // A phone's model stands before `Build/`.
    if (name === 'Build') words = [];
    endProduct();
    if (role === 'punctuation') return;
    if (last && role === 'version') last.hasVersion ||= hasVersion;
    if (last && role === 'address') last.hasAddress = true;
    if (role !== 'version') last = undefined;
    if (role !== 'address') isInFront = role === 'compatible';
    if (role === 'remark' || (depth > 0 && isPlatform(role))) isInProse = true;
  }

  for (const text of spacedOut(header).match(WORD_OR_SEPARATOR) ?? []) {
    if (SEPARATORS.includes(text)) {
      readSeparator(text);
      continue;
    }
    const word = readWord(text);
    const role = roleInContext(word);
    if (role === 'name') addToName(word);
    else readOtherWord(role, word);
    previousRole = role;
  }
  endProduct();
  return products;
}

const isPlatform = (role: Role): boolean => role === 'browser' || role === 'system';

/** IIS logs write each space as a plus sign, and people leave out the space before a URL. */
function spacedOut(header: string): string {
  return (/\s/.test(header) ? header : header.replaceAll('+', ' ')).replace(
    /\+?https?:\/\//gi,
    ' $&',
  );
}
