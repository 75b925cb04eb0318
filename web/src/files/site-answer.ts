import { FOREIGN_KIND_NAMES, foreignKindOf } from '../../../src/syntax/file-kind.ts';
import type { LoadedSource } from '../local-server.ts';
import { fileOf } from './encoding.ts';

/** Loose on purpose, since a file full of slips is just what the tester is for. */
const RECORD = /^\W*(?:user.?agent|(?:dis)?allow|site-?map|crawl.?delay|host|content-\w+)\b/im;
const NEITHER_BLANK_NOR_COMMENT = /^[ \t]*[^\s#]/m;
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*["{\]])/;

/** Why a site's answer should not take the draft's place, in whole sentences. */
export function whyNoRobotsFile({ name, bytes, fetch }: LoadedSource): string | undefined {
  if (!fetch) return undefined;
  const noRules = 'crawlers may fetch everything.';
  if (fetch.result === 'unavailable') return `${name} ${fetch.message}. With no file, ${noRules}`;
  const { text } = fileOf(name, bytes);
  if (text.trim() === '') return `${name} ${fetch.message} and is empty, so ${noRules}`;
  const kind = foreignKindOf(bytes);
  const format = JSON_START.test(text) ? 'JSON' : kind && FOREIGN_KIND_NAMES[kind];
  if (format) {
    return `${name} is ${format}, not a robots.txt file. Crawlers obey only the lines in it that happen to be rules.`;
  }
  if (RECORD.test(text) || !NEITHER_BLANK_NOR_COMMENT.test(text)) return undefined;
  return `${name} is text with no robots.txt lines in it, so ${noRules}`;
}
