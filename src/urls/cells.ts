import { completeUrl } from './complete-url.ts';

/** Headers of the column that holds each row's own page, as crawlers and Google's tools write them. */
const MAIN_HEADER = anyOf(
  'ur[li]s?|address(?:es)?|paths?|loc|(?:page|full|full page) ?(?:urls?|path|location)|url path|metadata url',
  '(?:top |landing )?pages?|page path (?:and|\\+) .+|landing page \\+ query string',
  'adresse|adres|dirección|direccion|indirizzo|endereço|адрес|アドレス|网址|網址|url[ -]адрес',
  '(?:die )?(?:häufigsten? |top )?seiten?|pages les plus populaires|p[áa]ginas?(?: principa(?:les|is))?',
  "pagine(?: principali| più frequenti)?|(?:top)?pagina's|(?:najpopularniejsze )?stron[ay]",
  '(?:популярные )?страниц[аы]|(?:上位の)?ページ|(?:热门)?网页|(?:인기 )?페이지',
);

/** A fixed list, so that a bad first row such as `broken link` is not taken for a header. */
const OTHER_URL_HEADER = anyOf(
  '(?:(?:old|new|source|target|destination|final|canonical|redirect|original|all|my|site) )?(?:urls?|links?|pages)',
  'urls? (?:list|to (?:check|test))|list of urls|source|destination|target|website|location|href',
);

const HOST_HEADER = anyOf(
  "host(?: ?name)?|hostnaam|nom d['’]hôte|nombre del? host|nome (?:do )?host|nazwa hosta",
  'имя хоста|ホスト名|主机名|호스트 이름',
);

export const HTTP_STATUS = /^(?:20[046]|30[123478]|40[0134]|410|429|50[0234])$/;

const SLASH = 0x2f;
const LOWER_H = 0x68;
const DOTTED_NAME = /^[\w-]+\.\w/;
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const ONLY_SEPARATORS = /^[\s,;|"]*$/;
const SEVERAL_URLS = /^[^?#]* https?:\/\//i;
const SPREADSHEET_ERROR = /^#(?:N\/A|NAME\?|[A-Z/\d]+!)/;
/** Zero-width spaces and marks of text direction, but not joiners, which some scripts' words need. */
const INVISIBLE = /[\s\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/;
const FIRST_INVISIBLE = 0x200b;

/** Trims white space, and the invisible marks that come along when a URL is copied from a page. */
export function trimmed(cell: string): string {
  const text = cell.trim();
  let start = 0;
  let end = text.length;
  if (text.charCodeAt(0) < FIRST_INVISIBLE && text.charCodeAt(end - 1) < FIRST_INVISIBLE)
    return text;
  while (start < end && INVISIBLE.test(text.charAt(start))) start++;
  while (start < end && INVISIBLE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export function looksLikeUrl(cell: string): boolean {
  return cell.startsWith('/') || SCHEME.test(cell) || completeUrl(cell) !== cell;
}

/** A quick test. Nearly every row passes it, and then skips the slower tests for unusual rows. */
export function startsLikeUrl(cell: string): boolean {
  const first = cell.charCodeAt(0);
  return first === SLASH || first === LOWER_H || DOTTED_NAME.test(cell);
}

export function isMainHeader(cell: string): boolean {
  return MAIN_HEADER.test(headerWords(cell));
}

export function isUrlHeader(cell: string): boolean {
  return isMainHeader(cell) || OTHER_URL_HEADER.test(headerWords(cell));
}

export function isHostHeader(cell: string): boolean {
  return HOST_HEADER.test(headerWords(cell));
}

export function isSameName(cell: string, name: string): boolean {
  return headerWords(cell) === headerWords(name);
}

/** True of an empty line, and of the `,,,` that a spreadsheet writes for an empty row. */
export function isBlank(line: string): boolean {
  return ONLY_SEPARATORS.test(line);
}

/** `#N/A` and `#REF!` are not comments: they stand where a URL should be. */
export function isComment(line: string): boolean {
  return line.startsWith('#') && !SPREADSHEET_ERROR.test(line);
}

/** In a table, `#` also heads a column of row numbers, and starts cells such as `#1` or `#sale`. */
export function isCommentRow(line: string, cells: string[]): boolean {
  if (!isComment(line)) return false;
  if (cells.length === 1) return true;
  if (cells.some((cell, index) => index > 0 && looksLikeUrl(cell.trim()))) return false;
  return /^#(?:[ #-]|\/|https?:)/.test(line);
}

/** Says why a cell's text cannot be trusted to be the URL that the user meant. */
export function textProblem(cell: string): string | undefined {
  if (cell.includes('\uFFFD')) {
    return 'the URL has bytes that are not UTF-8; save the list as UTF-8 ("CSV UTF-8" in Excel)';
  }
  // URL parsers drop tabs and line breaks, which would join two values into one URL.
  if (cell.includes('\t')) return 'the URL has a tab in it';
  if (cell.includes(' ') && SEVERAL_URLS.test(cell))
    return 'there are several URLs; give one a row';
  return undefined;
}

/** `textProblem` passes any cell that has none of these. */
export const SIGNS_OF_TEXT_PROBLEM = ['\uFFFD', '\t', ' '];

/** Those of the characters that a batch's text has. Its rows need to be searched for no others. */
export const presentIn = (text: string, characters: readonly string[]): string[] =>
  characters.filter((character) => text.includes(character));

/** For a few characters, this is several times as fast as a regular expression. */
export function includesAny(text: string, characters: readonly string[]): boolean {
  for (const character of characters) if (text.includes(character)) return true;
  return false;
}

export function headerWords(cell: string): string {
  return cell
    .normalize()
    .toLowerCase()
    .replace(/[\s_:-]+/g, ' ')
    .trim();
}

export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`);
}
