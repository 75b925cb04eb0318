import { isMainHeader, isSameName, isUrlHeader, looksLikeUrl } from './cells.ts';
import { isExporterLabel } from './exporter-rows.ts';
import { UrlListError } from './list-error.ts';

/** Returns the index of the URL column. `header` is empty for a table without one. */
export function chooseColumn(header: string[], body: string[][], wanted?: string): number {
  const width = Math.max(header.length, ...body.map((cells) => cells.length));
  const all = Array.from({ length: width }, (_, index) => index);
  const namesOf = (columns: number[]) => columns.map((index) => columnName(header, index));

  if (wanted !== undefined) {
    const matches = findColumn(header, width, wanted);
    if (matches.length > 1)
      throw new UrlListError('ambiguous-column', { columns: namesOf(matches) });
    if (matches[0] === undefined) throw unknownColumn(wanted, namesOf(all));
    return matches[0];
  }

  let candidates = all.filter((index) => holdsUrls(header[index] ?? '', body, index));
  if (candidates.length === 0) candidates = all.filter((index) => isUrlHeader(header[index] ?? ''));
  const main = candidates.filter((index) => isMainHeader(header[index] ?? ''));
  const [best, runnerUp] = main.length === 1 ? main : candidates;
  if (runnerUp !== undefined) {
    const columns = namesOf(candidates);
    // Only suggested: in Ahrefs' comparisons, a page that lost its keywords is only a "Previous URL".
    const suggested = columns.find((name) => /\bcurrent\b/i.test(name));
    throw new UrlListError('ambiguous-column', { columns, suggested });
  }
  if (best !== undefined) return best;
  throw new UrlListError('no-url-column', { columns: namesOf(all) });
}

/** The indexes of the columns that a header or a number from 1 names. */
export function findColumn(header: string[], width: number, wanted: string): number[] {
  // A number comes first: it is the only way to tell columns of the same name apart.
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= width) return [Number(wanted) - 1];
  return header.flatMap((name, index) => (isSameName(name, wanted) ? index : []));
}

export const unknownColumn = (wanted: string, columns: string[]) =>
  new UrlListError('unknown-column', { wanted, columns });

/**
 * Half of the cells must be URLs, so that a stray link among notes does not count. Under a header
 * such as `URL`, one is enough.
 */
function holdsUrls(name: string, body: string[][], index: number): boolean {
  const filled = body
    .map((cells) => cells[index] ?? '')
    .filter((cell) => cell !== '' && !isExporterLabel(cell));
  const urls = filled.filter(looksLikeUrl).length;
  return urls > 0 && (urls * 2 >= filled.length || isUrlHeader(name));
}

/** The column's header, or its number if the header is missing or repeated. */
export function columnName(header: string[], index: number): string {
  const name = header[index];
  const isUnique = name && header.indexOf(name) === header.lastIndexOf(name);
  return isUnique ? name : String(index + 1);
}
