import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedFile } from '../../test/arbitraries.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { hasSharedData, NO_SHARED_DATA, readRealFiles } from '../../test/shared-data.js';
import { splitAtCode } from '../common/code-span.ts';
import { findCrawler } from '../crawlers/registry.ts';
import { parse } from '../match/robots.ts';
import { LintContext } from './context.ts';
import { findingsOf } from './lint.ts';

// These give no examples, and their proofs are most of the linter's work.
const rules = { 'redundant-rule': false, 'trailing-wildcard': false };

/** Asks the matcher about every example in a file's findings, and notes the rules that gave one. */
function unconfirmedIn(file, options, rulesSeen: Set<string>): string[] {
  const context = new LintContext(file, { ...options, rules });
  const robots = parse(file);
  return findingsOf(context).flatMap(({ rule, line, message, example }) => {
    const parts = splitAtCode(message);
    const at = parts.findIndex((part) => /(?:may (?:not )?crawl|as in) $/.test(part));
    if (example === undefined && at < 0) return [];
    rulesSeen.add(rule);
    const shown = parts[at + 1];
    const path = example ?? shown;
    const isConfirmed = () => {
      if (at < 0 || !path.startsWith(shown.replace(/…$/, ''))) return false;
      if (parts[at].endsWith('as in ')) {
        const alone = parse(`User-agent: *\nDisallow: ${context.document.line(line).value.text}`);
        return !alone.isAllowed(path, 'Googlebot');
      }
      const isAllowed = !parts[at].endsWith('not crawl ');
      return robots.isAllowed(path, subjectOf(parts.slice(0, at + 1))) === isAllowed;
    };
    return isConfirmed() ? [] : [`${rule}, line ${line}: ${message}`];
  });
}

/** The crawler that a message named last. One that is not in the registry is written as code. */
function subjectOf(parts: string[]) {
  if (/^ may (?:not )?crawl $/.test(parts.at(-1))) {
    return { tokens: [parts.at(-2)] };
  }
  const words = parts
    .filter((_, index) => index % 2 === 0)
    .join(' ')
    .split(/[ ,]+/);
  for (let end = words.length; end > 0; end--) {
    const names = [4, 3, 2, 1].map((count) => words.slice(Math.max(0, end - count), end).join(' '));
    const name = names.find((each) => findCrawler(each)?.name === each);
    if (name) return name;
  }
  return 'Googlebot';
}

const oneOf = fc.constantFrom;
const value = fc.oneof(
  oneOf(
    '/',
    '/',
    '/$',
    '/ads.txt',
    '',
    'all',
    '/*/',
    '/*?',
    '/wp-content/',
    '/cdn/*.js',
    '/*.css?',
  ),
  fc
    .array(oneOf('/', '/', 'a', '*', '$', '?', '.js', 'é', ' ', '`', '%61', '&amp;', 'index.htm'), {
      maxLength: 5,
    })
    .map((pieces) => pieces.join('')),
);
const name = oneOf(
  ...['*', 'Googlebot', 'bingbot', 'msnbot', 'GPTBot', 'OAI-SearchBot', 'YandexBot', 'FooBot'],
  ...['anthropic-ai', 'AdsBot-Google', 'Googlebot Image', 'GPTBot, Googlebot', ''],
);
const line = fc.oneof(
  { weight: 3, arbitrary: name.map((each) => `User-agent: ${each}`) },
  { weight: 5, arbitrary: value.map((each) => `Disallow: ${each}`) },
  { weight: 2, arbitrary: value.map((each) => `Allow: ${each}`) },
  {
    weight: 2,
    arbitrary: oneOf(
      ...['', 'Crawl-delay: 1', 'Disalow: /a', 'Disallow /a', 'Content-Signal: ai-train=no'],
      'Sitemap: https://example.com/a.js',
    ),
  },
);
const mistakenFile = fc
  .array(line, { maxLength: 12, size: 'max' })
  .map((lines) => `User-agent: *\n${lines.join('\n')}\n`);

test('the matcher confirms every example in random files', { timeout: PROPERTY_TIMEOUT }, () => {
  const rulesSeen = new Set<string>();
  const file = fc.oneof({ weight: 4, arbitrary: mistakenFile }, damagedFile);
  checkProperty(1500, [file, fc.boolean()], (each, expectClosed) => {
    expect(unconfirmedIn(each, { expectClosed }, rulesSeen)).toEqual([]);
  });
  expect(rulesSeen.size).toBeGreaterThan(20);
});

test('the matcher confirms every example in the real files', { timeout: 180_000 }, ({ skip }) => {
  skip(!hasSharedData, NO_SHARED_DATA);
  const rulesSeen = new Set<string>();
  const unconfirmed = readRealFiles().flatMap(({ host, bytes }) =>
    unconfirmedIn(bytes, {}, rulesSeen).map((finding) => `${host} ${finding}`),
  );
  expect(unconfirmed).toEqual([]);
  expect(rulesSeen.size).toBeGreaterThan(20);
});
