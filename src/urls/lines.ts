import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { peek } from '../common/bytes.ts';
import { LineSplitter } from '../common/line-splitter.ts';
import { UrlListError } from './list-error.ts';
import { refuseOtherFormats } from './other-formats.ts';

/** The limit in characters, which bounds memory when a file has no line breaks. */
export const LONGEST_LINE = 1_000_000;

const HEAD_BYTES = 512;

/** Decodes a stream and yields the lines that each chunk completes. LF, CRLF and CR end a line. */
export async function* readLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const splitter = new LineSplitter(LONGEST_LINE);
  let afterCarriageReturn = false;
  let linesRead = 0;
  for await (const decoded of decode(chunks)) {
    if (decoded === '') continue;
    const text = afterCarriageReturn && decoded[0] === '\n' ? decoded.slice(1) : decoded;
    afterCarriageReturn = decoded.endsWith('\r');
    const lines: string[] = [];
    const withLineFeeds = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    splitter.write(withLineFeeds, (line) => lines.push(line));

    const tooLong = lines
      .concat(splitter.unfinished)
      .findIndex((line) => line.length > LONGEST_LINE);
    if (tooLong !== -1) {
      yield lines.slice(0, tooLong);
      throw new UrlListError('line-too-long', { line: linesRead + tooLong + 1 });
    }
    linesRead += lines.length;
    if (lines.length > 0) yield lines;
  }
  if (splitter.unfinished !== '') yield [splitter.unfinished];
}

async function* decode(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const { head, whole, close } = await peek(chunks, HEAD_BYTES);
  try {
    refuseOtherFormats(head, legacyHookDecode(head));
    const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
    for await (const chunk of whole) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } finally {
    await close();
  }
}
