import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { robotskit } from '../../../test/cli.js';
import { workbook, workbookFiles, zip } from '../../../test/workbooks.js';
import { readUrls } from '../../check/read-urls.ts';
import { UrlListError } from '../list-error.ts';

const [A, B] = ['https://example.com/a', 'https://example.com/b'];
const PAGES = [
  ['Top pages', 'Clicks'],
  [A, 1200],
  [B, 3],
];
const READ = [`2 ${A} 1200`, `3 ${B} 3`];
const QUERIES = [
  ['Top queries', 'Clicks'],
  ['example.com', 9],
  ['www.example.com', 2],
  ['shoes', 1],
];

/** A string for each row, for each note, and for the error that ended the list. */
async function read(input, options = {}) {
  const seen = [];
  const onNote = ({ message }) => seen.push(message);
  const onBadWeight = ({ code }) => seen.push(code);
  const onUnread = ({ candidates }) => seen.push(`unread ${candidates}`);
  const handlers = { onNote, onBadWeight, onUnread };
  try {
    for await (const each of readUrls(input, { columns: true, ...handlers, ...options })) {
      seen.push(`${each.row} ${each.problem ? '!' : each.url} ${each.weight ?? ''}`.trim());
    }
  } catch (error) {
    if (!(error instanceof UrlListError)) throw error;
    seen.push([error.code, ...(error.candidates ?? [])].join(' / '));
  }
  return seen;
}

describe('a workbook', () => {
  test("gives the sheet of pages, and takes Search Console's other tables for no list", async () => {
    const figures = ['Klicks', 'Impressionen', 'CTR', 'Position'];
    const Suchanfragen = [
      ['Häufigste Suchanfragen', ...figures],
      [B, 1, 2],
      ['a', 1, 2],
      ['b', 1, 2],
    ];
    const Filter = [
      ['Filter', 'Wert'],
      ['Suchtyp', 'Web'],
      ['Seite', `+${A}`],
    ];
    const file = workbook({ Empty: [], Queries: QUERIES, Suchanfragen, Filter, Pages: PAGES });
    expect(await read(file)).toEqual(READ);
  });

  test.each([
    ['formulas with no result', [['URL'], [{ xml: '<f>B2&amp;C2</f>' }]]],
    ['a URL far down', [['Name', 'Link'], ...Array(300).fill(['to do']), ['x', B]]],
    [
      'a few URLs among titles',
      [
        ['Name', 'Clicks'],
        ['Hats', 1],
        ['Shoes', 1],
        [B, 1],
      ],
    ],
  ])('does not pass over a sheet with %s', async (_, Blog) => {
    const file = workbook({ Pages: PAGES, Blog });
    expect(await read(file)).toEqual(['unread Blog', ...READ]);
    expect(await read(file, { onUnread: undefined })).toEqual(['unread-sheet / Blog']);
  });

  const passedOver = (name, cell) =>
    expect.stringContaining(`"${name}" has a URL in cell ${cell},`);
  test.each([
    [
      'Queries',
      [
        ['Top queries', 'Clicks'],
        ['www.example.com/login', 1],
        ['/etc/hosts', 1],
      ],
      'A2',
    ],
    [
      'Sorgular',
      [
        ['En çok yapılan sorgular', 'Tıklamalar'],
        ['/etc/hosts', 1],
      ],
      'A2',
    ],
    [
      'Filters',
      [
        ['Filter', 'Value'],
        ['Page', A],
      ],
      'B2',
    ],
    ['Notes', [['Notes'], ['', `See ${A} for more`]], 'B2'],
    ['Notes', [['/blog/ is to be blocked next week']], 'A1'],
  ])('takes %s for no list, and says so', async (name, rows, cell) => {
    const file = workbook({ [name]: rows, Pages: PAGES });
    expect(await read(file)).toEqual([passedOver(name, cell), ...READ]);
  });

  test.each([
    ['many remarks', Array(6).fill([`Please check ${B} again`])],
    ['a sentence and then a URL', [[`See ${A} for more`], ['to do'], ['Hats', B]]],
    ['a sentence under a header', [['URL'], [`${B} is the new one`]]],
    ['a file name with spaces', [['/files/the big annual sales report.pdf']]],
    [
      'filters and their URLs',
      [
        ['Filter', 'URL'],
        ['red', B],
      ],
    ],
    [
      'an unknown header',
      [
        ['Posts', 'Clicks', 'Impressions', 'CTR'],
        [B, 1, 2, 3],
      ],
    ],
    [
      'pages found in a sitemap',
      [
        ['Found in', 'Where'],
        ['Sitemap', B],
      ],
    ],
  ])('still stops at a sheet with %s', async (_, Blog) => {
    const [first] = await read(workbook({ Pages: PAGES, Blog }));
    expect(first).toMatch(/^(?:unread|ambiguous-sheet).* Blog$/);
  });

  test("passes over the sitemap in a page indexing export's metadata", async () => {
    const Metadata = [
      ['Property', 'Value'],
      ['Sitemap', 'https://example.com/sitemap.xml'],
      ['Issue', 'Not found'],
    ];
    expect(await read(workbook({ Table: PAGES, Metadata }))).toEqual(READ);
    const files = { 'Table.csv': Papa.unparse(PAGES), 'Metadata.csv': Papa.unparse(Metadata) };
    expect(await read(zip(files))).toEqual(READ);
  });

  test('asks which of several sheets is meant', async () => {
    const file = workbook({ Old: [[B]], Notes: [['hello']], New: PAGES });
    expect(await read(file)).toEqual(['ambiguous-sheet / Old / New']);
    expect(await read(file, { sheet: 'new' })).toEqual([
      expect.stringContaining('URLs: "Old".'),
      ...READ,
    ]);
    expect(await read(file, { sheet: 'x' })).toEqual(['unknown-sheet / Old / Notes / New']);
    expect(await read(workbook({ a: [['x']], b: [] }))).toEqual(['no-url-sheet / a / b']);
    expect(await read(A, { sheet: 'x' })).toEqual(['no-sheets']);
  });

  test('prefers a visible sheet', async () => {
    const file = workbook({ Old: [[B]], New: PAGES }, { hidden: ['Old'] });
    expect(await read(file)).toEqual(['unread Old', ...READ]);
    expect(await read(file, { sheet: 'Old' })).toEqual([
      expect.stringContaining('URLs: "New".'),
      `1 ${B}`,
    ]);
  });

  const formula = (code, result) => ({
    xml: `<f>${code}</f><v>${result}</v>`,
    attributes: 't="str"',
  });
  const guided = '<r><t>/東</t></r><r><rPr><b/></rPr><t>京</t></r><rPh><t>トウキョウ</t></rPh>';
  test.each([
    ['rich text with a phonetic guide', { shared: guided }, '/東京'],
    ['the same inline', { xml: `<is>${guided}</is>`, attributes: 't="inlineStr"' }, '/東京'],
    ['escapes', '/a_x005F_x0041_b?c&d_x000D_', '/a_x0041_b?c&d'],
    ['two lines', `${A}\n${B}`, '!'],
    ['a link under a title', { text: 'Shoes', link: B }, B],
    ['a link under a shortened URL', { text: 'https://example.com/…', link: B }, B],
    ['a retyped URL with its old link', { text: A, link: B }, A],
    ['HYPERLINK', formula(`HYPERLINK("${B}","Shoes")`, 'Shoes'), B],
    ['HYPERLINK with a cell', formula(`HYPERLINK("${B}/"&amp;A2,"Shoes")`, 'Shoes'), `${B}/x`],
    [
      'HYPERLINK with a function',
      formula(`HYPERLINK("${B}/"&amp;LOWER(A2),"Shoes")`, 'Shoes'),
      'Shoes',
    ],
  ])('reads %s', async (_, cell, url) => {
    const rows = [
      ['Name', undefined, 'URL'],
      ['x', undefined, cell],
    ];
    expect(await read(workbook({ rows }))).toEqual([`2 ${url}`]);
  });

  test('takes a numeric cell as it is, and no formula without a result for 0', async () => {
    const sum = { xml: '<f>SUM(B2:B4)</f><v/>' };
    const rows = [
      ['URL', 'Clicks'],
      [A, 1.234],
      [B, '1.234'],
      [A, sum],
      [undefined, sum],
    ];
    expect(await read(workbook({ rows }))).toEqual([
      'bad-weight',
      `2 ${A} 1.234`,
      `3 ${B} 1234`,
      `4 ${A}`,
    ]);
  });

  test('does not believe the 0 that a script leaves as the result of a formula', async () => {
    const files = workbookFiles({
      rows: [
        ['URL', 'Clicks'],
        [A, { xml: '<f>1+1</f><v>0</v>' }],
      ],
    });
    const noFigure = expect.stringContaining('no figure above 0');
    expect(await read(zip(files))).toEqual([noFigure, `2 ${A} 0`]);
    files['xl/workbook.xml'] = files['xl/workbook.xml'].replace(
      '</sheets>',
      '$&<calcPr fullCalcOnLoad="1"/>',
    );
    expect(await read(zip(files))).toEqual(['bad-weight', noFigure, `2 ${A}`]);
  });

  test('reads prefixed names, and rows and cells that do not give their place', async () => {
    const files = Object.entries(workbookFiles({ PAGES })).map(([name, xml]) => [
      name,
      xml
        .replace(/<(\/?)/g, '<$1x:')
        .replaceAll(' r:id', ' rel:id')
        .replace(/ r="\w+"/g, ''),
    ]);
    expect(await read(zip(Object.fromEntries(files)))).toEqual(READ);
  });

  test('keeps URLs that are not ASCII whole across chunks', async () => {
    const urls = Array.from({ length: 8000 }, (_, i) => `/商品/${'語😀'.repeat(i % 9)}${i}`);
    const file = workbook({ list: urls.map((url) => [url]) });
    expect(await read(file)).toEqual(urls.map((url, i) => `${i + 1} ${url}`));
  });

  test('gives what the same table gives as CSV', async () => {
    const titles = fc.subarray([
      ['Report', '', ''],
      ['', '', ''],
      ['Property:', A, ''],
    ]);
    const row = fc.tuple(
      fc.constantFrom('', 'Shoes, "new"'),
      fc.constantFrom(A, '/é', 'Total', '(not set)', 'n/a', ''),
      fc.nat(),
    );
    const property = fc.asyncProperty(titles, fc.array(row), async (above, rows) => {
      const table = [...above, ['', '', ''], ['Title', 'Page', 'Clicks'], ['Home', B, 1], ...rows];
      expect(await read(workbook({ table }))).toEqual(await read(Papa.unparse(table)));
    });
    await fc.assert(property, { seed: 9309, numRuns: 60 });
  });
});

describe('a ZIP archive', () => {
  const pages = Papa.unparse(PAGES);

  test.each([8, 0])("gives Search Console's pages, with method %i", async (method) => {
    const files = {
      'クエリ.csv': '上位のクエリ,クリック数\n靴,4',
      'ページ.csv': `上位のページ,クリック数\n${A},"1,200"\n${B},3`,
      'フィルタ.csv': 'フィルタ,値\n検索タイプ,ウェブ',
      'empty.csv': '',
      'logo.png': Buffer.alloc(65_535),
      '__MACOSX/._ページ.csv': pages,
      'folder/': '',
    };
    expect(await read(zip(files, { method }))).toEqual(READ);
  });

  test('asks which of several lists is meant', async () => {
    const sitemap = gzipSync(`<urlset><url><loc>${B}</loc></url></urlset>`);
    const file = zip({
      'x/pages.csv': pages,
      'map.xml.gz': sitemap,
      'b.xlsx': workbook({ PAGES }),
    });
    expect(await read(file)).toEqual(['ambiguous-sheet / x/pages.csv / map.xml.gz / b.xlsx']);
    expect(await read(file, { sheet: 'Pages' })).toEqual([
      expect.stringContaining('"map.xml.gz", "b.xlsx"'),
      ...READ,
    ]);
    expect(await read(file, { sheet: 'map.xml.gz' })).toEqual([
      expect.stringContaining('"x/pages.csv"'),
      `1 ${B}`,
    ]);
  });

  test.each([
    ['u.csv', Buffer.from(`URL\n${B}`, 'utf16le')],
    ['u.json', JSON.stringify([B])],
    ['u.txt', `${'to do\n'.repeat(300)}${B}`],
    ['u.xml', `<sitemapindex><sitemap><loc>${B}</loc></sitemap></sitemapindex>`],
  ])('does not pass over %s', async (name, content) => {
    expect(await read(zip({ pages, [name]: content }))).toEqual([`unread ${name}`, ...READ]);
  });

  const bomb = Buffer.alloc(25e6, `${'/a'.repeat(500)}\n`);
  test.each([
    ['zip-bomb', () => zip({ bomb })],
    ['zip-bomb', () => zip({ bomb }, { size: 1000 })],
    ['zip-bomb', () => zip({ bomb: gzipSync(bomb) })],
    ['archive-too-large', () => zip({ pages }, { size: 3e9 })],
    ['broken-zip', () => zip({ pages }, { checksum: 1 })],
    ['broken-zip', () => zip({ pages }, { checksum: 1, method: 0 })],
    ['encrypted', () => zip({ pages }, { flags: 1 })],
    ['unknown-compression', () => zip({ pages }, { method: 12 })],
    ['not-text', () => zip({ mimetype: 'application/vnd.oasis', 'content.xml': '<a/>' })],
  ])('is refused as %s', async (code, make) => {
    expect(await read(make())).toEqual([code]);
  });

  test('that is cut or damaged anywhere gives its rows or an error', async () => {
    const file = workbook({ PAGES });
    for (let at = 4; at < file.length; at += 7) {
      expect(await read(file.subarray(0, at))).toEqual(['broken-zip']);
      const seen = await read(Uint8Array.from(file).with(at, file[at] ^ 0x55));
      if (/^\d/.test(seen.at(-1))) expect(seen).toEqual(READ);
    }
  });
});

describe('a sheet that was not read', { timeout: 30_000 }, () => {
  const input = workbook({ Pages: PAGES, Blog: [[B]] }, { hidden: ['Blog'] });
  const files = { old: 'User-agent: *\nAllow: /', new: 'User-agent: *\nDisallow: /c' };
  const diff = 'diff old new';
  test.each([
    ['check -r new -f csv', 2],
    ['check -r new -f json', 2],
    ...['text', 'json', 'csv', 'markdown', 'html', 'csv --by url'].flatMap((format) => [
      [`${diff} -f ${format}`, 2],
      [`${diff} -f ${format} --sheet Pages`, 1],
    ]),
  ])('is named by %s, which exits %i', async (command, code) => {
    const result = await robotskit([...command.split(' '), '-u', '-'], { files, input });
    expect(result).toMatchObject({ code, stdout: expect.stringContaining('Blog') });
  });
});

describe('check --with-columns', () => {
  const styled = (value, style) => ({ xml: `<v>${value}</v>`, attributes: `s="${style}"` });
  const input = workbook({
    Pages: [
      ['Notes', 'URL', 'Day', 'CTR', 'Time', 'Clicks'],
      ['=1+1', A, styled(46082, 1), styled(0.052, 2), styled(90 / 86400, 3), 'n/a'],
    ],
  });
  const files = {
    'robots.txt': 'User-agent: *\nAllow: /',
    'b.csv': `URL,Clicks,Owner\n${B},3,Shop`,
  };
  const check = ['check', '-r', 'robots.txt', '-a', 'Googlebot', '-u', '-', '-u', 'b.csv'];
  const run = (...more) => robotskit([...check, '--with-columns', ...more], { files, input });

  test('joins the columns of several lists, as text', async () => {
    const { stdout, code } = await run('-f', 'csv', '--sheet', 'Pages');
    expect(Papa.parse(stdout.trim()).data.map((cells) => cells.slice(9))).toEqual([
      ['Notes (list)', 'Day', 'CTR', 'Time', 'Clicks', 'Owner'],
      ["'=1+1", '2026-03-01', '5.2%', '00:01:30', 'n/a', ''],
      ['', '', '', '', '3', 'Shop'],
    ]);
    expect(code).toBe(0);
  });

  test('gives them by header in JSON, and is refused for text', async () => {
    const rows = JSON.parse((await run('-f', 'json')).stdout);
    expect(rows[1]).toMatchObject({
      url: B,
      allowed: true,
      columns: { Clicks: '3', Owner: 'Shop' },
    });
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('--format csv') });
  });
});
