import { MAX_LINE_BYTES } from './lines.ts';

/** One line of a log. Its texts are bytes, with the server's escapes still in them. */
export interface Entry {
  /** The leading virtual host, perhaps with a port. */
  readonly host: string | undefined;
  /** Seconds since 1970. */
  readonly time: number;
  /** A path or an absolute URL; `undefined` if the client asked for neither. */
  readonly target: string | undefined;
  readonly status: string;
  readonly userAgent: string;
}

const QUOTED = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;
const BOM = String.raw`(?:\xef\xbb\xbf)?`;
const NO_TIME = String.raw`(?!\[\d\d/)`;
// A host is followed by an address, where an address is followed by "-" or by two fields only.
const HOST = `(?:([^ ,]+) (?=[^- ][^ ]* [^ ]+ ${NO_TIME}))?`;
// A visitor chooses the user name, and its blanks and brackets are logged as they are.
const CLIENT = String.raw`[^[]*(?:${NO_TIME}\[[^[]*)*?`;
const TIME = String.raw`\d\d/[A-Z][a-z][a-z]/\d{4}:\d\d:\d\d:\d\d [+-]\d{4}`;
const COMMON = String.raw`^${BOM}${HOST}${CLIENT}\[(${TIME})\] "(${QUOTED})" (\d{3}|-) (?:\d+|-)`;
const combined = new RegExp(String.raw`${COMMON} "${QUOTED}" "(${QUOTED})"(?:[ \t][^\r]*)?\r*$`);
const common = new RegExp(String.raw`${COMMON}(?: [^"]*)?\r*$`);
const blank = new RegExp(String.raw`^${BOM}\s*$`);

export const isBlank = (line: string): boolean => line.length <= MAX_LINE_BYTES && blank.test(line);

/** An added X-Forwarded-For field pushes the header aside, and every crawler would go unseen. */
const ADDRESSES = /^[\da-f]*[.:][\da-f]*[.:][\da-f]*[.:][\da-f.:, ]+$/;

// On a busy server, most lines share their second with the line before.
let last = { stamp: '', time: Number.NaN };

/** Reads a line in the combined format, or says why it cannot. */
export function readEntry(line: string): Entry | string {
  if (line.length > MAX_LINE_BYTES) return `it is over ${MAX_LINE_BYTES} bytes long`;
  const fields = combined.exec(line);
  if (!fields) return faultOf(line);
  const stamp = fields[2] ?? '';
  if (stamp !== last.stamp) last = { stamp, time: secondsOf(stamp) };
  const { time } = last;
  if (Number.isNaN(time)) return 'its time does not exist';
  const userAgent = fields[5] ?? '';
  if (userAgent.charCodeAt(0) < 0x3a && ADDRESSES.test(userAgent)) {
    return 'it has an address where the combined format has the User-Agent';
  }
  const target = targetOf(fields[3] ?? '');
  return { host: fields[1], time, target, status: fields[4] ?? '', userAgent };
}

function faultOf(line: string): string {
  if (common.test(line)) {
    return 'it is in the common format, which has no User-Agent. Have the server log in the combined format';
  }
  if (/\r[^\r]/.test(line))
    return 'it holds a carriage return. Save the file with LF or CRLF line ends';
  if (line.startsWith('{')) return 'it is JSON, not the combined format';
  return 'it is not in the combined format';
}

function targetOf(request: string): string | undefined {
  const start = request.indexOf(' ') + 1;
  if (!/^[A-Z_-]+ (?:\/|[Hh][Tt][Tt][Pp][Ss]?:\/\/)/.test(request)) return undefined;
  const usualEnd = request.length - ' HTTP/1.1'.length;
  const end = request.startsWith(' HTTP/', usualEnd) ? usualEnd : request.lastIndexOf(' HTTP/');
  return request.slice(start, end < 0 ? request.length : end);
}

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const twoDigits = (text: string, at: number) =>
  (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
let lastDay = { key: 0, seconds: Number.NaN };

/** Reads `10/Oct/2025:13:55:36 -0700`. Most lines share their day with the line before. */
function secondsOf(stamp: string): number {
  const day = twoDigits(stamp, 0);
  const year = twoDigits(stamp, 7) * 100 + twoDigits(stamp, 9);
  const letters = (stamp.charCodeAt(3) << 14) | (stamp.charCodeAt(4) << 7) | stamp.charCodeAt(5);
  const key = (letters * 10_000 + year) * 100 + day;
  if (key !== lastDay.key) {
    const month = MONTHS.indexOf(stamp.slice(3, 6));
    const date = new Date(Date.UTC(year, month, day));
    lastDay = { key, seconds: date.getUTCMonth() === month ? date.getTime() / 1000 : Number.NaN };
  }
  const hour = twoDigits(stamp, 12);
  const minute = twoDigits(stamp, 15);
  const second = twoDigits(stamp, 18);
  if (hour > 23 || minute > 59 || second > 60) return Number.NaN;
  const zone = (twoDigits(stamp, 22) * 60 + twoDigits(stamp, 24)) * (stamp[21] === '-' ? -60 : 60);
  return lastDay.seconds + hour * 3600 + minute * 60 + second - zone;
}

const CONTROLS: Record<string, string> = { b: '\b', n: '\n', r: '\r', t: '\t', v: '\v', f: '\f' };

/** Undoes nginx's `\x22`, and Apache's `\"`, `\\`, `\t` and `\xe9`. */
export function unescaped(field: string): string {
  return field.replace(
    /\\(?:x([\dA-Fa-f]{2})|(.))/g,
    (_, hex: string | undefined, letter: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (CONTROLS[letter] ?? letter),
  );
}

/** A logged target as a URL. Bytes are escaped one by one, since they need not be UTF-8. */
export function urlOfTarget(target: string): string {
  return unescaped(target).replace(
    /[^!-~]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}
