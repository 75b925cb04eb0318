/** Room for a request, a referrer and a header of 8 kB each, with every byte escaped. */
export const MAX_LINE_BYTES = 131_072;

/** Splits text as it comes. A line over the limit is cut to one byte more than that. */
export class LineSplitter {
  /** Bytes since the last line break, with those that were cut. */
  unbroken = 0;
  private rest = '';
  private readonly take: (line: string) => void;

  constructor(take: (line: string) => void) {
    this.take = take;
  }

  write(text: string): void {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      this.take(this.joined(text, start, end));
      this.rest = '';
      start = end + 1;
    }
    this.rest = this.joined(text, start, text.length);
    this.unbroken = start > 0 ? text.length - start : this.unbroken + text.length;
  }

  /** What follows the last line break. */
  get unfinished(): string {
    return this.rest;
  }

  private joined(text: string, start: number, end: number): string {
    const room = MAX_LINE_BYTES + 1 - this.rest.length;
    return this.rest + text.slice(start, Math.min(end, start + room));
  }
}

/** The start of some bytes as UTF-8 text. It is a copy, so it does not keep their chunk alive. */
export function excerpt(bytes: string, most: number): string {
  const text = Buffer.from(bytes.slice(0, most), 'latin1').toString();
  return bytes.length > most ? `${text}…` : text;
}
