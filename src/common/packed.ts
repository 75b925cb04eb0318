// Storage for a million URLs. As strings and objects they would take several times the memory.

const NUMBERS_IN_PAGE = 4096;
const BYTES_IN_PAGE = 2 ** 18;
/** So that an address fits in 32 bits. */
const MAX_PAGES = 2 ** 32 / BYTES_IN_PAGE - 1;
/** No text has this byte in UTF-8. */
const END_OF_TEXT = 0xff;

type NumberPage = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** An array of numbers that start as 0. It grows by pages, so it never holds two copies of itself. */
export class PackedNumbers {
  private readonly pages: (NumberPage | undefined)[] = [];
  private readonly Page: new (
    length: number,
  ) => NumberPage;

  constructor(Page: PackedNumbers['Page']) {
    this.Page = Page;
  }

  at(index: number): number {
    return this.pages[Math.floor(index / NUMBERS_IN_PAGE)]?.[index % NUMBERS_IN_PAGE] ?? 0;
  }

  set(index: number, value: number): void {
    const number = Math.floor(index / NUMBERS_IN_PAGE);
    this.pages[number] ??= new this.Page(NUMBERS_IN_PAGE);
    this.pages[number][index % NUMBERS_IN_PAGE] = value;
  }
}

/** Texts, kept as UTF-8. */
export class PackedTexts {
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  private readonly pages: Uint8Array[] = [];
  private page = new Uint8Array(0);
  private used = 0;

  /** Gives the text's address, which is never 0 and fits a `Uint32Array`. */
  add(text: string): number {
    const mostBytes = text.length * 3 + 1;
    if (this.used + mostBytes > Math.min(this.page.length, BYTES_IN_PAGE)) {
      if (this.pages.length === MAX_PAGES)
        throw new RangeError('The URLs are over 4 GB of text. Split them into smaller lists.');
      this.page = new Uint8Array(Math.max(mostBytes, BYTES_IN_PAGE));
      this.pages.push(this.page);
      this.used = 0;
    }
    const address = this.pages.length * BYTES_IN_PAGE + this.used;
    this.used += this.encoder.encodeInto(text, this.page.subarray(this.used)).written;
    this.page[this.used++] = END_OF_TEXT;
    return address;
  }

  at(address: number): string {
    const page = this.pages[Math.floor(address / BYTES_IN_PAGE) - 1];
    const start = address % BYTES_IN_PAGE;
    return this.decoder.decode(page?.subarray(start, page.indexOf(END_OF_TEXT, start)));
  }
}
