// Generators for property tests. The alphabets are small so that rules often match and tie.
import fc from 'fast-check';
import { DIALECTS } from './oracle.js';

const oneOf = (...values) => fc.constantFrom(...values);
const mostly = (common, rare, weight = 6) => fc.oneof({ arbitrary: common, weight }, rare);
const joined = (...parts) => fc.tuple(...parts).map((values) => values.join(''));
const runOf = (unit, maxLength) => fc.array(unit, { maxLength }).map((units) => units.join(''));

const plainUnit = oneOf('a', 'a', 'b', 'b', '/', '?', '.');
const awkwardUnit = oneOf(
  ...['%61', '%62', '%2f', '%2F', '%2A', '%2a', '%24', '%25', '%2e', '%7e', '~', '%', '%6', 'A'],
  ...['é', '%C3%A9', '%c3%a9', '%E9', 'à', '😀', ' ', '%20', "'", '%27', '^', '%5E', '|', '{'],
  ...['`', '"', '\\', '$', '*', '=', '&', ':', '\x7f', 'index.html', '/index.htm', 'robots.txt'],
);
const unit = mostly(plainUnit, awkwardUnit, 4);

const patternOf = (units) =>
  joined(
    mostly(oneOf('/'), oneOf('*', '/*', '')),
    runOf(mostly(units, oneOf('*'), 3), 4),
    mostly(oneOf(''), oneOf('$'), 3),
  );

export const plainPattern = patternOf(plainUnit);
export const pattern = mostly(patternOf(unit), oneOf('', '/', '/index.html', '/a/index.htm'), 9);
export const plainPath = joined(oneOf('/'), runOf(plainUnit, 7));
export const path = mostly(joined(oneOf('/'), runOf(unit, 6)), oneOf('/robots.txt', '/a/'), 15);

export const dialect = oneOf(...DIALECTS);
const token = mostly(oneOf('a', 'b', 'A'), oneOf('ab', 'a b', 'a1', 'a.b', 'a-b', 'é'), 3);
export const agent = fc.record({
  tokens: fc.array(token, { maxLength: 2 }),
  dialect,
  wildcard: mostly(oneOf(true), oneOf(false)),
});

const agentValue = fc.oneof(
  { arbitrary: oneOf('*'), weight: 3 },
  { arbitrary: token, weight: 3 },
  oneOf('a/1.0', 'a*', 'a, b', 'b,*', '* a', '*a', 'a b/2', 'a\tb', 'a\u00a0b', ''),
  runOf(oneOf('a', 'b', '*', ' ', ',', '/', '1'), 4),
);
const agentKey = mostly(
  oneOf('User-agent'),
  oneOf('USER-AGENT', 'useragent', 'User agent', 'User-agents', 'User_agent'),
);
const ruleKey = mostly(
  oneOf('Disallow', 'Disallow', 'Allow'),
  oneOf('ALLOW', 'disallow', 'Disalow', 'Dissallow', 'Disalowed', 'Allowed', 'Alow', 'Allow x'),
);
const blank = mostly(oneOf(''), oneOf(' ', '\t', '  ', '\u00a0', '\f', '\v'), 12);
const separator = mostly(
  oneOf(': '),
  oneOf(':', ' : ', ':\t', ' ', '\t', ':\u00a0', '\u00a0', '::'),
);
const ending = mostly(oneOf(''), oneOf(' # note: a', '#', '\0', '\0b', ' b'), 12);
const recordLine = (key, value) => joined(blank, key, separator, value, blank, ending);

const agentLine = recordLine(agentKey, agentValue);
const ruleLine = recordLine(ruleKey, pattern);
const otherLine = oneOf(
  ...['', ' ', '# note', '# Disallow: /', 'Crawl-delay: 5', 'Crawl-delay 5', 'Unknown: a', ': a'],
  ...[
    'Sitemap: https://example.com/s.xml',
    'Content-Usage: train-ai=n',
    'Disallow',
    '<p>',
    'Host:',
  ],
);
const lineEnd = mostly(oneOf('\n'), oneOf('\r\n', '\r'));
const linesOf = (line, minLength, maxLength) =>
  fc.array(joined(line, lineEnd), { minLength, maxLength }).map((lines) => lines.join(''));

const group = joined(
  linesOf(mostly(agentLine, otherLine), 1, 3),
  linesOf(mostly(ruleLine, otherLine), 0, 6),
);

/** A file as people write them: misspelt keys, odd spacing, mixed line ends, fused groups. */
export const file = joined(
  mostly(oneOf(''), oneOf('\ufeff', 'Disallow: /\n')),
  fc.array(group, { minLength: 1, maxLength: 4 }).map((groups) => groups.join('')),
  mostly(oneOf(''), ruleLine),
);

/** One well-formed `*` group, for properties about matching alone. */
export const singleGroupFile = (patterns = pattern, minLength = 0, maxLength = 12) =>
  joined(
    oneOf('User-agent: *\n'),
    linesOf(joined(oneOf('Allow: ', 'Disallow: '), patterns), minLength, maxLength),
  );

/** The bytes of a file with a few overwritten, so that it is seldom valid UTF-8. */
export const damagedFile = fc
  .tuple(
    file,
    fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), oneOf(0, 0xa0, 0xc2, 0xe9, 0xef))), {
      maxLength: 4,
    }),
  )
  .map(([text, edits]) => {
    const bytes = new TextEncoder().encode(text);
    for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
    return bytes;
  });

const oddName = oneOf(
  ...['*', '*', 'Googlebot', 'bingbot', 'Yandex', 'foo', 'foo2', 'foo bar', 'foo/1', 'foo, bar'],
  ...['Googlebot-Foo', 'Googlebot-Foo2', 'Baiduspider-foo', 'Brave', '__usage_ai-training'],
  '__usage_ai-training2',
);
const groupLine = oneOf(
  ...['Disallow: /a', 'Disallow: /b', 'Disallow /a', 'Disalow: /a', 'Allow: /a/b', 'Disallow:'],
  ...['Sitemap: /s', 'Site-map: /s', 'Sitemaps: /s', 'Host: a.test', 'Host: A.test', 'Host a.test'],
  ...['Crawl-delay: 1', 'Crawl-delay: 2', 'Crawl-delay 1', 'Clean-param: p', 'Clean-param p'],
  ...['Content-Signal: ai-train=no', 'Content-Signal ai-train=no', 'Content-Usage: train-ai=y'],
  ...['License: /l', 'License /l', 'Request-rate: 1/5', 'Request-rate 1/5'],
  ...['Visit-time: 0100-0200', 'Visit-time 0100-0200', 'Unknown: a', '# note'],
);
const agentLineOfOddName = joined(oneOf('User-agent: '), oddName);
const linesWithRecords = fc
  .array(fc.tuple(agentLineOfOddName, fc.array(groupLine, { maxLength: 3 })), { maxLength: 3 })
  .map((groups) => groups.flat(2));

/** Ways to edit the line at a place, most of which matter to few crawlers or none. */
const smallEdit = fc.oneof(
  groupLine.map((line) => (lines, at) => lines.toSpliced(at, 0, line)),
  fc
    .oneof(groupLine, agentLineOfOddName)
    .map((line) => (lines, at) => lines.toSpliced(at, 1, line)),
  oneOf(
    (lines, at) => lines.toSpliced(at, 1),
    (lines, at) => lines.toSpliced(at, 2, ...lines.slice(at, at + 2).reverse()),
    (lines, at) => lines.map((line, i) => (i === at ? line.replace(':', '') : line)),
    (lines, at) => lines.map((line, i) => (i === at ? line.replace('map', '-map') : line)),
  ),
);

/** A file with records of every type and names that dialects cut differently, and a revision of it. */
export const revisedFile = fc
  .tuple(linesWithRecords, smallEdit, fc.nat(), mostly(oneOf('utf8'), oneOf('utf16le'), 12))
  .map(([lines, edit, at, encoding]) => [
    Buffer.from(lines.join('\n')),
    Buffer.from(`\ufeff${edit(lines, at % (lines.length || 1)).join('\n')}`, encoding),
  ]);

/** Every token that some dialect finds in a `revisedFile`. */
export const TOKENS_OF_REVISED_FILE = [
  ...['Googlebot', 'bingbot', 'Yandex', 'foo', 'foo2', 'foo bar', 'foo/1', 'foo, bar', 'bar'],
  ...['Googlebot-Foo', 'Googlebot-Foo2', 'Baiduspider-foo', 'Brave', '__usage_ai-training2'],
];
