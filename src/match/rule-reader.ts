import type { Dialect } from '../crawlers/dialects.ts';
import { DOLLAR, SLASH, STAR } from '../syntax/ascii.ts';
import {
  endsLine,
  endsValue,
  hasOddKey,
  isReadAlikeByAll,
  kindOfLine,
  plainValueStart,
  readLine,
  UNCUT_LINE_BYTES,
} from '../syntax/line.ts';
import { ALLOW, bytesBefore, DISALLOW, plainKindOf, startOf } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';
import { ESCAPE_LENGTH } from './escapes.ts';
import { markPath } from './pair-filter.ts';
import type { Path } from './path.ts';
import { canStandInPath, END, END_CODE, isMisfit, printPattern, writePattern } from './pattern.ts';
import { makeRule, priorityOf, type Rule } from './rule.ts';
import { cannotMatch } from './rule-screen.ts';
import { HAS_SPELLING, IS_MISFIT, patternStart, STOP } from './rule-table.ts';
import { beginTable, type TableWriter } from './table-writer.ts';
import { doubtfulBytesIn, isSpeltAlikeByAll, isVerbatimAt } from './verbatim.ts';

const INDEX_PAGE = '/index.htm';
const SHORTEST_RULE = 'Allow:/';

/** Writes what Allow and Disallow lines mean in one dialect to a new table, straight from the bytes. */
export class RuleReader {
  /** There is one for all files, so it has these rules only until the next table is begun. */
  readonly table: TableWriter = beginTable();
  // What the lines held, of the things that dialects read differently.
  #hasOddSyntax = false;
  #hasOddSpelling = false;
  #hasWildcardOrAnchor = false;
  #hasEmptyDisallow = false;
  #hasIndexPage = false;
  readonly #source: Source;
  readonly #dialect: Dialect;
  readonly #onlyFor: Path | undefined;
  readonly #mark: number;

  /** With `onlyFor`, most rules that cannot match that path are left out. */
  constructor(source: Source, dialect: Dialect, onlyFor?: Path) {
    this.#onlyFor = onlyFor;
    this.#mark = onlyFor ? markPath(onlyFor) : 0;
    this.#source = source;
    this.#dialect = dialect;
  }

  /** Reads the lines with zero-based indexes from `first` up to `end`. */
  readLines(first: number, end: number): void {
    for (let odd = this.#copyRules(first, end); odd < end; odd = this.#copyRules(odd + 1, end)) {
      this.#hasOddSyntax ||= !isReadAlikeByAll(this.#source, odd);
      const kind = kindOfLine(this.#source, odd, this.#dialect);
      if (kind === DISALLOW || kind === ALLOW) this.#readOddRule(odd, kind === ALLOW);
    }
  }

  /** Whether another dialect would have written the same table. */
  holdsFor(source: Source, other: Dialect): boolean {
    const own = this.#dialect;
    const areByLength = own.priority !== 'file-order' && other.priority !== 'file-order';
    return (
      source === this.#source &&
      !this.#hasOddSyntax &&
      (own.unifiesEscapes === other.unifiesEscapes || !this.#hasOddSpelling) &&
      (own.priority === other.priority || (areByLength && !this.#hasWildcardOrAnchor)) &&
      (own.emptyDisallowAllows === other.emptyDisallowAllows || !this.#hasEmptyDisallow) &&
      (own.indexPageAllowsFolder === other.indexPageAllowsFolder || !this.#hasIndexPage)
    );
  }

  /**
   * Nearly every value is its own pattern in all dialects, and is only copied, four bytes at a time.
   * Gives the first line that needs more than that, or else `end`.
   */
  #copyRules(first: number, end: number): number {
    const { table } = this;
    const dialect = this.#dialect;
    const source = this.#source;
    const { lines, bytes, words } = source;
    const path = this.#onlyFor?.bytes;
    // The Allow of an index page may imply one of its folder, which the line does not show.
    const isFolder = path?.[this.#onlyFor!.length - 1] === SLASH;
    const size = startOf(lines[end]!) - startOf(lines[first]!);
    table.reserve(Math.min(end - first, Math.ceil(size / SHORTEST_RULE.length)), size);
    const { bytes: output, words: outputWords } = table;
    for (let index = first; index < end; index++) {
      const line = lines[index]!;
      const allow = plainKindOf(line) === ALLOW;
      if (!allow && plainKindOf(line) !== DISALLOW) {
        if (hasOddKey(source, index)) return index;
        continue;
      }
      let at = plainValueStart(bytes, line);
      if (bytes[at] !== SLASH && bytes[at] !== STAR) return index;
      const maySkip = path !== undefined && !(allow && isFolder);
      if (maySkip && cannotMatch(bytes, at, path, this.#mark)) continue;
      const start = patternStart(table.end);
      const shift = start - at;
      let specials = 0;
      for (;;) {
        const word = words.getInt32(at, true);
        outputWords.setInt32(at + shift, word, true);
        const doubtful = doubtfulBytesIn(word);
        if (doubtful === 0) {
          at += 4;
          continue;
        }
        at += bytesBefore(doubtful);
        if (endsLine(bytes[at]) || !isVerbatimAt(bytes, at)) break;
        if (bytes[at++] === STAR) specials++;
      }
      if (bytes[at] === DOLLAR) {
        output[at++ + shift] = END_CODE;
        specials++;
      }
      const stop = at + shift;
      output[stop] = STOP;
      if (!endsValue(bytes, at) || at - startOf(line) > UNCUT_LINE_BYTES) return index;
      if (allow && endsInIndexPage(output, start, stop)) return index;
      if (specials > 0) this.#hasWildcardOrAnchor = true;
      const priority = priorityOf(stop - start, specials, index + 1, dialect);
      table.addRow(stop, priority, allow, index + 1, 0);
    }
    return end;
  }

  /** Any rule, with all that the dialect makes of it. */
  #readOddRule(index: number, allow: boolean): void {
    const { table } = this;
    const dialect = this.#dialect;
    const source = this.#source;
    const { bytes } = source;
    const line = index + 1;
    const { valueStart, valueEnd } = readLine(source, index, dialect)!;
    if (valueStart >= valueEnd) {
      this.#hasEmptyDisallow ||= !allow;
      if (!allow && dialect.emptyDisallowAllows) {
        table.add(makeRule('/', true, line, '', dialect), true);
      }
      return;
    }
    table.reserve(1, (valueEnd - valueStart) * (ESCAPE_LENGTH + 1));
    const output = table.bytes;
    const rule = table.end;
    const start = patternStart(rule);
    const end = writePattern(output, start, bytes, valueStart, valueEnd, dialect);
    let specials = 0;
    let flags = output[start] === SLASH || output[start] === STAR ? 0 : IS_MISFIT;
    if (end - start !== valueEnd - valueStart) flags |= HAS_SPELLING;
    for (let at = start; at < end; at++) {
      const byte = output[at]!;
      if (byte === STAR || byte === END_CODE) specials++;
      else if (byte !== bytes[valueStart + at - start]) flags |= HAS_SPELLING;
      if (canStandInPath[byte] === 0) flags |= IS_MISFIT;
    }
    let stop = end;
    output[stop] = STOP;
    if (flags & HAS_SPELLING) {
      for (let at = valueStart; at < valueEnd; at++) output[++stop] = bytes[at]!;
      output[++stop] = STOP;
    }
    this.#hasOddSpelling ||= !isSpeltAlikeByAll(bytes, valueStart, valueEnd);
    this.#hasWildcardOrAnchor ||= specials > 0;
    table.addRow(stop, priorityOf(end - start, specials, line, dialect), allow, line, flags);
    if (!allow || !endsInIndexPage(output, start, end)) return;
    this.#hasIndexPage = true;
    if (dialect.indexPageAllowsFolder) this.#addFolderOf(table.ruleOf(rule));
  }

  #addFolderOf({ pattern, line, written = printPattern(pattern) }: Rule): void {
    const folder = pattern.slice(0, pattern.lastIndexOf('/') + 1) + END;
    this.table.add(makeRule(folder, true, line, written, this.#dialect), !isMisfit(folder));
  }
}

/** Whether the pattern's last segment starts with `index.htm`. */
function endsInIndexPage(text: Uint8Array, start: number, end: number): boolean {
  let slash = end - 1;
  while (slash > start && text[slash] !== SLASH) slash--;
  for (let at = 0; at < INDEX_PAGE.length; at++) {
    if (text[slash + at] !== INDEX_PAGE.charCodeAt(at)) return false;
  }
  return true;
}

/** What a reader has read, as objects in the order of their lines. */
export const rulesIn = ({ table }: RuleReader): Rule[] =>
  table.rows().map((rule) => table.ruleOf(rule));

/** What the dialect makes of these one-based lines, whichever groups they are in. */
export function rulesOnLines(source: Source, lines: readonly number[], dialect: Dialect): Rule[] {
  const reader = new RuleReader(source, dialect);
  for (const line of lines) reader.readLines(line - 1, line);
  return rulesIn(reader);
}
