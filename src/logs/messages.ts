import { type FindingOf, findingsFrom } from '../common/findings.ts';
import { CUT_SHORT } from '../common/gzip-error.ts';
import { formatNumber } from '../common/words.ts';

type OfFile = { file: string };
type OfHosts = { hosts: string[] };
type Limit = { limit: number };

export const OTHER_FORMATS = {
  bzip2: 'compressed with bzip2. Pipe it through bzcat',
  xz: 'compressed with xz. Pipe it through xzcat',
  zstd: 'compressed with zstd. Pipe it through zstdcat',
  zip: 'a zip archive. Unpack it first',
  'utf-16': 'UTF-16. Save it as UTF-8',
};

const MESSAGES = {
  // Why a line is unreadable. These follow the line's number, and have no full stop.
  'log-line-too-long': ({ limit }: Limit) => `it is over ${limit} bytes long`,
  'bare-carriage-return': () =>
    'a carriage return alone does not end a line. Save the log with LF or CRLF',
  'not-combined': () => 'it is not in the combined format',
  'json-line': () => 'it is JSON, not the combined format',
  'common-format': () =>
    'it is in the common format, which has no User-Agent. Have the server log in the combined format',
  'address-for-user-agent': () => 'it has an address where the combined format has the User-Agent',
  'impossible-time': () => 'its time does not exist',
  'logged-url-too-long': () => 'its URL is too long to judge',
  'logged-url-invalid': () => 'its URL is not valid',

  // Why a report is incomplete.
  'read-failed': ({ reason }: OfFile & { reason: string }) => reason,
  'not-a-log': ({ file, format }: OfFile & { format: keyof typeof OTHER_FORMATS }) =>
    `Cannot read ${file}: it is ${OTHER_FORMATS[format]}.`,
  'broken-archive': ({ file, reason }: OfFile & { reason: string }) =>
    `The archive ${file} ${reason === CUT_SHORT ? 'is cut short' : `is damaged (${reason})`}. The lines before that point are counted.`,
  'no-line-break': ({ file, megabytes }: OfFile & { megabytes: number }) =>
    `Stopped reading ${file}: it has no line break in ${megabytes} MB.`,
  'no-readable-line': ({ file, limit }: OfFile & Limit) =>
    `Stopped reading ${file}: none of its first ${formatNumber(limit)} lines could be read as a request.`,
  'no-user-agents': () => 'No request has a User-Agent header, so none was judged.',
  'no-requests': () => 'The logs hold no request for a URL, so nothing was judged.',
  'several-hosts': ({ hosts }: OfHosts) =>
    `The logs hold several hosts, such as ${hosts.join(' and ')}, but a robots.txt file covers one. Say which site it is for.`,
  'unplaced-hosts': ({ hosts }: OfHosts) =>
    `Some requests name a host (${hosts.join(', ')}), and were not judged since it may be another site. Say which site the file is for.`,
  'only-other-hosts': ({ hosts }: OfHosts) =>
    `Every line is for another host (${hosts.join(', ')}). Name the site as the logs do.`,

  // What to bear in mind when reading a report.
  'forged-headers': () =>
    "User-Agent headers can be forged: check a request's address before you blame a crawler.",
  'judged-by-today': () =>
    "Requests are judged by today's file, which may not be the one that a crawler had at the time.",
  'whole-seconds': () =>
    'Timestamps are whole seconds, so a request counts as too soon only if rounding cannot explain it. nginx stamps the end of a request, so a slow answer can shorten a gap.',
  'pace-incomplete': () => 'The logs span too long a time to check the pace of every request.',
  'too-many-bots': ({ limit, name }: Limit & { name: string }) =>
    `Unknown bots after the first ${formatNumber(limit)} are each judged by their own token, but counted together as ${name}, without a pace.`,
  'too-many-changes': ({ limit }: Limit) =>
    `The draft's totals are whole, but only ${formatNumber(limit)} changes are listed.`,
};

export type LogFinding = FindingOf<typeof MESSAGES>;

export const logFinding = findingsFrom(MESSAGES);
