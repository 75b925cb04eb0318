// A slow, obvious reading of robots.txt in every dialect, for the fast engine to be tested against.
// It shares no code with src/. Bytes are held as Latin-1 strings, one character each.
import { parseURL, serializePath } from 'whatwg-url';

export const DIALECTS = ['rfc', 'google', 'bing', 'yandex', 'first-match'];

const SIZE_LIMIT = 512_000;
const GOOGLE_LINE_LIMIT = 16_663;
const MISSPELLINGS = {
  'user-agent': ['useragent', 'user agent'],
  allow: [],
  disallow: ['dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw'],
};

const isStandard = (dialect) => dialect === 'rfc' || dialect === 'first-match';
const lowerCase = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const bytesOf = (input) => Buffer.from(input).toString('latin1');
const escaped = (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

function linesOf(input, dialect) {
  const whole = bytesOf(input);
  let text = whole.slice(0, SIZE_LIMIT);
  if (isStandard(dialect) && /^(\xff\xfe|\xfe\xff)/.test(text)) {
    const decoder = new TextDecoder(text[0] === '\xff' ? 'utf-16le' : 'utf-16be');
    text = bytesOf(decoder.decode(Buffer.from(text, 'latin1')));
  } else {
    text = text.replace(dialect === 'google' ? /^\xef(\xbb\xbf?)?/ : /^\xef\xbb\xbf/, '');
  }
  const lines = text.split(/\r\n|\r|\n/);
  if (whole.length > SIZE_LIMIT) lines.pop();
  if (dialect !== 'google') return lines;
  return lines.map((line) => line.slice(0, GOOGLE_LINE_LIMIT).split('\0')[0]);
}

// In UTF-8, or in Latin-1 where the byte does not continue a UTF-8 character.
const NO_BREAK_SPACE = String.raw`\xc2\xa0|(?<![\xc0-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xff][\x80-\xbf]{0,2})\xa0`;

const blanks = (ascii, dialect) =>
  `(?:[${ascii}]${isStandard(dialect) ? `|${NO_BREAK_SPACE}` : ''})+`;
const wordsOf = (text, dialect) => text.split(new RegExp(blanks(' \t', dialect)));

function trim(text, dialect) {
  const run = blanks(' \t\v\f', dialect);
  return text.replace(new RegExp(`^${run}|${run}$`, 'g'), '');
}

function recordOf(line, dialect) {
  const text = trim(line.split('#')[0], dialect);
  const colon = text.indexOf(':');
  const forgiving = isStandard(dialect) || dialect === 'google';
  let parts = forgiving ? wordsOf(text, dialect) : [];
  if (colon >= 0) parts = [text.slice(0, colon), text.slice(colon + 1)];
  if (parts.length !== 2) return undefined;
  const [written, value] = parts.map((part) => trim(part, dialect));
  if (written === '') return undefined;
  const key = lowerCase(written);
  const fits = (name) => (dialect === 'google' ? key.startsWith(name) : key === name);
  const known = Object.keys(MISSPELLINGS).find(
    (name) => fits(name) || (forgiving && MISSPELLINGS[name].some(fits)),
  );
  return { key: known ?? 'other', value };
}

function namesOf(value, dialect) {
  if (dialect === 'yandex') return [value];
  if (dialect === 'google') {
    return /^\*($|[ \t\v\f])/.test(value) ? ['*'] : [value.match(/^[A-Za-z_-]*/)[0]];
  }
  const list = isStandard(dialect) ? value.replaceAll('\xc2\xa0', ' ') : value;
  return list.split(',').flatMap((written) => {
    const part = written.replace(/^[ \t]+/, '');
    if (/^\*($|[ \t])/.test(part)) return ['*'];
    return [part.split('/')[0].replace(/[ \t*]+$/, ''), part.match(/^[\w.-]*/)[0]];
  });
}

function groupsOf(input, dialect) {
  const groups = [];
  let inAgents = false;
  for (const [index, text] of linesOf(input, dialect).entries()) {
    const record = recordOf(text, dialect);
    if (record?.key === 'user-agent') {
      if (!inAgents) groups.push({ names: [], rules: [] });
      inAgents = true;
      groups.at(-1).names.push(...namesOf(record.value, dialect).filter(Boolean).map(lowerCase));
    } else if (record?.key === 'other') {
      if (dialect === 'bing') inAgents = false;
    } else if (record) {
      inAgents = false;
      const allow = record.key === 'allow';
      groups.at(-1)?.rules.push({ allow, pattern: record.value, line: index + 1 });
    }
  }
  return groups;
}

function normalEscapes(bytes, dialect) {
  return bytes.replace(/%[0-9a-f]{2}|[\s\S]/gi, (unit) => {
    if (unit.length === 3) {
      const decoded = String.fromCharCode(Number.parseInt(unit.slice(1), 16));
      return isStandard(dialect) && /[\w.~-]/.test(decoded) ? decoded : unit.toUpperCase();
    }
    const unsafe = unit <= ' ' || unit >= '\x7f' || '"<>\\^{|}`\''.includes(unit);
    return (isStandard(dialect) ? unsafe : unit >= '\x80') ? escaped(unit) : unit;
  });
}

/** Every `{ allow, pattern, priority, line }` that one written rule stands for. */
function meaningsOf({ allow, pattern: written, line }, dialect) {
  if (written === '') {
    return dialect === 'yandex' && !allow ? [{ allow: true, pattern: '/', priority: 1, line }] : [];
  }
  let pattern = normalEscapes(written, dialect);
  if (isStandard(dialect)) pattern = pattern.replace(/\$(?!$)/g, '%24');
  let priority = pattern.length;
  if (dialect === 'yandex') priority = pattern.replace(/\*|\$$/g, '').length;
  if (dialect === 'first-match') priority = -line;
  const meanings = [{ allow, pattern, priority, line }];
  const slash = pattern.lastIndexOf('/');
  if (dialect === 'google' && allow && slash >= 0 && pattern.startsWith('/index.htm', slash)) {
    const folder = `${pattern.slice(0, slash)}/$`;
    meanings.push({ allow, pattern: folder, priority: folder.length, line });
  }
  return meanings;
}

/** Follows every position in the path that the pattern so far could have reached. */
export function oracleMatches(pattern, path) {
  const anchored = pattern.endsWith('$');
  let positions = [0];
  for (const symbol of anchored ? pattern.slice(0, -1) : pattern) {
    if (symbol === '*') {
      const first = positions[0];
      positions = [];
      for (let at = first; at <= path.length; at++) positions.push(at);
    } else {
      positions = positions.filter((at) => path[at] === symbol).map((at) => at + 1);
    }
    if (positions.length === 0) return false;
  }
  return !anchored || positions.includes(path.length);
}

/** The path and query that a crawler sends for a URL or a path; undefined if it is invalid. */
function oraclePath(url) {
  const record = parseURL(url.startsWith('/') ? `https://example.com${url}` : url);
  if (record === null) return undefined;
  // The URL Standard has escaped ^ in paths since after this version of whatwg-url.
  const path = serializePath(record).replaceAll('^', '%5E') || '/';
  return record.query === null ? path : `${path}?${record.query}`;
}

/** The form in which a dialect compares a URL with its rules. */
export function oracleSubject(url, dialect) {
  const path = normalEscapes(oraclePath(url), dialect);
  return isStandard(dialect) ? path.replace(/[*$]/g, escaped) : path;
}

/** Reads the file once, and returns a function from a URL to `{ allowed, line }`. */
export function oracleFor(file, { tokens, dialect = 'rfc', wildcard = true }) {
  const isVoid = dialect === 'yandex' && Buffer.byteLength(file) > SIZE_LIMIT;
  const groups = isVoid ? [] : groupsOf(file, dialect);
  const chosen = [...tokens, ...(wildcard ? ['*'] : [])]
    .map((token) => groups.filter(({ names }) => names.includes(lowerCase(bytesOf(token)))))
    .find((found) => found.length > 0);
  const ranked = (chosen ?? [])
    .flatMap((group) => group.rules)
    .flatMap((rule) => meaningsOf(rule, dialect))
    .sort((a, b) => b.priority - a.priority || b.allow - a.allow || a.line - b.line);
  return (url) => {
    const path = oracleSubject(url, dialect);
    if (isStandard(dialect) && path === '/robots.txt') return { allowed: true, line: undefined };
    const winner = ranked.find(({ pattern }) => oracleMatches(pattern, path));
    return { allowed: winner?.allow ?? true, line: winner?.line };
  };
}

/** `line` is the deciding rule's, the earliest among equals, or undefined if no rule decides. */
export function oracleVerdict(file, url, agent) {
  return oracleFor(file, agent)(url);
}
