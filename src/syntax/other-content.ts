import { FOREIGN_KIND_NAMES, foreignKindOf } from './file-kind.ts';
import { startOf } from './scan.ts';
import type { Source } from './source.ts';
import { textOf } from './text.ts';

/** Lines that other files hardly ever have. It is loose, since a file full of typos still counts. */
const ROBOTS_LINE =
  /^[^\n\r]{0,8}?(?:(?:di\w{0,3})?al+ow\W*?[/*]|user.?agent\W*?\*|site.?map\W+(?:https?:|\/)|(?:disallow|crawl.?delay|noindex|clean-param|content-(?:signal|usage))[ \t]*:)/im;
/** An error page may echo the User-Agent header, but does not start with it. */
const OPENING_AGENT = /^\W*user.?agent/i;
/** A line with none of the keys that robots.txt shares with headers and settings files. */
const OTHER_LINE =
  /^(?![ \t]*(?:user-agent|allow|sitemap|host|license|request-rate|visit-time)[ \t]*:)[ \t]*\S/im;
const JSON_START = /^(?:\{\s*["}]|\[\s*["{\]])/;

export const OTHER_TEXT = 'some other text with no rules in it';

/** The file's bytes, without what follows them in the array. */
export const ownBytes = ({ bytes, lines }: Source) => bytes.subarray(0, startOf(lines.at(-1) ?? 0));

/** The file's text, less its comments. */
export function statementsOf(source: Source): string {
  const bytes = ownBytes(source.fromUtf16 ?? source);
  return textOf(bytes, 0, bytes.length).replace(/#.*/g, '').trim();
}

/**
 * What the file is instead, if it was never meant as a robots.txt file: "an HTML page". Any such
 * file allows everything, which must not pass for a healthy answer. An empty file is a valid one.
 */
export function otherContentOf(source: Source): string | undefined {
  const kind = foreignKindOf(ownBytes(source));
  if (kind) return FOREIGN_KIND_NAMES[kind];
  const text = statementsOf(source);
  if (JSON_START.test(text)) return 'JSON';
  if (OPENING_AGENT.test(text) || ROBOTS_LINE.test(text) || !OTHER_LINE.test(text)) return;
  return OTHER_TEXT;
}
