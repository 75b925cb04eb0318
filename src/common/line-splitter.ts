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

  constructor(longest: number) {
    this.longest = longest;
  }

  /** Passes on each line that `text` completes. */
  write(text: string, take: (line: string) => void): void {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      take(this.joined(text, start, end));
      this.unfinished = '';
      start = end + 1;
    }
    this.unfinished = this.joined(text, start, text.length);
    this.unbroken = start > 0 ? text.length - start : this.unbroken + text.length;
  }

  private joined(text: string, start: number, end: number): string {
    const room = this.longest + 1 - this.unfinished.length;
    return this.unfinished + text.slice(start, Math.min(end, start + room));
  }
}
