import {
  getBOMEncoding,
  legacyHookDecode,
  normalizeEncoding,
  TextDecoder,
} from '@exodus/bytes/encoding-lite.js';
import { type Chunks, GzipError, inBlocks, peek, unpacked } from '../../common/bytes.ts';
import { trimmed } from '../cells.ts';
import { readLines } from '../lines.ts';
import { UrlListError } from '../list-error.ts';
import { withoutComment } from '../trailing-text.ts';
import type { Entries, SitemapEntry } from './entry.ts';
import { type ProblemHandler, SitemapError, sitemapError } from './error.ts';
import { MAX_BYTES } from './limits.ts';
import { sitemapFinding } from './messages.ts';

const BLOCK_BYTES = 32_768;

/** Reads one document in batches. What is wrong with it is reported after the entries before it. */
export async function* readDocument(
  chunks: Chunks,
  entries: Entries,
  report: ProblemHandler,
  isDecoded = false,
): AsyncGenerator<SitemapEntry[]> {
  let stoppedBy: SitemapError | undefined;
  try {
    // The limit applies before unpacking too, since endless gzip may unpack to nothing.
    const blocks = inBlocks(capped(unpacked(capped(chunks))), BLOCK_BYTES);
    const { head, whole, failure, close } = await peek(blocks, BLOCK_BYTES);
    try {
      const start = legacyHookDecode(head);
      if (start.trim() === '' && head.length < BLOCK_BYTES) throw sitemapError('empty');
      yield* /^\s*(?:<|$)/.test(start)
        ? readXml(whole, isDecoded ? 'utf-8' : encodingOf(head, start), entries)
        : readText(whole, start, entries);
    } catch (error) {
      // If the download broke off before the format was known, report that, not what the fragment looks like.
      throw failure && !entries.format ? failure.error : error;
    } finally {
      await close();
    }
  } catch (error) {
    stoppedBy = asSitemapError(error);
  }
  yield entries.take();
  for (const problem of [...entries.problems, stoppedBy]) if (problem) report(problem);
}

export async function* capped(chunks: Chunks): Chunks {
  let room = MAX_BYTES;
  for await (const chunk of chunks) {
    if (!ArrayBuffer.isView(chunk)) throw new TypeError('A sitemap stream must give bytes.');
    yield chunk.subarray(0, room);
    room -= chunk.length;
    if (room < 0) throw sitemapError('too-large/file', { limit: MAX_BYTES });
  }
}

/** The protocol asks for UTF-8, but older generators declare Latin-1 and mean it. */
function encodingOf(head: Uint8Array, start: string): string {
  const label = /^\s*<\?xml[^>]*\sencoding=["']([\w-]+)/.exec(start)?.[1] ?? '';
  const declared = normalizeEncoding(label) ?? '';
  return (
    getBOMEncoding(head) ??
    (/^(?:windows-|iso-8859)/.test(declared) && !/ascii/i.test(label) ? declared : 'utf-8')
  );
}

async function* readXml(blocks: Chunks, encoding: string, entries: Entries) {
  const { XmlReader } = await import('./xml.ts');
  const reader = new XmlReader(entries);
  const decoder = new TextDecoder(encoding);
  for await (const block of blocks) {
    reader.write(decoder.decode(block, { stream: true }));
    yield entries.take();
  }
  reader.end();
}

async function* readText(blocks: Chunks, start: string, entries: Entries) {
  if (/^[ \t]*(?:user-agent|sitemap)[ \t]*:/im.test(start)) throw sitemapError('robots-txt');
  if (/<(?:\?xml|urlset|sitemapindex)\b/.test(start))
    throw sitemapError('malformed/text-before-xml');
  if (!/^[ \t]*https?:\/\//im.test(start)) throw sitemapError('not-a-sitemap/text');
  entries.format = 'text';
  let isInComment = false;
  for await (const { lines } of readLines(blocks)) {
    for (const line of lines) {
      const url = trimmed(line);
      // Cache plugins append an HTML comment to whatever they serve.
      if (isInComment || url.startsWith('<!--')) isInComment = !url.endsWith('-->');
      else if (url !== '' && !url.startsWith('#'))
        entries.add('page', { url: withoutComment(url) });
    }
    yield entries.take();
  }
  if (isInComment) throw sitemapError('truncated/comment');
}

/** Any other error comes from the caller's stream, and is thrown as it is. */
function asSitemapError(error: unknown): SitemapError {
  if (error instanceof SitemapError) return error;
  if (error instanceof GzipError) return new SitemapError(sitemapFinding('broken-gzip'), error);
  if (!(error instanceof UrlListError)) throw error;
  return sitemapError(error.code === 'line-too-long' ? 'too-large/text' : 'not-a-sitemap/text');
}
