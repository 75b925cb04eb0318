import { anyOf, headerWords, isUrlHeader, looksLikeUrl } from './cells.ts';
import type { TableRecord } from './row-reader.ts';

// Rows that a program writes around and among the URLs. None stands for a page, so leaving them out
// loses nothing. The lists are fixed, so that a user's own `n/a` or `(todo)` is still reported.

const DECORATION = anyOf(
  // A Markdown fence
  '(?:`{3,}|~{3,}) ?[\\w-]*',
  // A ruled line of Markdown, psql or mysql
  '(?=.*[-=]{3}|\\|.*--)[-=+|: ]+',
  // The last line of psql or sqlcmd
  '\\(\\d+ rows?(?: affected)?\\)',
);

const PLACEHOLDER = anyOf(
  '\\((?:not set|not provided|others?|none|direct|entrance|exit|blank|empty|data deleted|data not available)\\)',
  '\\((?:nicht festgelegt|nicht definiert|sonstige|andere|leer|non défini|autres?|vide|niet ingesteld|overige?|leeg)\\)',
  '\\((?:no establecido|sin definir|sin establecer|otros?|en blanco|não definido|outros?|vazio|non impostato|altro|vuoto)\\)',
  '\\((?:nie ustawiono|inne|не задано|не настроено|другое|другие|пусто|未設定|その他|空白|未设置|其他|설정되지 않음|기타)\\)',
);

const TOTAL = anyOf(
  '(?:grand |sub ?)?totals?|sum|total (?:général|general|geral)|totale(?: complessivo| generale)?|totales',
  'gesamt(?:summe|ergebnis|wert)?|summe|insgesamt|(?:eind)?totaal|totalt|(?:total)?summa|yhteensä',
  'suma(?: całkowita| końcowa| total)?|razem|łącznie|celkem|(?:genel )?toplam|(?:общий )?итог[ои]?|всего',
  // Yandex Metrica
  'totals? and averages?|итого и средние',
  '総計|合計|总计|總計|合计|총계|총합계|합계',
);

/** Google Analytics opens each export with such a comment, in every language. */
const ANALYTICS_BANNER = /^"?# -{10,}/;
/** A count, a share, an amount or a duration, in any locale. */
const FIGURE = /^[^\p{L}/]*\d(?:e[+-]?\d)?[^\p{L}/]*$/iu;
const WORDS = /^\p{L}[\p{L}\p{M}\s'-]*$/u;
const IN_BRACKETS = /^[(（][^/.]+[)）]$/;
/** In Analytics, columns with these headers hold referrers and places, not pages. */
const NOT_OF_PAGES = /^(?:source|location)$/i;
const LONGEST_LABEL = 60;
const LONGEST_DECORATION = 2000;

/** `line` is trimmed. */
export function isDecoration(line: string): boolean {
  return line.length <= LONGEST_DECORATION && DECORATION.test(line);
}

/** Whether a cell such as `(not set)` or `Grand total` stands where a URL would be. */
export function isExporterLabel(cell: string): boolean {
  if (cell.length > LONGEST_LABEL) return false;
  const words = headerWords(cell.normalize('NFKC'));
  return PLACEHOLDER.test(words) || TOTAL.test(words);
}

/** Picks the exporter's own rows out of a table. */
export class ExporterRows {
  private readonly header: string[];
  private readonly column: number;
  private readonly isAnalytics: boolean;
  /** Analytics puts further tables, such as views by day, below the one with the pages. */
  isInOtherTable = false;
  /** Where Analytics' first table ended. A comparison has a table for each period. */
  laterTableRow: number | undefined;

  constructor(sample: string[], header: string[], column: number) {
    this.header = header;
    this.column = column;
    this.isAnalytics = sample.slice(0, 3).some((line) => ANALYTICS_BANNER.test(line));
  }

  /** Takes the rows in order. `followsGap` says that an empty row or a comment is above this one. */
  has(url: string, record: TableRecord, followsGap: boolean): boolean {
    const cells = record.cells.map((cell) => cell.trim());
    if (this.repeatsHeader(cells)) {
      this.isInOtherTable = false;
      if (this.isAnalytics) this.laterTableRow ??= record.row;
      return true;
    }
    if (this.isAnalytics && followsGap && isHeader(cells)) {
      this.laterTableRow ??= record.row;
      this.isInOtherTable = !cells.some((cell) => isUrlHeader(cell) && !NOT_OF_PAGES.test(cell));
      return true;
    }
    if (this.isInOtherTable) return !cells.some(isPage);
    // If the URL is in another cell, the row's cells have shifted, and that must be reported.
    if (url === '')
      return (
        !cells.some(looksLikeUrl) && (this.isAnalytics || record.sumsColumn || this.isTotal(cells))
      );
    return isExporterLabel(url) || (this.isAnalytics && IN_BRACKETS.test(url));
  }

  /** Exports that were joined into one file each bring their header. */
  private repeatsHeader(cells: string[]): boolean {
    const { header, column } = this;
    return Boolean(header[column]) && header.every((name, index) => name === (cells[index] ?? ''));
  }

  /** GA4 puts the label of a total in an extra column with no header, so it is found in any language. */
  private isTotal(cells: string[]): boolean {
    if (!cells.some((cell) => cell.length <= LONGEST_LABEL && FIGURE.test(cell))) return false;
    if (cells.some((cell) => TOTAL.test(headerWords(cell)))) return true;
    const last = cells.findLastIndex((cell) => cell !== '');
    const lastNamed = this.header.findLastIndex((name) => name !== '');
    return lastNamed !== -1 && last === lastNamed + 1 && WORDS.test(cells[last] ?? '');
  }
}

/** A host with no path is not a page: Analytics' other tables list referrers that way. */
export function isPage(cell: string): boolean {
  return /[/?]/.test(cell) && looksLikeUrl(cell);
}

function isHeader(cells: string[]): boolean {
  const filled = cells.filter((cell) => cell !== '');
  const isName = (cell: string) => /^\p{L}/u.test(cell) && !looksLikeUrl(cell);
  return filled.length > 1 && WORDS.test(cells[0] ?? '') && filled.every(isName);
}
