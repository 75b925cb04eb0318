import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { parse } from '../index.ts';
import { pageRules } from './index.ts';

const meta = (content, name = 'robots') => `<meta name="${name}" content="${content}">`;
const fromHtml = (html, agent = 'Googlebot') => pageRules({ html }, agent);
const fromHeader = (value, agent = 'FooBot') =>
  pageRules({ headers: { 'X-Robots-Tag': value } }, agent);
const names = ({ rules }) => rules.map(({ name }) => name);

describe('X-Robots-Tag', () => {
  test('a general header is for all, and a prefixed one for its bot alone', () => {
    const values = ['nofollow', 'foobot: noindex'];
    expect(fromHeader(values)).toMatchObject({ noindex: true, nofollow: true });
    expect(fromHeader(values, 'BarBot')).toMatchObject({ noindex: false, nofollow: true });
  });

  test('unavailable_after is not a bot, and keeps its time', () => {
    expect(fromHeader('noindex, unavailable_after: 1 Mar 2030 12:00:00 GMT')).toMatchObject({
      noindex: true,
      unavailableAfter: new Date('2030-03-01T12:00:00Z'),
    });
  });

  test.each([
    ['Fri, 01 Mar 2030 12:00:00 GMT', '12'],
    ['Friday, 01-Mar-30 12:00:00 GMT', '12'],
    ['Friday, March 1, 2030, 12:00', '12'],
    ['1 Mar 2030 12:00:00 PST', '20'],
    ['1 Mar 2030 12:00:00 +0100', '11'],
    ['2030-03-01T12:00:00+02:00', '10'],
    ['2030-03-01T12:00:00+02', '10'],
    ['20300301T120000Z', '12'],
    ['1 Mar 2030 12:00:00 CET', '11'],
    ['2030-03-01T12:00:00', '12'],
    ['2030-03-01', '00'],
    ['01-Mar-2030', '00'],
  ])('the date %s is read whole, in any local time zone', (date, hour) => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    const result = fromHeader(`foobot: unavailable_after: ${date}, nofollow`);
    vi.unstubAllEnvs();
    expect(names(result)).toEqual(['unavailable_after', 'nofollow']);
    expect(result.unavailableAfter).toEqual(new Date(`2030-03-01T${hour}:00:00Z`));
  });

  test('a page is not indexable after its date, and a value that is no date is ignored', () => {
    expect(fromHeader('unavailable_after: 2010-06-25')).toMatchObject({
      indexable: false,
      noindex: false,
    });
    expect(fromHeader('unavailable_after: 2999-06-25').indexable).toBe(true);
    expect(fromHeader('unavailable_after: soon 1')).toMatchObject({
      indexable: true,
      notes: [expect.stringContaining('cannot be read')],
    });
  });

  test('max-image-preview: none is neither a prefix nor none', () => {
    expect(fromHeader('max-image-preview: none')).toMatchObject({
      maxImagePreview: 'none',
      noindex: false,
    });
  });

  test('a prefix holds until the next one', () => {
    expect(names(fromHeader('barbot: noindex, nofollow, foobot: nosnippet'))).toEqual([
      'nosnippet',
    ]);
  });

  test('every copy is read, and copies that were joined get a note', async () => {
    const server = createServer((_, response) => {
      response.setHeader('X-Robots-Tag', ['barbot: nofollow', 'noindex']).end();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}/`;
    const [response] = await once(get(url), 'response');
    const { headers } = await fetch(url);
    server.closeAllConnections();
    server.close();
    expect(pageRules({ headers: response.headersDistinct }, 'FooBot')).toMatchObject({
      noindex: true,
      notes: [],
    });
    for (const joined of [headers, response.headers]) {
      expect(pageRules({ headers: joined }, 'FooBot').notes).toEqual([
        expect.stringContaining('joined'),
      ]);
    }
  });

  test('pairs are read, and a flat list is refused', () => {
    expect(pageRules({ headers: [['x-robots-tag', 'none']] }, '*').noindex).toBe(true);
    expect(() => pageRules({ headers: ['x-robots-tag', 'none'] }, '*')).toThrow(/pairs/);
  });
});

describe('meta tags', () => {
  test.each([
    '<META NAME="ROBOTS" CONTENT="NOINDEX">',
    "<meta content='noindex' name=robots>",
    '<meta content=noindex name="robots"/>',
    meta('no&#105;ndex'),
    meta('noindex nofollow'),
    meta('noindex; follow'),
    `<svg><title/><style/></svg>${meta('noindex')}`,
    `<template><template></template></template>${meta('noindex')}`,
  ])('%s is found', (html) => expect(fromHtml(html).noindex).toBe(true));

  test.each([
    '<meta property="robots" content="noindex">',
    '<meta name="robots" value="noindex">',
    meta('no index'),
    `<!-- ${meta('noindex')} -->`,
    ...['script', 'template', 'textarea', 'style', 'title'].map(
      (tag) => `<${tag}>${meta('noindex')}</${tag}>`,
    ),
  ])('%s is no rule', (html) => expect(fromHtml(html).indexable).toBe(true));

  test('missing commas get a note', () => {
    expect(fromHtml(meta('noindex nofollow')).notes).toEqual([expect.stringContaining('commas')]);
  });

  test.each(['noindex max-snippet:20', 'noindex; max-snippet: 20'])(
    '%s is two rules, in a header too',
    (list) => {
      for (const result of [fromHtml(meta(list)), fromHeader(list)]) {
        expect(result).toMatchObject({
          noindex: true,
          maxSnippet: 20,
          notes: [expect.stringContaining('commas')],
        });
      }
    },
  );

  test('none is noindex and nofollow', () => {
    expect(fromHtml(meta('none'))).toMatchObject({ noindex: true, nofollow: true });
  });

  test('a general tag, an own tag and a header add up, each with its source', () => {
    const html = `${meta('NoFollow')}\r\n\r${meta('noindex', 'Googlebot')}`;
    const result = pageRules({ html, headers: { 'x-robots-tag': 'nosnippet' } }, 'Googlebot');
    expect(result).toMatchObject({ noindex: true, nofollow: true, nosnippet: true });
    expect(result.rules).toEqual([
      { name: 'nosnippet', text: 'nosnippet', source: 'header', line: 1 },
      { name: 'nofollow', text: 'NoFollow', source: 'meta', line: 1 },
      { name: 'noindex', text: 'noindex', source: 'meta', bot: 'googlebot', line: 3 },
    ]);
  });

  test('unknown rules are listed and leave indexing alone', () => {
    const result = fromHtml(meta('noai, noimageai, noml'));
    expect([names(result), result.indexable]).toEqual([['noai', 'noimageai', 'noml'], true]);
  });

  test('each crawler gets its own answer, and the line that gives it', () => {
    const html = `\n${meta('noindex', 'googlebot')}`;
    const blocked = ['Googlebot', 'Googlebot-News', 'bingbot', 'Applebot'].map(
      (agent) => fromHtml(html, agent).rules[0]?.line,
    );
    expect(blocked).toEqual([2, 2, undefined, undefined]);
    expect(fromHtml(meta('noindex', 'googlebot-news')).noindex).toBe(false);
  });

  test('a noindex on a page that robots.txt blocks gets a warning', () => {
    const url = 'https://example.com/old';
    const robots = parse('User-agent: Googlebot\nDisallow: /old');
    const notesFor = (agent) => pageRules({ html: meta('noindex'), url, robots }, agent).notes;
    expect(notesFor('Googlebot')).toEqual([expect.stringContaining('never sees')]);
    expect(notesFor('bingbot')).toEqual([]);
  });

  test('bytes are read, in UTF-16 too', () => {
    expect(fromHtml(Buffer.from(`\ufeff${meta('none')}`, 'utf16le'), 'YandexBot').noindex).toBe(
      true,
    );
    expect(fromHtml(new TextEncoder().encode(meta('none')).buffer).noindex).toBe(true);
  });

  test('what is not a page, or is too large, is refused', () => {
    expect(() => pageRules(meta('none'), '*')).toThrow(TypeError);
    expect(() => pageRules(new Response(meta('none')), '*')).toThrow(/response.text/);
    expect(() => fromHtml(Promise.resolve(''))).toThrow(TypeError);
    expect(() => fromHtml(new Uint8Array(2 ** 25 + 1))).toThrow(/32 MB/);
  });
});

describe('vendors', () => {
  test('Google takes the stricter rule', () => {
    const html =
      meta('all, max-snippet:-1, max-image-preview:large') +
      meta('noindex, max-snippet:20, max-image-preview:standard');
    expect(fromHtml(html)).toMatchObject({
      noindex: true,
      maxSnippet: 20,
      maxImagePreview: 'standard',
    });
    expect(fromHtml(meta('max-snippet:0')).nosnippet).toBe(true);
  });

  test('Google reads 2 MB, counted in bytes', () => {
    const tag = meta('noindex');
    const fits = `${'é'.repeat(500_000)}${' '.repeat(2 ** 21 - 1_000_000 - tag.length)}${tag}`;
    for (const as of [String, Buffer.from]) {
      expect(fromHtml(as(fits)).noindex).toBe(true);
      expect(fromHtml(as(` ${fits}`))).toMatchObject({
        noindex: false,
        notes: [expect.stringContaining('2 MB')],
      });
    }
    expect(fromHtml(` ${fits}`, 'bingbot').noindex).toBe(true);
  });

  test('Yandex takes the permissive tag, but not over a header', () => {
    const html = meta('none') + meta('index', 'yandex');
    expect(fromHtml(html, 'YandexBot')).toMatchObject({ noindex: false, nofollow: true });
    expect(pageRules({ html, headers: { 'x-robots-tag': 'noindex' } }, 'YandexBot').noindex).toBe(
      true,
    );
  });

  test.each([
    ['<body>', false],
    ['<head><img src=a>', false],
    ['<head>text', false],
    ['<head><title>a &amp; b</title><noscript><img src=a></noscript>', true],
    ['<head></head>', true],
  ])('after %s, Google reads a tag; Yandex: %s', (before, isRead) => {
    expect(fromHtml(before + meta('noindex')).noindex).toBe(true);
    expect(fromHtml(before + meta('noindex'), 'YandexBot').noindex).toBe(isRead);
  });

  test.each([
    ['Googlebot', false, 'does not list'],
    ['bingbot', true, 'chat answers'],
    ['Amazonbot', true, 'training'],
  ])('noarchive has its own meaning for %s', (agent, noarchive, note) => {
    expect(fromHtml(meta('noarchive'), agent)).toMatchObject({
      noarchive,
      notes: [expect.stringContaining(note)],
    });
  });

  test('Bing has words of its own', () => {
    expect(
      fromHeader('Bingbot: ai-training:disallow, ai-grounding:disallowextended', 'bingbot'),
    ).toMatchObject({ aiTraining: 'disallow', aiGrounding: 'disallowextended' });
  });
});

describe('what is not read', () => {
  test.each([
    [{ body: meta('noindex'), headers: {} }, 'body'],
    [{ html: '', header: { 'x-robots-tag': 'noindex' } }, 'header'],
    [{ 'x-robots-tag': 'noindex' }, 'x-robots-tag'],
  ])('%j is refused', (page, field) => {
    expect(() => pageRules(page, 'FooBot')).toThrow(`"${field}" is not read`);
  });

  test('other fields do no harm beside the right ones', () => {
    expect(pageRules({ html: meta('noindex'), body: '', status: 200 }, 'FooBot').noindex).toBe(
      true,
    );
  });

  test.each([
    { html: '<meta http-equiv="X-Robots-Tag" content=noindex>' },
    { html: meta('noindex', 'robots, googlebot') },
    { html: meta('noindex', 'FooBot/1.0') },
    { headers: { 'x-robots-tag': 'FooBot/1.0: noindex' } },
  ])('%j gets a note', (page) => {
    const { indexable, notes } = pageRules(page, 'FooBot/1.0');
    expect([indexable, notes]).toEqual([true, [expect.stringContaining('ignored')]]);
  });

  test("another crawler's gets none", () => {
    expect(fromHtml(meta('noindex', 'bingbot, yandex')).notes).toEqual([]);
  });
});

test('each note is also a code and values, given once', () => {
  const html = '<meta name="robots" content="noarchive, noarchive">';
  const { findings, notes } = pageRules({ html }, 'Googlebot');
  expect(findings).toEqual([
    {
      code: 'unsupported-rule',
      values: { vendor: 'Google', rule: 'noarchive' },
      message: notes[0],
    },
  ]);
});
