import { expect, test } from 'vitest';
import { parse } from '../index.ts';
import { namesInUserAgent } from './user-agent.ts';

const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0';
const PHONE = 'Mozilla/5.0 (Linux; Android 11; Pixel 5) Chrome/90.0 Mobile Safari/537.36';

test.each([
  'FooBot 1.0',
  'FooBot +https://foo.example/bot',
  'FooBot - https://foo.example/bot',
  'FooBot bot@foo.example',
  'FooBot; (+https://foo.example)',
  'Mozilla/5.0 (compatible; FooBot +https://foo.example/bot)',
  'Mozilla/5.0 (compatible; Linux x86_64; FooBot/2.0; +https://foo.example)',
  `${FIREFOX} (FooBot 1.2)`,
  'FooBot version 1.0',
  'FooBot_1.0',
  'FooBot:1.0',
  'FooBot1.0',
  'FooBot+https://foo.example',
  'FooBot foo.example/bot',
  'FooBot, contact: bot@foo.example',
  'FooBot: a research crawler',
  'FooBot crawler',
  'FooBot by Acme',
  'FooBot/1.0+bot@foo.example (beta)',
  'FooBot/bot@foo.example (research)',
  'Mozilla/5.0 (compatible; FooBot/bot@foo.example)',
  'FooBot[bot@foo.example]',
  'FooBot/1.0 (news-crawler)',
  'FooBot/1.0 (like Googlebot/2.1)',
  'FooBot/1.0 Scrapy/2.11',
  'Scrapy/2.11 FooBot/1.0',
  'python-requests/2.31 (FooBot)',
  'https://foo.example FooBot',
  'User-Agent: FooBot/1.0',
  '"FooBot/1.0"',
  'mozilla/5.0 (compatible, FooBot, https://foo.example)',
  'Mozilla/5.0+(compatible;+FooBot/1.0;++http://foo.example)',
  'Mozilla/5.0 (X11; Linux x86_64; FooBot) Firefox/128.0',
  'Mozilla/5.0 (Windows NT 10.0; Trident/7.0; rv:11.0) like Gecko FooBot/1.0',
  `${PHONE} FooBot`,
])('%j is FooBot, and is blocked as FooBot', (header) => {
  expect(namesInUserAgent(header)).toEqual(['FooBot']);
  const verdict = parse('User-agent: FooBot\nDisallow: /').explain('/', header);
  expect(verdict).toMatchObject({ allowed: false, notes: [] });
});

test.each([
  'Foo Bot',
  'Acme Mobile Crawler',
  'Linux Counter',
  'Download Ninja 2.0',
  'Foo 1.0',
  'Crawling at Home',
  'FooBot News',
  'Acme FooBot',
  'Sogou inst spider',
  'Screaming Frog SEO Spider',
])('%j finds its own group, and not that of a name that starts alike', (name) => {
  const sibling = `${name.split(' ')[0]} Other`;
  const robots = parse(`User-agent: ${name}\nDisallow: /\nUser-agent: ${sibling}\nAllow: /a`);
  for (const agent of [name, `${name}/1.0`, `${name} (+https://foo.example)`]) {
    expect(robots.explain('/a', agent)).toMatchObject({ allowed: false, token: name, notes: [] });
  }
});

test.each([
  [FIREFOX, []],
  [PHONE, []],
  ['Mozilla/5.0 (compatible; +https://foo.example)', []],
  ['bot@foo.example', []],
  ['*', []],
  ['Acme: a research crawler', ['Acme']],
  ['Acme/1.0 (Research Crawler; +https://acme.example)', ['Acme']],
  ['curl/7.64 (x86_64-pc-linux-gnu) libcurl/7.64 OpenSSL/1.1 zlib/1.2', ['curl']],
  ['Acme FooBot/1.0', ['Acme FooBot', 'FooBot']],
  ['Acme/1.0 (FooBot; +https://acme.example)', ['Acme']],
  ['Acme/1.0 (news-crawler)', ['Acme']],
  ['Acme/1.0 (contact: bot-team)', ['Acme']],
  ['curl/8.0 (x86_64-pc-linux-gnu) libcurl/8 nghttp2/1.5', ['curl']],
  ['Colly/1.0 (Acme Inc; +https://acme.example)', ['Acme Inc', 'Colly']],
  ['acme[beta]/1.0 [en]', ['acme[beta]']],
  ['Acme/FooBot/1.0', ['FooBot', 'Acme']],
  ['FooBot/1.0 BarBot/1.0', ['FooBot', 'BarBot']],
  ['Acme/1.0 (compatible; Googlebot/2.1)', ['Acme', 'Googlebot']],
  ['Googlebot, bingbot', ['Googlebot', 'bingbot']],
  ['Scrapy/2.11 Acme/1.0', ['Scrapy', 'Acme']],
  [`${FIREFOX} Acme/1.0 Widget/2.0`, ['Widget', 'Acme']],
])('%j could be %j', (header, names) => {
  expect(namesInUserAgent(header)).toEqual(names);
});

test('a verdict for an ambiguous header says whom it was judged as', () => {
  const { allowed, notes } = parse('User-agent: BarBot\nDisallow: /').explain(
    '/',
    'FooBot/1 BarBot/1',
  );
  expect(allowed).toBe(false);
  expect(notes).toEqual([expect.stringContaining('judged as BarBot, but could be FooBot')]);
});

test.each([
  ['Acme beta +https://a.example', 'Acme', 'Acme beta'],
  ['FooBot.com', 'FooBot', 'FooBot.com'],
  ['Acme/1.0 (FooBot; +https://acme.example)', 'FooBot', 'Acme'],
  ['python-requests/2.31 (FooBot)', 'python-requests', 'FooBot'],
  ['Mozilla/5.0 (X11; Acme) Firefox/128.0', 'Acme', 'a browser'],
  [`${FIREFOX} LinkCheck by Siteimprove.com`, 'Siteimprove.com', 'LinkCheck'],
  ['www.deadlinkchecker.com XMLHTTP/1.0', 'www.deadlinkchecker.com', 'XMLHTTP'],
  ['Mozilla/2.0 (compatible; Ask Jeeves/Teoma)', 'Ask Jeeves', 'Teoma'],
])('%j falls back on the group for %s, and says so', (header, token, other) => {
  expect(parse(`User-agent: ${token}\nDisallow: /`).explain('/', header)).toMatchObject({
    allowed: false,
    notes: [expect.stringContaining(`judged as ${token}, but could be ${other}.`)],
  });
});

test.each([
  ['ai-training', /is a purpose, not a crawler.*such as \w/],
  ['Search', /Search is a purpose, not a crawler/],
  ['ChatGPT', /Did you mean GPTBot, OAI-SearchBot or ChatGPT-User\?/],
])('a verdict for %s says that it is no crawler', (agent, note) => {
  expect(parse('User-agent: GPTBot\nDisallow: /').explain('/', agent).notes).toEqual([
    expect.stringMatching(note),
  ]);
});
