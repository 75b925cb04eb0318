import { dialects } from '../crawlers/dialects.ts';
import { CR, HASH, LF } from '../syntax/ascii.ts';
import { kindOfLine, readLine } from '../syntax/line.ts';
import { AGENT, ALLOW, DISALLOW, startOf } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';
import { textOf } from '../syntax/text.ts';

/** Offsets in the document's bytes; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Word extends Span {
  readonly text: string;
}

interface LineBase extends Span {
  /** From 1. The span leaves out the line end and a leading byte-order mark. */
  readonly number: number;
  /** Where the next line starts. */
  readonly next: number;
  /** From the `#` to the end of the line. */
  readonly comment: Span | undefined;
}

/** A `record` has any key but the three of RFC 9309. Misspellings that crawlers accept count as those. */
export interface KeyLine extends LineBase {
  readonly kind: 'agent' | 'allow' | 'disallow' | 'record';
  readonly key: Word;
  readonly value: Word;
}

/** `blank` has nothing but perhaps a comment; `junk` has text but no key. */
interface KeylessLine extends LineBase {
  readonly kind: 'blank' | 'junk';
}

export type DocumentLine = KeyLine | KeylessLine;

const KINDS = { [AGENT]: 'agent', [ALLOW]: 'allow', [DISALLOW]: 'disallow' } as const;

/**
 * A file line by line, as the lenient `rfc` dialect reads it, with every byte accounted for. It has
 * only the part that crawlers read, and a UTF-16 file is in it as UTF-8.
 */
export class Document {
  readonly bytes: Uint8Array;
  readonly lines: readonly DocumentLine[];
  readonly isUtf16: boolean;

  constructor(file: Source) {
    const source = file.fromUtf16 ?? file;
    this.isUtf16 = source !== file;
    this.bytes = source.bytes.slice(0, startOf(source.lines.at(-1) ?? 0));
    this.lines = Array.from({ length: source.lines.length - 1 }, (_, index) =>
      this.read(source, index),
    );
  }

  /** By its number from 1, as verdicts and findings give it. */
  line(number: number): DocumentLine | undefined {
    return this.lines[number - 1];
  }

  textOf({ start, end }: Span): string {
    return textOf(this.bytes, start, end);
  }

  /** The line end that the file uses first. */
  get lineEnd(): string {
    const [first] = this.lines;
    return (first && this.textOf({ start: first.end, end: first.next })) || '\n';
  }

  private read(source: Source, index: number): DocumentLine {
    const { bytes } = this;
    const hasBom = index === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    const start = hasBom ? 3 : startOf(source.lines[index] ?? 0);
    const next = startOf(source.lines[index + 1] ?? 0);
    let end = next;
    while (end > start && (bytes[end - 1] === LF || bytes[end - 1] === CR)) end--;
    let hash = start;
    while (hash < end && bytes[hash] !== HASH) hash++;
    const comment = hash < end ? { start: hash, end } : undefined;
    const number = index + 1;

    const found = readLine(source, index, dialects.rfc);
    if (!found) {
      const isBlank = hash === start || /^[\s\ufffd]*$/.test(this.textOf({ start, end: hash }));
      return { kind: isBlank ? 'blank' : 'junk', number, start, end, next, comment };
    }
    const kind = (KINDS as Record<number, KeyLine['kind']>)[
      kindOfLine(source, index, dialects.rfc)
    ];
    const key = this.word(found.keyStart, found.keyEnd);
    const value = this.word(found.valueStart, Math.max(found.valueStart, found.valueEnd));
    return { kind: kind ?? 'record', number, start, end, next, comment, key, value };
  }

  private word(start: number, end: number): Word {
    return { start, end, text: textOf(this.bytes, start, end) };
  }
}
