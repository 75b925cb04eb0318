/** What a cell means if its column's decimal mark is a point, and if it is a comma. */
export interface Readings {
  readonly point: number | undefined;
  readonly comma: number | undefined;
}

export type DecimalMark = keyof Readings;

const LONGEST_NUMBER = 40;
/** Exporters write a dash where there is nothing to count. */
const BLANK = /^[-–—]{0,2}$/;
const PARTS = /^([\d.,' ٫]*\d)(e[+-]?\d{1,2})? ?(\p{L}[\p{L}\p{M}]*)?\.?$/u;

/** "mil" is a thousand in Spanish and Portuguese. "B" is left out: in Turkish it is one too. */
const MULTIPLIERS: [suffix: RegExp, exponent: number][] = [
  [/^(?:k|tsd|mil|tys|tis|тыс|тис|rb|千|천)$/, 3],
  [/^(?:万|萬|만)$/, 4],
  [/^(?:m|mn|mi|mio|mln|млн|jt)$/, 6],
  [/^(?:億|亿|억)$/, 8],
  [/^(?:bn|mrd|mld|млрд)$/, 9],
];

/** Groups of three, or India's 1,23,456, with one separator throughout. */
const shapeOf = (decimal: string, group: string) =>
  new RegExp(
    `^(?<whole>\\d*|[1-9]\\d{0,2}(?<a>[${group}' ])\\d{3}(?:\\k<a>\\d{3})*|[1-9]\\d?(?<b>[${group} ])(?:\\d\\d\\k<b>)+\\d{3})(?:[${decimal}٫](?<fraction>\\d+))?$`,
  );
const SHAPES = { point: shapeOf('.', ','), comma: shapeOf(',', '.') };

/** A cell that is no number, or a negative one, has neither reading. A blank one is 0. */
export function readingsOf(cell: string): Readings {
  if (/^\d{1,15}$/.test(cell)) return { point: Number(cell), comma: Number(cell) };
  const text = cell.length > LONGEST_NUMBER ? '?' : inAscii(cell);
  if (BLANK.test(text)) return { point: 0, comma: 0 };
  const [, digits, power = 'e0', suffix] = PARTS.exec(text) ?? [];
  const exponent = suffix ? MULTIPLIERS.find(([words]) => words.test(suffix))?.[1] : 0;
  const read = (mark: DecimalMark) => {
    const parts = digits === undefined ? undefined : SHAPES[mark].exec(digits)?.groups;
    if (!parts || exponent === undefined) return undefined;
    const { whole = '', fraction = '0' } = parts;
    // Multiplying would make 1.1K a little more than 1,100.
    return Number(`${whole.replace(/\D/g, '')}.${fraction}e${Number(power.slice(1)) + exponent}`);
  };
  return { point: read('point'), comma: read('comma') };
}

function inAscii(cell: string): string {
  return cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{Cf}\p{Sc}]/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/[’ʼ٬]/g, "'")
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .trim();
}

/** Unicode keeps each script's digits in a run from 0 to 9. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}
