import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PROPERTY_TIMEOUT } from '../../../test/property.js';
import { drain, urlset } from '../../../test/sitemaps.js';
import { readSitemap, SitemapError } from './index.ts';

const [A, B] = ['https://example.com/a', 'https://example.com/b'];
const OPEN = `<urlset><url><loc>${A}</loc></url>`;
const read = (input, options) => drain((more) => readSitemap(input, { ...options, ...more }));

async function* split(bytes, sizes) {
  for (let at = 0, i = 0; at < bytes.length; i++) {
    const size = sizes[i % sizes.length];
    yield bytes.subarray(at, at + size);
    at += size;
  }
}

describe('formats', () => {
  test.each([
    ['a sitemap held as a string', urlset([A, B])],
    ['gzip, by its first bytes', gzipSync(urlset([A, B]))],
    ['gzip, then a comment', Buffer.concat([gzipSync(urlset([A, B])), Buffer.from('<!-- x -->')])],
    ['a BOM and blank lines before the declaration', `\uFEFF\n\n ${urlset([A, B])}`],
    ['UTF-16', Buffer.from(`\uFEFF${urlset([A, B])}`, 'utf16le')],
    ['a web stream', new Response(urlset([A, B])).body],
    ['a Node stream', Readable.from([Buffer.from(urlset([A, B]))])],
    ['loc in CDATA or padded with line breaks', urlset([`<![CDATA[ ${A}]]>`, `\r\n ${B}\n`])],
    ['prefixed elements', urlset([A, B]).replace(/<(\/?)(?=url|loc)/g, '<$1sm:')],
    ['no namespace', `${OPEN}<url><loc>${B}</loc></url></urlset>`],
    [
      'extra namespaces, whose image:loc is no page',
      `${OPEN}<url xmlns:image="i"><image:loc>${A}.png</image:loc><loc>${B}</loc><image:image><image:loc>${A}.png</image:loc><loc>${A}.gif</loc></image:image></url></urlset>`,
    ],
    ['several loc in one url', `<urlset><url><loc>${A}</loc><loc>${B}</loc></url></urlset>`],
    ['two documents joined, and a footer', `${urlset([A])}${urlset([B])}<!-- cached --><br>`],
    ['text', `\uFEFF${A}\r\n\r\n ${B}`],
    ['text with a note and an invisible mark', `${A} # old\n${B}\u200b`],
    [
      'RSS 1.0',
      `<rdf:RDF><channel><link>${A}/home</link><items><rdf:Seq><rdf:li resource="${A}"/></rdf:Seq></items></channel><image><url>${A}.png</url></image><item><link>${A}</link></item><item><link>${B}</link></item></rdf:RDF>`,
    ],
    [
      'RSS',
      `<rss><channel><link>${A}/home</link><image><url>${A}.png</url></image><item><link>${A}</link></item><item><atom:link href="x"/><link>${B}</link></item></channel></rss>`,
    ],
    [
      'Atom',
      `<feed><link href="${A}/home"/><entry><link rel="edit" href="${A}/edit"/><link href="${A}"/></entry><entry><source><link href="${A}"/></source><link href="${B}" rel="alternate"/></entry></feed>`,
    ],
  ])('reads %s', async (_, input) => {
    expect(await read(input)).toMatchObject({ urls: [A, B], codes: [] });
  });

  test('gives the fields, and tells children from pages', async () => {
    const page = `<urlset><url><loc>${A}</loc><lastmod>2030-01-02</lastmod><changefreq>daily</changefreq><priority>0.0</priority></url></urlset>`;
    expect((await read(page)).entries).toEqual([
      { kind: 'page', url: A, lastmod: '2030-01-02', changefreq: 'daily', priority: 0 },
    ]);
    const index = `<sitemapindex><sitemap><loc>${A}</loc></sitemap></sitemapindex>`;
    expect((await read(index)).entries).toEqual([{ kind: 'sitemap', url: A }]);
  });

  test('joins an &amp; that is split across chunks, and keeps a bare &', async () => {
    const urls = Array.from({ length: 3000 }, (_, i) => `${A}?${'x&'.repeat(9)}copy=${i}`);
    const xml = urlset(urls.map((url, i) => (i % 9 ? url.replaceAll('&', '&amp;') : url)));
    expect((await read(split(Buffer.from(xml), [7]))).urls).toEqual(urls);
  });

  test('heeds a declared Latin-1, unless the text is decoded already', async () => {
    const xml = urlset([`${A}é`]).replace('UTF-8', 'ISO-8859-1');
    for (const input of [xml, Buffer.from(xml, 'latin1')]) {
      expect((await read(input)).urls).toEqual([`${A}é`]);
    }
  });

  test('a date filter keeps undated entries, and those that may be recent', async () => {
    const kept = ['', 'soon', '01/02/2020', '2030-03', '2030-03-05', '2030-03-05T09:00:00-05:00'];
    kept.push(
      '2030-03-05Z',
      '2030-03-04-13:00',
      '2030-03-05T01:00',
      'Tue, 05 Mar 2030',
      '2029-02-30',
    );
    const dropped = [
      '2030-03-04Z',
      '2030-03-04+02:00',
      '2030-03-05T13:00:00+02',
      '2029',
      '2030-03-04',
      '2030-03-05T11:00Z',
      'Tue, 05 Mar 2030 11:00:00 GMT',
    ];
    const items = [...kept, ...dropped].map(
      (date) => `<url><loc>${A}</loc><lastmod>${date}</lastmod></url>`,
    );
    const since = new Date('2030-03-05T12:00:00Z');
    const { entries } = await read(`<urlset>${items.join('')}</urlset>`, { since });
    expect(entries.map(({ lastmod = '' }) => lastmod)).toEqual(kept);
  });
});

describe('what generators get wrong', () => {
  const loc = (url) => `<loc>${url}</loc>`;
  const [a, b] = [loc(A), loc(B)];

  // biome-ignore format: one example a line
  test.each([
    [`<sitemapindex><url>${a}</url><sitemap>${b}</sitemap></sitemapindex>`, 'sitemap sitemap'],
    [`<sitemapindex>${a}<item>${b}</item></sitemapindex>`, 'sitemap sitemap'],
    [`<urlset><sitemap>${a}</sitemap><url>${b}</url></urlset>`, 'sitemap page'],
    [`<urlset>${a}<image:image>${loc(`${A}.png`)}</image:image><page>${b}</page></urlset>`, 'page page'],
    [`<urlset><item><link>${A}</link></item></urlset><url>${b}</url>`, 'page page'],
    [`<sitemapindex><urlset><url>${a}</url></urlset><url>${b}</url></sitemapindex>`, 'page sitemap'],
    [`<sitemapindex><url>${a}</url></sitemapindex>${urlset([B])}`, 'sitemap page'],
    [`<rss><url>${a}</url><entry><link href="${B}"/></entry></rss>`, 'page page'],
    [`${A}\n${B}\n<!--\nCached by ${A}\n-->\n<!-- 0.2 s -->`, 'page page'],
  ])('is read as meant: %s', async (xml, kinds) => {
    const { entries, ...rest } = await read(xml);
    expect(rest).toMatchObject({ urls: [A, B], codes: [] });
    expect(entries.map(({ kind }) => kind).join(' ')).toBe(kinds);
  });

  test.each([
    [`${OPEN}${B}</urlset>`, 'malformed'],
    [`${OPEN}<link>${B}</link></urlset>`, 'malformed'],
    [`${OPEN}<url>${B}</url></urlset>`, 'bad-entry'],
    [`${OPEN}<sitemap>${b}<url>${b}</url></sitemap></urlset>`, 'malformed'],
    [`${OPEN}<url><loc>${B}<url>${b}</url></urlset>`, 'malformed'],
    [`${OPEN}<url><loc>${B}${b}</url></urlset>`, 'malformed'],
    [`${OPEN}</urlset><sitemapindex>`, 'truncated'],
    [`${OPEN}</urlset><url><loc>${B}`, 'truncated'],
    [urlset([A, `${B}&eacutee;`]), 'bad-entry'],
    [`${A}\n<!--\n${B}`, 'truncated'],
  ])('or else is reported: %s', async (xml, code) => {
    expect(await read(xml)).toMatchObject({ urls: [A], codes: [code] });
  });

  test.each([
    ['/caf&eacute;', '/café'],
    ['/caf&#233;&#xE9;&Eacute;&nbsp;', '/cafééÉ'],
    ['/caf&amp;eacute;', '/caf&eacute;'],
    ['/<![CDATA[caf&eacute;?a&amp;]]>&amp;b', '/caf&eacute;?a&amp;&b'],
    ['?a=1&copy=2&reg&para=3', '?a=1&copy=2&reg&para=3'],
    ['/R&D;id=1', '/R&D;id=1'],
  ])('the references in %s are undone once, across blocks', async (written, meant) => {
    for (let padding = 32_700; padding < 32_730; padding++) {
      const xml = `<urlset>${' '.repeat(padding)}<url>${loc(A + written)}</url></urlset>`;
      expect(await read(xml)).toMatchObject({ urls: [A + meant], codes: [] });
    }
  });
});

describe('feeds', () => {
  const rss = (item, base = '') => `<rss ${base}><channel><item>${item}</item></channel></rss>`;
  const atom = (entry) => `<feed xml:base="https://example.com/x/">${entry}</feed>`;

  // biome-ignore format: one example a line
  test.each([
    rss(`<guid isPermaLink="true">${A}</guid>`),
    rss(`<link/><guid>${A}</guid>`),
    rss(`<guid>${B}</guid><link>${A}</link>`),
    rss(`<guid>${B}</guid><atom:link rel="self" href="${B}"/><atom:link href="${A}"/>`),
    rss('<link>/a</link>', 'xml:base="https://example.com/x/"'),
    atom('<entry><link href="../a"/></entry>'),
    atom('<entry xml:base="y/"><link href="a" xml:base="../../"/></entry>'),
    atom('<entry><content xml:base="https://other.example/"/><link href="/&#97;"/></entry>'),
    atom('<entry><link type="application/pdf" href="/a.pdf"/><link type="text/html" href="/a"/></entry>'),
  ])('give the page of %s', async (xml) => {
    expect(await read(xml)).toMatchObject({ urls: [A], codes: [] });
  });

  test.each([
    rss(`<guid isPermaLink="false">${A}</guid>`),
    rss('<guid>1234</guid>', 'xml:base="https://example.com/"'),
    '<feed><entry><link href="/a"/></entry></feed>',
    atom(`<entry><id>${A}</id><link rel="enclosure" href="a.mp3"/></entry>`),
    atom(`<entry xml:base="${'x'.repeat(2048)}/"><link href="a"/></entry>`),
  ])('report an item with no page (%#)', async (xml) => {
    expect(await read(xml)).toMatchObject({ urls: [], codes: ['bad-entry'] });
  });
});

describe('problems', () => {
  test.each([
    ['nothing', ' \n', 'empty', []],
    ['an HTML page', '<!DOCTYPE html><html>', 'html', []],
    ['robots.txt', `User-agent: *\nSitemap: ${A}`, 'robots-txt', []],
    ['other XML', '<Error><Code>AccessDenied</Code></Error>', 'not-a-sitemap', []],
    ['other text', 'Not found', 'not-a-sitemap', []],
    ['a warning before the XML', `Notice: x\n${urlset([A])}`, 'malformed', []],
    ['entities', `<!DOCTYPE urlset [<!ENTITY a "b">]>${OPEN}</urlset>`, 'malformed', []],
    ['XML cut in a URL', `${OPEN}<url><loc>${B}`, 'truncated', [A]],
    ['XML cut between entries', OPEN, 'truncated', [A]],
    ['gzip cut short', gzipSync(urlset([A])).subarray(0, -4), 'broken-gzip', [A]],
    ['an unclosed url', `${OPEN}<url><loc>${B}</loc><url></urlset>`, 'malformed', [A]],
    ['entries that are not full URLs', urlset(['/x', '', A, 'javascript:x']), 'bad-entry', [A]],
  ])('reports %s', async (_, input, code, urls) => {
    expect(await read(input)).toMatchObject({ urls, codes: [code] });
  });

  test('with no onProblem, throws after the entries', async () => {
    const urls = [];
    const error = await (async () => {
      for await (const { url } of readSitemap(`${OPEN}<url/>`)) urls.push(url);
    })().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SitemapError);
    expect([urls, error.code, error.others[0].code]).toEqual([[A], 'bad-entry', 'truncated']);
  });

  test("passes on the stream's own error, and closes a stream that is left", async () => {
    const missing = (async function* () {
      yield gzipSync(OPEN);
      throw new Error('disk');
    })();
    await expect(read(missing)).rejects.toThrow('disk');
    const stream = Readable.from(split(Buffer.from(urlset(Array(9000).fill(A))), [999]));
    for await (const _ of readSitemap(stream)) break;
    expect(stream.destroyed).toBe(true);
  });
});

describe('limits', { timeout: 60_000 }, () => {
  test.each([
    [50_000, []],
    [50_001, ['too-many-entries']],
  ])('keeps 50,000 of %i entries', async (count, codes) => {
    const result = await read(gzipSync(`${A}\n`.repeat(count)));
    expect([result.urls.length, result.codes]).toEqual([50_000, codes]);
  });

  test.each([
    [52_428_800, []],
    [52_428_801, ['too-large']],
  ])('counts %i bytes after decompression', async (size, codes) => {
    const bytes = Buffer.alloc(size, `${' '.repeat(9999)}\n`);
    bytes.write(`${A}\n`);
    expect(await read(gzipSync(bytes, { level: 1 }))).toMatchObject({ urls: [A], codes });
  });

  test.each([
    ['nesting', '', '<a>', 'malformed'],
    ['text', '<url><loc>', 'a', 'too-large'],
    ['text between tags', '<url><loc>', 'aaaaaaaa<b/>', 'too-large'],
    ['attribute', '<url a="', 'a', 'too-large'],
    ['comment', '<!--', 'a', 'too-large'],
    ['character reference', '&#', '0', 'too-large'],
  ])('ends endless %s early', async (_, opening, unit, code) => {
    let sent = 0;
    async function* endless() {
      yield Buffer.from(OPEN + opening);
      for (; ; sent += unit.length * 9999) yield Buffer.from(unit.repeat(9999));
    }
    expect(await read(endless())).toMatchObject({ urls: [A], codes: [code] });
    expect(sent).toBeLessThan(2_000_000);
  });
});

test('any bytes give one result however they are split, and only typed problems', {
  timeout: PROPERTY_TIMEOUT,
}, async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ...`<url> </url> <loc> </loc> </urlset> <![CDATA[ ]]> <!-- --> &amp; & é 😀 \r \n < " ${A}`.split(
        ' ',
      ),
    ),
    fc.constantFrom(`<url><loc>${B}é</loc></url>`, `\n${B}\n`, ' '.repeat(32_700)),
    fc.string(),
  );
  const property = fc.asyncProperty(
    fc.constantFrom('', OPEN, `${A}\n`, '<feed><entry><link href="'),
    fc.array(piece, { maxLength: 30 }),
    fc.boolean(),
    fc.option(fc.tuple(fc.nat(), fc.nat(255)), { freq: 2 }),
    fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1 }),
    async (opening, pieces, isGzipped, damage, sizes) => {
      const text = opening + pieces.join('');
      const bytes = isGzipped ? gzipSync(text) : Buffer.from(text);
      if (damage && bytes.length > 0) bytes[damage[0] % bytes.length] = damage[1];
      const whole = await read(bytes);
      expect(await read(split(bytes, sizes))).toMatchObject({
        entries: whole.entries,
        codes: whole.codes,
      });
      for (const problem of whole.problems) expect(problem).toBeInstanceOf(SitemapError);
    },
  );
  await fc.assert(property, {
    seed: 9309,
    numRuns: Math.ceil(300 * (Number(process.env.ROBOTSKIT_FUZZ) || 1)),
  });
});

test.each([
  ['two URLs on a line', `${A} ${B}\n${A} b`],
  ['a status after a URL', `${B}.pdf 200\n${A} b`],
  ['two URLs in a loc', urlset([`${A} ${B}`, `${A} b`])],
])('%s is a bad entry, though a URL may hold a space', async (_, input) => {
  expect(await read(input)).toMatchObject({ urls: [`${A} b`], codes: ['bad-entry'] });
});

test('a problem gives its exact cause as data, with words that leave out the name', async () => {
  const problems = [];
  const onProblem = (problem) => problems.push(problem);
  for await (const _ of readSitemap('<urlset><url><url>', { onProblem }));
  const message = 'has a <url> that is not closed before the next <url>, so the rest was not read.';
  expect(problems[0]).toMatchObject({
    code: 'malformed',
    message: `The sitemap ${message}`,
    finding: { code: 'malformed/unclosed', values: { element: 'url', next: 'url' }, message },
  });
});
