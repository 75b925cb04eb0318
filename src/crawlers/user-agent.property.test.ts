import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../test/property.js';
import { parse } from '../index.ts';
import { identify } from './identify.ts';
import { namesInUserAgent } from './user-agent.ts';

const WORDS = ['compatible;', 'Googlebot', 'Yahoo! Slurp', 'Safari', 'FooBot', '/2.1', '+http://a'];
const rest = fc.string({ unit: fc.constantFrom(...WORDS, ...' ();,/é\t') });

test('each name is made of words of the header', () => {
  checkProperty(5000, [fc.constantFrom('', 'Mozilla/5.0 '), rest], (start, end) => {
    for (const name of namesInUserAgent(start + end)) {
      expect(name).toMatch(/^[^/(]+$/);
      for (const word of name.split(' ')) expect(end).toContain(word);
    }
  });
});

const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0';
const ownHeader = [
  fc.constantFrom(
    'FooBot',
    'foo-crawler',
    'Acme',
    'acme_search',
    'Foo Bot',
    'Acme Web Spider',
    'GPTBot',
  ),
  fc.constantFrom('/1.0', '/2', '/v1.2-beta', ' 1.0', ' v2', ' / 1.0', '-1.0', '@1.2.3', ''),
  fc.constantFrom(' ', '; ', ', ', ' - ', ' | '),
  fc.constantFrom(
    '+https://a.example/bot',
    'bot@a.example',
    'www.a.example',
    '(+http://a.example; me@a.example)',
    '<me@a.example>',
  ),
  fc.constantFrom(
    '%',
    'Mozilla/5.0 (compatible; %)',
    'Mozilla/5.0 (compatible; Linux x86_64; %)',
    `${FIREFOX} %`,
    `${FIREFOX} (%)`,
    `% ${FIREFOX}`,
    '% axios/1.7',
  ),
];

test('a name is found with any version and address, in any place', () => {
  checkProperty(3000, ownHeader, (name, version, separator, address, frame) => {
    const header = frame.replace('%', name + version + separator + address);
    expect(namesInUserAgent(header), header).toEqual([name]);
  });
});

const plainName = fc
  .tuple(
    fc.constantFrom('Ac', 'zor', 'QUI', 'Née'),
    fc.stringMatching(/^[aeiou][lmnr][aeiou]$/),
    fc.constantFrom('', '-search', '_2', '.io', ' Labs'),
  )
  .map((parts) => parts.join(''));
const plainHeader = [
  plainName,
  fc.constantFrom('', ' beta', ' Crawler', ' research project', ' by Widget', '[en]'),
  fc.constantFrom('', '/1.0', ' 1.0', ' v2', '/1.0+me@a.example', '/me@a.example'),
  fc.constantFrom(
    '',
    ' +https://a.example/bot',
    ' (me@a.example)',
    ' (news-crawler)',
    ' (contact: bot-team)',
    ' (Widget Inc; +https://a.example)',
    ' Widget/2.0',
    ' FooBot/2.0',
    ' Scrapy/2.11',
    ' (compatible; Googlebot/2.1)',
  ),
  fc.constantFrom(
    '%',
    'Mozilla/5.0 (compatible; %)',
    'Mozilla/5.0 (compatible; Linux x86_64; %)',
    'Mozilla/5.0 (X11; %) Firefox/128.0',
    `${FIREFOX} %`,
    `${FIREFOX} (%)`,
    `% ${FIREFOX}`,
    'axios/1.7 %',
    'Scrapy/2.11 (%)',
    'Gadget/3.0 %',
  ),
] as const;

test('a header is never judged as * if the file has a group for a name that it gives', () => {
  checkProperty(5000, plainHeader, (name, words, version, tail, frame) => {
    const header = frame.replace('%', name + words + version + tail);
    // A header taken for Googlebot's is read as Google reads, which cuts the file's names short,
    // and a bare word in its comments is taken for a phone's model.
    const isInComment = /\(.*%/.test(frame.replace(FIREFOX, ''));
    fc.pre(identify(header).name !== 'Googlebot' || (/^[a-z-]+$/i.test(name) && !isInComment));
    const robots = parse(`User-agent: *\nAllow: /\n\nUser-agent: ${name}\nDisallow: /`);
    expect(robots.explain('/', header), header).toMatchObject({ allowed: false, token: name });
  });
});
