/** A date as a page or a sitemap writes it. Times are in milliseconds since 1970. */
export interface WrittenDate {
  readonly precision: 'year' | 'month' | 'day' | 'time';
  /** The first and last moment that it covers. Without a known zone, it is taken to be in UTC. */
  readonly start: number;
  readonly end: number;
  readonly hasZone: boolean;
}

type Parts = Partial<
  Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'half' | 'zone', string>
>;

const MAX_LENGTH = 100;
const DAY_LENGTH = 86_400_000;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** In hours: RFC 822's names, and common ones that have only one meaning. */
// biome-ignore format: one region a line
const NAMED_ZONES = new Map(Object.entries({
  z: 0, ut: 0, utc: 0, gmt: 0,
  est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7,
  wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3,
  jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13,
}));

const ZONE = String.raw`(?: ?(?<zone>[a-z]{1,5}|(?:gmt|utc?)? ?[+-]\d\d?(?::?\d\d)?))?`;
/** As in `GMT+0100 (Central European Time)` or `+01:00[Europe/Paris]`. */
const ZONE_NAME = String.raw`(?: ?[([].*[)\]])?`;
const OFFSET = /([+-])(\d\d??):?(\d\d)?$/;
const SECOND = String.raw`(?<second>\d\d(?:[.,]\d+)?)`;
const CLOCK = String.raw`(?<hour>\d\d?)(?::(?<minute>\d\d)(?::${SECOND})?)?(?: ?(?<half>[ap])m)?`;
const TIME = `(?:(?:t|,? (?:at )?)${CLOCK})?`;
const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ?)?';
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;
const MONTH = String.raw`(?<month>${MONTHS.join('|')})[a-z]*\.?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d)`;

const FORMS = [
  // 2030, 2030-03, 2030-03-01T12:00:00+02:00
  String.raw`(?<year>\d{4})(?:[-/.](?<month>\d\d?)(?:[-/.](?<day>\d\d?)${TIME})?)?${ZONE}`,
  // 20300301T120000Z
  String.raw`(?<year>\d{4})-?(?<month>\d\d)-?(?<day>\d\d)(?:t(?<hour>\d\d)(?<minute>\d\d)${SECOND}?)?${ZONE}`,
  // Fri, 01 Mar 2030 12:00:00 GMT, and RFC 850's Friday, 01-Mar-30
  `${WEEKDAY}${DAY}[ /-]?${MONTH},?[ /-]?${YEAR}${TIME}${ZONE}`,
  // Friday, March 1, 2030, 12:00 PM
  `${WEEKDAY}${MONTH}[ /-]${DAY}(?:, ?|[ /-])${YEAR}${TIME}${ZONE}`,
  // 2030-Mar-01
  String.raw`(?<year>\d{4})[ /-]${MONTH}[ /-]${DAY}${TIME}${ZONE}`,
  // Fri Mar 1 12:00:00 UTC 2030, as asctime and the date command write it
  String.raw`${WEEKDAY}${MONTH} ${DAY} ${CLOCK}${ZONE} (?<year>\d{4})(?: gmt| utc)?`,
].map((form) => new RegExp(`^${form}${ZONE_NAME}$`));

/**
 * Reads ISO 8601 dates, and those that name their month in English. `01/02/2030` has two meanings,
 * and is not read. `Date.parse` will not do: it differs between engines, finds a date in "soon 1",
 * uses this machine's zone, and refuses ISO offsets such as `+02`.
 */
export function readDate(text: string): WrittenDate | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const plain = text.toLowerCase().replace(/\s+/g, ' ');
  for (const form of FORMS) {
    const parts = form.exec(plain)?.groups;
    if (parts) return dateOf(parts);
  }
  return undefined;
}

function dateOf(parts: Parts): WrittenDate | undefined {
  const { year: writtenYear = '', month: writtenMonth = '1' } = parts;
  const century = writtenYear.length > 2 ? 0 : Number(writtenYear) < 50 ? 2000 : 1900;
  const year = century + Number(writtenYear);
  const month = (Number(writtenMonth) || MONTHS.indexOf(writtenMonth) + 1) - 1;
  const day = Number(parts.day ?? 1);
  const midnight = Date.UTC(year, month, day);
  const time = parts.hour ? timeOfDay(parts) : 0;
  // Date.UTC turns 30 February into a day in March, and the year 1 into 1901.
  if (year < 100 || new Date(midnight).getUTCMonth() !== month || time === undefined) {
    return undefined;
  }
  const offset = parts.zone ? offsetOf(parts.zone) : undefined;
  const precision = parts.hour ? 'time' : parts.day ? 'day' : parts.month ? 'month' : 'year';
  const length = lengthOf(precision, year, month);
  const start = midnight + time - (offset ?? 0);
  return { precision, start, end: start + length - 1, hasZone: offset !== undefined };
}

/** In milliseconds. `month` counts from 0. */
function lengthOf(precision: WrittenDate['precision'], year: number, month: number): number {
  switch (precision) {
    case 'time':
      return 1;
    case 'day':
      return DAY_LENGTH;
    case 'month':
      return Date.UTC(year, month + 1) - Date.UTC(year, month);
    case 'year':
      return Date.UTC(year + 1, 0) - Date.UTC(year, 0);
  }
}

/** ISO 8601 allows 24:00 and a leap second. */
function timeOfDay({ hour, minute = '0', second = '0', half }: Parts): number | undefined {
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  const [minutes, seconds] = [Number(minute), Number(second.replace(',', '.'))];
  if (hours > 24 || minutes > 59 || seconds >= 61) return undefined;
  return Math.round(((hours * 60 + minutes) * 60 + seconds) * 1000);
}

/** How far the zone is ahead of UTC. A name such as IST, which three countries use, says nothing. */
function offsetOf(zone: string): number | undefined {
  const named = NAMED_ZONES.get(zone);
  if (named !== undefined) return named * 3_600_000;
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (!sign) return undefined;
  return (sign === '-' ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
}
