// Exports that compare two periods: in columns of their own, or in rows.
import { anyOf, headerWords } from './cells.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Analytics' column that says which period or segment a row is of. */
const COMPARISON = anyOf(
  '(?:date )?comparison|date range|(?:datums|zeitraum)?vergleich|(?:datum)?vergelijking',
  'comparaison(?: des? dates)?|plage de dates|comparación(?: de fechas)?|comparação(?: de datas)?',
  'confronto(?: (?:tra |delle )?date)?|porównanie(?: dat)?|сравнение(?: дат)?|диапазон дат|(?:日付|期間)の比較',
);

export const isComparisonHeader = (header: string) => COMPARISON.test(headerWords(header));

/** The year of the first date in a header, and two numbers that grow within that year. */
function dateIn(header: string): [number, number, number] | undefined {
  const iso = /(\d{4})[./-](\d\d?)(?:[./-](\d\d?))?(?!\d)/.exec(header);
  const short = /(?<!\d)(\d\d?)[./-](\d\d?)[./-](?:20)?(\d\d)(?!\d)/.exec(header);
  if (short && !(iso && iso.index < short.index))
    return [2000 + Number(short[3]), Number(short[1]), Number(short[2])];
  if (iso) return [Number(iso[1]), Number(iso[2]) * 100 + Number(iso[3] ?? 0), 0];
  const year = /(?<!\d)20\d\d(?!\d)/.exec(header)?.[0];
  const words = headerWords(header).split(' ');
  const month = MONTHS.findIndex((name) => words.some((word) => word.startsWith(name)));
  const quarter = /\b[qh]([1-4])\b/i.exec(header)?.[1] ?? 0;
  return year ? [Number(year), month, Number(quarter)] : undefined;
}

/** For `sort`, of headers. It is 0 where they do not tell, as 1/2/26 and 2/1/26 do not. */
export function laterFirst(a: string, b: string): number {
  const [one, other] = [dateIn(a), dateIn(b)];
  if (!one || !other) return 0;
  const [years, first, second] = [other[0] - one[0], other[1] - one[1], other[2] - one[2]];
  return years || (first * second >= 0 ? first + second : 0);
}
