// A line of a plain list is one URL, spaces and all. These find the lines that hold more than that,
// which would otherwise be judged as a longer URL that rules such as `/*.pdf$` do not match.
import { HTTP_STATUS, looksLikeUrl, trimmed } from './cells.ts';

const FILE_NAME_END = /\.[a-z][a-z\d]{1,4}$/i;
const FIGURES = /^[-+([]?\d[\d.,:TZ+-]*[%)\]]?$/;
/** A path, a URL or an arrow, as in a map of redirects. */
const SECOND_COLUMN = /^(?:\/|https?:\/\/|[-=]+>|→)/i;
/** Text that is copied from a page may have no-break spaces. */
const SPACES = /[ \u00a0]+/;

const hasSpace = (line: string) => line.includes(' ') || line.includes('\u00a0');

/** `/a # note` is `/a`. Even as a URL, it would end at the `#`. */
export function withoutComment(line: string): string {
  const at = line.indexOf(' #');
  return at === -1 ? line : trimmed(line.slice(0, at));
}

/** Real URLs end in "," or ";" now and then, but a list that was cut from code or a table has many. */
export function hasTrailingSeparators(sample: string[]): boolean {
  const urls = sample.map(trimmed).filter(looksLikeUrl);
  return urls.filter((url) => /[,;]$/.test(url)).length * 4 >= urls.length;
}

/** Says why the end of a line may be no part of its URL. */
export function trailingTextProblem(
  line: string,
  areSeparatorsCommon: boolean,
): string | undefined {
  const last = line.at(-1);
  const endsInSeparator = last === ',' || last === ';';
  if (endsInSeparator && (areSeparatorsCommon || FILE_NAME_END.test(line.slice(0, -1)))) {
    return `the line ends in "${last}"; remove that, or put the line in quotes if it is part of the URL`;
  }
  if (!hasValueAfterSpace(line)) return undefined;
  return 'another value seems to follow the URL; remove it, or write the space as %20 if it is part of the URL';
}

/** The row of the first URL, if every URL of several seems to have more columns after a space. */
export function firstRowOfSpacedTable(sample: string[]): number | undefined {
  const lines = sample.map((line) => withoutComment(trimmed(line)));
  const startsWithUrl = (line: string) => looksLikeUrl(firstWord(line));
  const urlLines = lines.filter(startsWithUrl);
  const isTable = urlLines.length > 1 && urlLines.every(mayHaveColumns);
  return isTable ? lines.findIndex(startsWithUrl) + 1 : undefined;
}

export function firstWord(line: string): string {
  return line.split(SPACES, 1)[0] ?? '';
}

/** Spaces are common in queries and in the names of files. */
function mayHaveColumns(line: string): boolean {
  if (!hasSpace(line)) return false;
  return hasValueAfterSpace(line) || !(firstWord(line).includes('?') || FILE_NAME_END.test(line));
}

export function hasValueAfterSpace(line: string): boolean {
  if (!hasSpace(line)) return false;
  const [url = '', ...rest] = line.split(SPACES);
  if (HTTP_STATUS.test(rest.at(-1) ?? '')) return true;
  // A query may hold any words: `?q=iphone 15`.
  if (url.includes('?')) return false;
  return (
    url.endsWith('/') ||
    FILE_NAME_END.test(url) ||
    HTTP_STATUS.test(rest[0] ?? '') ||
    rest.some((word) => SECOND_COLUMN.test(word)) ||
    rest.every((word) => FIGURES.test(word))
  );
}
