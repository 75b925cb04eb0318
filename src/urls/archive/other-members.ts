// Whether a sheet or a file that is not read would have been worth reading.
import { type Chunks, GzipError } from '../../common/bytes.ts';
import { anyOf, headerWords, isUrlHeader, looksLikeUrl } from '../cells.ts';
import { isPage } from '../exporter-rows.ts';
import { readLines } from '../lines.ts';
import { UrlListError } from '../list-error.ts';
import { isCount } from '../weight-column.ts';

export type CellRows = AsyncIterable<readonly { readonly cells: readonly string[] }[]>;

const QUERIES = anyOf('(?:top |search )?quer(?:y|ies)');
const FILTERS = anyOf(
  'filt(?:er|re|r[aou]?|ar|rs|ras)|suodatin|szűrő|ф[иі]ль?тъ?р|φίλτρο|מסנן|(?:ال)?فلتر|ตัวกรอง|bộ lọc',
  'フィルタ|필터|过滤(?:条件|器)|篩選器',
);

/**
 * Looks at every cell, since the first URL may be anywhere. What cannot be read may hold anything.
 * Search Console's tables of queries and filters have a URL now and then, but list no pages.
 */
export async function mayHoldUrls(batches: CellRows): Promise<boolean> {
  let firstColumn: number | undefined;
  let isUnderUrlHeader = false;
  try {
    for await (const batch of batches) {
      for (const row of batch) {
        const cells = row.cells.map((cell) => cell.trim());
        firstColumn ??= searchConsoleColumns(cells);
        for (const cell of cells.slice(firstColumn)) {
          if (isPage(cell) || /https?:\/\//i.test(cell)) return true;
          // A bare host, or a formula with no saved result
          if (isUnderUrlHeader && (looksLikeUrl(cell) || cell.startsWith('='))) return true;
          isUnderUrlHeader ||= isUrlHeader(cell);
        }
      }
    }
  } catch (error) {
    if (error instanceof UrlListError || error instanceof GzipError) return true;
    throw error;
  }
  return false;
}

/** How many columns are Search Console's queries or filters. A user may have added more. */
function searchConsoleColumns([first = '', ...others]: string[]): number {
  const name = headerWords(first);
  if (FILTERS.test(name)) return 2;
  const hasItsFigures = others.length >= 3 && others.slice(0, 2).every(isCount);
  return QUERIES.test(name) || (hasItsFigures && !isUrlHeader(first)) ? 1 : 0;
}

/** The lines of a text file, cut at whatever may separate cells. */
export async function* roughCells(chunks: Chunks): CellRows {
  for await (const { lines } of readLines(chunks)) {
    yield lines.map((line) => ({ cells: line.replaceAll('"', '').split(/[,;|\t]/) }));
  }
}
