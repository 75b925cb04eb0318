import { type Role, readWord, soundsLikeCrawler, type Word } from './header-words.ts';

/** Something that a User-Agent header names: a crawler, an app, a library or a device. */
export interface Product {
  /** One or more words, without the version. */
  readonly name: string;
  readonly afterSlash: string;
  /** Whether it opens the header or follows `compatible`, the two places where crawlers sign. */
  readonly isInFront: boolean;
  /** Whether it stands in brackets, where bare words usually describe the device. */
  readonly isInComment: boolean;
  hasVersion: boolean;
  /** Whether a URL or mail address comes next. */
  hasAddress: boolean;
}

const SEPARATORS = '()[]<>{};,|"';
const WORD_OR_SEPARATOR = /[()[\]<>{};,|"]|[^\s()[\]<>{};,|"]+/g;
const ORDINARY_WORD = /^(?!mozilla$)[a-z]+$/i;
const HOST_NAME = /^[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}$/i;

/** The products of a header in order, less browsers, systems, addresses and remarks. One pass. */
export function productsOf(header: string): Product[] {
  const scanner = new ProductScanner();
  for (const word of spacedOut(header).match(WORD_OR_SEPARATOR) ?? []) {
    if (SEPARATORS.includes(word)) scanner.separator(word);
    else scanner.word(readWord(word));
  }
  scanner.endProduct();
  return scanner.products;
}

/** IIS logs write each space as a plus sign, and people leave out the space before a URL. */
function spacedOut(header: string): string {
  return (/\s/.test(header) ? header : header.replaceAll('+', ' ')).replace(
    /\+?https?:\/\//gi,
    ' $&',
  );
}

class ProductScanner {
  readonly products: Product[] = [];
  /** The words so far of the name being read. */
  private words: string[] = [];
  private depth = 0;
  private isInFront = true;
  private previousRole: Role | undefined;
  /** The product that a version or address would belong to. */
  private last: Product | undefined;
  /** Until the next separator, words without a version are prose or describe a system. */
  private isInProse = false;

  separator(mark: string): void {
    this.endProduct();
    this.isInProse = false;
    if ('([<{'.includes(mark)) this.depth++;
    else if (')]>}'.includes(mark)) this.depth = Math.max(this.depth - 1, 0);
  }

  word(word: Word): void {
    const role = this.roleInContext(word);
    if (role === 'name') this.addToName(word);
    else {
      // A phone's model stands before `Build/`.
      if (word.name === 'Build') this.words = [];
      this.endProduct();
      this.noteRole(role, word);
    }
    this.previousRole = role;
  }

  endProduct(hasVersion = false, afterSlash = ''): void {
    const { words, isInFront, depth } = this;
    if (words.length === 0) return;
    const name = words.join(' ');
    this.last = {
      name,
      afterSlash,
      isInFront,
      isInComment: depth > 0,
      hasVersion,
      hasAddress: false,
    };
    this.products.push(this.last);
    this.words = [];
    this.isInFront = false;
  }

  /** `Mobile`, `Linux` and `example.com` can each be part of a name, as in `Linux Counter`. */
  private roleInContext({ role, name, hasVersion }: Word): Role {
    const continuesName = this.words.length > 0;
    if (role === 'name')
      return continuesName && !hasVersion && HOST_NAME.test(name) ? 'address' : role;
    const isOrdinary =
      (role === 'browser' || role === 'system') && !hasVersion && ORDINARY_WORD.test(name);
    const isInLeadingName = continuesName ? this.isInFront : this.previousRole === undefined;
    return isOrdinary && isInLeadingName ? 'name' : role;
  }

  private addToName({ name, afterSlash, hasVersion, endsName }: Word): void {
    const isProse = this.isInProse && !hasVersion && !soundsLikeCrawler(name);
    if (isProse || this.previousRole === 'comparison') {
      this.last = undefined;
      return;
    }
    this.words.push(name);
    if (endsName) this.endProduct(hasVersion, afterSlash);
  }

  private noteRole(role: Role, { hasVersion }: Word): void {
    if (role === 'punctuation') return;
    if (this.last && role === 'version') this.last.hasVersion ||= hasVersion;
    if (this.last && role === 'address') this.last.hasAddress = true;
    if (role !== 'version') this.last = undefined;
    if (role !== 'address') this.isInFront = role === 'compatible';
    if (role === 'remark' || (this.depth > 0 && (role === 'system' || role === 'browser'))) {
      this.isInProse = true;
    }
  }
}
