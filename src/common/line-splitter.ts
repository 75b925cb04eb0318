/**
 * Splits text at each LF as it arrives. To bound memory, a line over `longest` is cut to one
 * character more than that, by which the caller can tell.
 */
export class LineSplitter {
  /** What follows the last line break. */
  unfinished = '';
  /** Characters since the last line break, with those that were cut. */
  unbroken = 0;
  private readonly longest: number;
  private readonly breaksAtCarriageReturn: boolean;

  /** With `breaksAtCarriageReturn`, a CR, or a CRLF within one text, ends a line too. */
  constructor(longest: number, { breaksAtCarriageReturn = false } = {}) {
    this.longest = longest;
    this.breaksAtCarriageReturn = breaksAtCarriageReturn;
  }

  /** Passes on each line that `text` completes. */
  write(text: string, take: (line: string) => void): void {
    let start = 0;
    let lineFeed = find(text, '\n', start);
    let carriageReturn = this.breaksAtCarriageReturn ? find(text, '\r', start) : text.length;
    while (lineFeed < text.length || carriageReturn < text.length) {
      const end = Math.min(lineFeed, carriageReturn);
      take(this.joined(text, start, end));
      this.unfinished = '';
      start = end + 1;
      if (lineFeed === start && end === carriageReturn && start < text.length) start++;
      if (lineFeed < start) lineFeed = find(text, '\n', start);
      if (carriageReturn < start) carriageReturn = find(text, '\r', start);
    }
    this.unfinished = this.joined(text, start, text.length);
    this.unbroken = start > 0 ? text.length - start : this.unbroken + text.length;
  }

  private joined(text: string, start: number, end: number): string {
    const room = this.longest + 1 - this.unfinished.length;
    return this.unfinished + text.slice(start, Math.min(end, start + room));
  }
}

/** Where the character next stands, or the end of the text if it does not. */
function find(text: string, character: string, start: number): number {
  const index = text.indexOf(character, start);
  return index < 0 ? text.length : index;
}
