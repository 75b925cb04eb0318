// A workbook stores dates and percentages as plain numbers. Only a cell's style tells them apart.
import { readXml } from './xml.ts';
import type { ZipFile } from './zip.ts';

export type CellFormat = (value: number) => string;

/** The built-in formats that have no code in the file: ECMA-376, 18.8.30. */
const BUILT_IN_CODES: [ids: RegExp, code: string][] = [
  [/^(?:9|10)$/, '%'],
  [/^(?:1[4-7]|2[27-9]|3[016]|5[0-8])$/, 'yyyy'],
  [/^(?:1[89]|2[01]|3[2-5]|4[5-7])$/, 'h:mm'],
];
const LITERALS = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;
const LONGEST_CODE = 255;
const SECONDS_IN_A_DAY = 86_400;

/** Spreadsheets show 15 digits, which hides the noise of binary fractions. */
const rounded = (value: number) => Number(value.toPrecision(15));

/** By a cell's style number. A style that shows a number as a number has none. */
export async function readCellFormats(styles: ZipFile | undefined, countsFrom1904: boolean) {
  const dayZero = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const asDate: CellFormat = (days) => {
    const date = new Date(dayZero + Math.round(days * SECONDS_IN_A_DAY) * 1000);
    return date.toJSON()?.replace(/(?:T00:00:00)?\.000Z$/, '') ?? String(days);
  };
  const codes = new Map<string | undefined, string>();
  const formats: (CellFormat | undefined)[] = [];
  let isInCellStyles = false;
  await readXml(styles, {
    open(name, { numFmtId = '', formatCode = '' }) {
      if (name === 'numFmt')
        codes.set(numFmtId, formatCode.slice(0, LONGEST_CODE).replace(LITERALS, ''));
      else if (name === 'cellXfs') isInCellStyles = true;
      else if (name === 'xf' && isInCellStyles) {
        const code =
          codes.get(numFmtId) ?? BUILT_IN_CODES.find(([ids]) => ids.test(numFmtId))?.[1] ?? '';
        if (code.includes('%')) formats.push(asPercentage);
        else if (/[yd]/i.test(code) && !/standard/i.test(code)) formats.push(asDate);
        else formats.push(/h.*m|m.*s/i.test(code) ? asDuration : undefined);
      }
    },
    close(name) {
      if (name === 'cellXfs') isInCellStyles = false;
    },
  });
  return formats;
}

export const asNumber: CellFormat = (value) =>
  String(Number.isInteger(value) ? value : rounded(value));

const asPercentage: CellFormat = (value) => `${rounded(value * 100)}%`;

function asDuration(days: number): string {
  const seconds = Math.round(days * SECONDS_IN_A_DAY);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.trunc(part)).padStart(2, '0')).join(':');
}
