// DecompressionStream cannot say where a gzip member ends. If anything follows one, it fails and
// may drop output that it has not yet given, and only Node's older versions read a second member.
import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import { type Chunks, GzipError } from './bytes.ts';

/** zlib's way to ask for the gzip wrapper, with the largest window. */
const GZIP_WINDOW_BITS = 16 + 15;
/** Output comes in steps of this size, which bounds what a bomb puts in memory. */
const STEP_BYTES = 32_768;

const FOOTER_BYTES_CHECKED = 512;
const URLS_IN_FOOTER = /^\s*(?:https?:\/\/|\/\w)|<loc>/;

/** A member starts with a control character, as does what is left of a damaged one. NUL pads. */
const isBinary = (byte: number) => byte < 0x20 && byte !== 0 && (byte < 0x09 || byte > 0x0d);

/**
 * Unpacks every member. Text after one, such as a cache plugin's comment, is passed over unless it
 * lists URLs. Damage, or an end inside a member, throws after the output that came before it.
 */
export async function* gunzip(chunks: Chunks): Chunks {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  const output = new Uint8Array(STEP_BYTES);
  let isInMember = true;
  let footer = '';

  for await (const chunk of chunks) {
    for (let at = 0, isFull = false; at < chunk.length || (isInMember && isFull); ) {
      if (!isInMember) {
        const rest = chunk.subarray(at);
        const next = rest.findIndex(isBinary);
        const text = next === -1 ? rest : rest.subarray(0, next);
        footer += String.fromCharCode(...text.subarray(0, FOOTER_BYTES_CHECKED - footer.length));
        if (next === -1) break;
        at += next;
        zlibInflateReset(stream);
      }
      Object.assign(stream, { input: chunk, next_in: at, avail_in: chunk.length - at });
      Object.assign(stream, { output, next_out: 0, avail_out: STEP_BYTES });
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (stream.next_out > 0) yield output.slice(0, stream.next_out);
      // Z_BUF_ERROR says only that more input is needed.
      if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR) {
        throw new GzipError(stream.msg);
      }
      at = stream.next_in;
      isFull = stream.avail_out === 0;
      isInMember = status !== Z_STREAM_END;
    }
  }
  if (isInMember) throw new GzipError('unexpected end of file');
  if (URLS_IN_FOOTER.test(footer)) throw new GzipError('URLs follow the end of the gzip data');
}
