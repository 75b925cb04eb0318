import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readUrlList, UrlListError } from './list.ts';

const A = 'https://example.com/a';
const B = 'https://example.com/b';
const C = 'https://example.com/c';

async function* inChunks(bytes: Uint8Array, sizes: number[]): AsyncGenerator<Uint8Array> {
  for (let start = 0, turn = 0; start < bytes.length; turn++) {
    const size = sizes[turn % sizes.length] ?? bytes.length;
    yield bytes.subarray(start, start + size);
    start += size;
  }
}

/** One string for each row, with `!` for a problem, and one for the error that ended the list. */
async function read(input: string | Uint8Array, column?: string, sizes: number[] = []) {
  const bytes = typeof input === 'string' ? Buffer.from(input) : input;
  const seen: string[] = [];
  const onSkipped = (count: number) => seen.push(`skipped ${count}`);
  try {
    for await (const batch of readUrlList(inChunks(bytes, sizes), { column, onSkipped })) {
      for (const { row, url, problem } of batch) seen.push(`${row} ${problem ? '!' : url}`);
    }
  } catch (error) {
    if (!(error instanceof UrlListError)) throw error;
    seen.push([error.code, ...(error.candidates ?? [])].join(' / '));
  }
  return seen;
}

type Example = [name: string, input: string | Uint8Array, expected: string[], column?: string];

function examples(title: string, cases: Example[]): void {
  describe(title, () => {
    for (const [name, input, expected, column] of cases) {
      test(name, async () => {
        expect(await read(input, column)).toEqual(expected);
        expect(await read(input, column, [1])).toEqual(expected);
      });
    }
  });
}

function wholeLines(name: string, ...lines: string[]): Example {
  return [name, lines.join('\n'), lines.map((line, index) => `${index + 1} ${line}`)];
}

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

// biome-ignore format: one example a line
examples('plain lists', [
  wholeLines('URLs, paths and hosts', A, '/b c', 'www.example.com/c'),
  wholeLines('as many commas on every line', `${A},x,2`, `${B},y,4`),
  wholeLines('figures after commas on some lines', `${A},1,2`, `${B},3,4`, C),
  wholeLines('words after commas', '/shoes/red,blue', '/shoes/big red,small blue'),
  wholeLines('a rare URL that ends in a comma', '/a', '/b', '/c', '/d', '/list?ids=1,'),
  wholeLines('coordinates', '/map/@40.7,-74.0,12z', '/map/@51.5,-0.1,9z'),
  wholeLines('path parameters', '/cart.php;jsessionid=1', '/pay.php;jsessionid=2'),
  wholeLines('URLs in a query', `/go?to=${A},${B}`, `/go?to=${B},${C}`),
  wholeLines('numbers in a query', '/a?size=200,400&id=1|2', '/b?size=100,200&id=3|4'),
  wholeLines('a bad first row', 'broken link', A),
  wholeLines('a bad first row with a comma', 'sorry, none', A, B),
  wholeLines('a bad first row with as many commas', 'shoes/red,blue', `${A},x`, `${B},y`),
  wholeLines('a spreadsheet error', '#N/A', A),
  wholeLines('a header word below a URL', A, 'URL', B),
  ['a header', `URL\n${A},200\n${B},404`, [`2 ${A},200`, `3 ${B},404`]],
  ['a header given by name', `Sivut\n${A}`, [`2 ${A}`], 'sivut'],
  ['a title and a header', `"Internal - All"\n"Address"\n"${A}"`, [`3 ${A}`]],
  ['comments and blanks', `# a, b\n\n ${A} \r\n,,,\r\t${B}\t\n`, [`3 ${A}`, `5 ${B}`]],
  ['quoted lines', `"${A},1"\n"${B}""x"""`, [`1 ${A},1`, `2 ${B}"x"`]],
  ['Markdown lists and links', `- ${A}\n2. <${B}>\n* [C, c](${C})\n\`/d\`\n- to do\n</urlset>`, [`1 ${A}`, `2 ${B}`, `3 ${C}`, '4 /d', '5 - to do', '6 </urlset>']],
  ['an unclosed quote', `"${A}\n${B}`, ['1 !', `2 ${B}`]],
  ['windows-1252', Buffer.from(`/caf\xe9\n${B}`, 'latin1'), ['1 !', `2 ${B}`]],
]);

// biome-ignore format: one example a line
examples('tables', [
  ['Screaming Frog', `"Internal - All"\n"Address","Canonical Link Element 1","Redirect URL"\n"${A}","${B}","${C}"`, [`3 ${A}`]],
  ['Search Console in Finnish', `Sivut,Klikit\n${A},1\n${B},2`, [`2 ${A}`, `3 ${B}`]],
  ['Google Analytics', '# ---\n# Pages, "all\n\nPage path and screen class,Views\n(not set),9\n/,5', ['6 /', 'skipped 1']],
  ['a sep= line', `sep=;\nName;URL\nx;${A},1`, [`3 ${A},1`]],
  ['decimal commas', `URL;CTR, %\n${A};1,5\n${B};2,5`, [`2 ${A}`, `3 ${B}`]],
  ['pipes', `id|link\n1|${A}`, [`2 ${A}`]],
  ['UTF-16LE', utf16('URL\tn\r\n/é\t1\r\n'), ['2 /é']],
  ['UTF-16BE', utf16('URL\tn\r\n/é\t1\r\n').swap16(), ['2 /é']],
  ['padding', `,Report,\n,,\n,URL,n\n,${A},1\n,,\n,${B},2`, [`4 ${A}`, `6 ${B}`]],
  ['a URL in the title', `Site:,${C}\n\nURL,n\n${A},1`, [`4 ${A}`]],
  ['a column headed #', `#,URL\n#1,${A}\n# note\n2,${B}`, [`2 ${A}`, `4 ${B}`]],
  ['line breaks in cells', `Note,URL\n"x,\n\n${C}",${A}\ny,${B}`, [`2 ${A}`, `3 ${B}`]],
  ['no header, status codes', `${A},200\n${B},404`, [`1 ${A}`, `2 ${B}`]],
  ['no header, a home page', `https://example.com/,7\n${B},8`, ['1 https://example.com/', `2 ${B}`]],
  ['no header, a bad first row', `1,n/a\n2,${A}\n3,${B}`, ['1 n/a', `2 ${A}`, `3 ${B}`]],
  ['no header, column 1', `${A},7\n${B},8`, [`1 ${A}`, `2 ${B}`], '1'],
  ['numbers after a semicolon, column 1', '/a;1\n/b;2', ['1 /a', '2 /b'], '1'],
  ['a column by name', `Old URL,New URL\n${A},${B}`, [`2 ${B}`], 'new url'],
  ['a column by number', `Old URL,New URL\n${A},${B}`, [`2 ${B}`], '2'],
  ['a street address', `Address,Website\n1 High St,${A}`, [`2 ${A}`]],
]);

// biome-ignore format: one example a line
examples('text after a URL', [
  ['status codes', `${A}.pdf 200\n${B}?x=1 404`, ['ambiguous-layout']],
  ['a map of redirects', '/a /admin/\n/b /admin/c', ['ambiguous-layout']],
  ['titles', '/a About us\n/b Contact', ['ambiguous-layout']],
  ['column 1', `${A}.pdf 200\n${B}  404 x`, [`1 ${A}.pdf`, `2 ${B}`], '1'],
  ['on some lines', '/a\n/b 301\n/c.pdf old\n/d/ x\n/e -> /f\n/g 12 0.5', ['1 /a', '2 !', '3 !', '4 !', '5 !', '6 !']],
  ['after a no-break space', '/a.pdf\u00a0200', ['1 !']],
  ['comments', '/a.pdf # brochure\n/b  #2\n/c#d', ['1 /a.pdf', '2 /b', '3 /c#d']],
  ['commas', `${A}.pdf,\n${B}.pdf,\n${C}`, ['1 !', '2 !', `3 ${C}`]],
  ['a lone comma after a file', '/a\n/b\n/c\n/d\n/e.pdf,', ['1 /a', '2 /b', '3 /c', '4 /d', '5 !']],
  ['invisible marks', '/a.pdf\u200b\n\u202a/b \u202c\n\u200b', ['1 /a.pdf', '2 /b']],
  ['invisible marks in a table', 'URL,n\n/a.pdf\u200b,1', ['2 /a.pdf']],
  ['a header says that lines are whole', 'URL\n/room 200\n/room 404,', ['2 /room 200', '3 /room 404,']],
  ['so do quotes', '/a\n"/room 200"', ['1 /a', '2 /room 200']],
  wholeLines('spaces in file names and queries', '/Report 2020.pdf', '/my big file.docx', '/s?q=iphone 15'),
]);

const BANNER = `# ${'-'.repeat(40)}\n# Shop\n# ${'-'.repeat(40)}\n\n`;
const FENCE = '```';

// biome-ignore format: one example a line
examples('rows that an exporter writes', [
  ['a GA4 total', 'Page path and screen class,Views\n,13,Grand total\n/a,9\n/b,4', ['3 /a', '4 /b', 'skipped 1']],
  ['a GA4 total, last and in any language', 'Sivupolku,Näytöt\n/a,9\n/b,4\n,13,Kaikki yhteensä', ['2 /a', '3 /b', 'skipped 1']],
  ['a GA4 total that Excel has saved again', 'Seite;Rate;\n;"1.234,5 %";Všechno\n/a;9;', ['3 /a', 'skipped 1']],
  ['a GA4 total with two dimensions', 'Country,Landing page,Views\n,,13,総計\nJapan,/a,13', ['3 /a', 'skipped 1']],
  ['totals in any column', 'Kind,URL,n\nx,/a,1\nx,Total:,1\nGrand Total,,1', ['2 /a', 'skipped 2']],
  ['placeholders that outnumber the URLs', 'Sivu,n\n(not set),9\n(Other),8\n（未設定）,7\n/a,1', ['5 /a', 'skipped 3']],
  ['an empty or unknown value from Analytics', `${BANNER}Landing page,n\n/a,9\n,3\n(ei asetettu),2`, ['6 /a', 'skipped 2']],
  ['a second table from Analytics', `${BANNER}Page,Views\n/a,"1,200"\n,"1,200"\n\nDay Index,Views\n1/1/30,700\n,700`, ['6 /a', 'skipped 4']],
  ['pages again after another table', `${BANNER}Page,n\n/a,1\n\n# x\nSource,n\nbing.com,1\n\nPage,n\n/b,1\nb.html,1`, ['6 /a', '13 /b', '14 b.html', 'skipped 3']],
  ['pages under another header', `${BANNER}Page,n\n/a,1\n\nFull page URL,n\ne.com,1\n\nSivu,n\ne.com/b,1\nbing.com,1`, ['6 /a', '9 e.com', '12 e.com/b', 'skipped 3']],
  ['joined exports', `URL,n\n/a,1\n\uFEFFURL,n\n/b,2`, ['2 /a', '4 /b', 'skipped 1']],
  ['joined lists', 'URL\n/a\nURL\n/b', ['2 /a', '4 /b', 'skipped 1']],
  ['a copied column', 'Landing page\n(not set)\n/a\nGrand total', ['3 /a', 'skipped 2']],
  ['a fence', `${FENCE}text\n${A}\n${B}\n${FENCE}`, [`2 ${A}`, `3 ${B}`, 'skipped 2']],
  ['a fence around a table', `~~~csv\nn,URL\n1,${A}\n~~~\n`, [`3 ${A}`, 'skipped 2']],
  ['a Markdown table', `| Sivu | n |\n|:--|--:|\n| ${A} | 1 |`, [`3 ${A}`, 'skipped 1']],
  ['psql', ` url | n\n-----+---\n /a  | 1\n(1 row)`, ['3 /a', 'skipped 2']],
  ['nothing else', 'URL,n\n,13,Grand total', ['skipped 1', 'empty']],
  ["but not the user's own", `${FENCE}\n/a\n(to do)\nn/a\n-\ntotal recall\n${FENCE}`, ['2 /a', '3 (to do)', '4 n/a', '5 -', '6 total recall', 'skipped 2']],
  ['nor those added to an export', `${BANNER}Page,n\n/a,1\nadmin/login,2\n,/b\n\nbroken link,3`, ['6 /a', '7 admin/login', '8 !', '10 broken link']],
  ['nor a row that lacks its URL', 'URL,n,Title\n/a,1,A\n,13,Shoes\n,1,x,b/c', ['2 /a', '3 !', '4 !']],
]);

// biome-ignore format: one example a line
examples('bad rows', [
  ['an empty URL cell', `URL,n\n,1\n${A},2\nn/a,3`, ['2 !', `3 ${A}`, '4 n/a']],
  ['an unclosed quote', `URL,n\n"${A},1\n${B},2\n"${C}",3`, ['2 !', `3 ${B}`, `4 ${C}`]],
  ['a quote closed by chance', `URL,n\n${A},"x\n${B},y\n${C},5"`, ['2 !', `3 ${B}`, `4 ${C}`]],
  ['a quote before the URL', `n,URL\n"x,${A}\ny,${B}\n5",${C}`, ['2 !', `3 ${B}`, `4 ${C}`]],
  ['a stray quote after the URL', `URL,Title\n${A},"Best" shoes\n${B},x`, [`2 ${A}`, `3 ${B}`]],
  ['an unquoted comma', `URL,n\n${A},x,1\n${B},2`, ['2 !', `3 ${B}`]],
  ['an unquoted comma, no header', `${A},200\n${B},x,200\n${C},404`, [`1 ${A}`, '2 !', `3 ${C}`]],
  ['two URLs on a line', `${A} ${B}\n/s?q=see ${C}`, ['1 !', `2 /s?q=see ${C}`]],
  ['two URLs in a cell', `URL,n\n"${A}\n${B}",1\n${C},2`, ['2 !', `3 ${C}`]],
  ['windows-1252', Buffer.from(`URL;t\n/\xe9;x\n${B};\xe9`, 'latin1'), ['2 !', `3 ${B}`]],
]);

// biome-ignore format: one example a line
examples('lists that cannot be read', [
  ['nothing', '', ['empty']],
  ['only a header', 'URL,Status\n', ['empty']],
  ['only a sep= line', 'sep=;\n', ['empty']],
  ['two URL columns', `Source,Destination\n${A},${B}`, ['ambiguous-column / Source / Destination']],
  ['two URL columns, no header', `${A},${B}\n${B},${C}`, ['ambiguous-column / 1 / 2']],
  ['numbers after a semicolon', '/a;1\n/b;2', ['ambiguous-layout']],
  ['only figures after commas', `${A},12,3\n${B},7,4`, ['ambiguous-layout']],
  ['text after a page', '/a.html,x\n/b.html,y', ['ambiguous-layout']],
  ['one line that ends like a status', '/a,200', ['ambiguous-layout']],
  ['no URL column', 'Query,Clicks\nshoes,1', ['no-url-column / Query / Clicks']],
  ['a wrong name', `URL,n\n${A},1`, ['unknown-column / URL / n'], 'Address'],
  ['a wrong number', A, ['unknown-column / 1'], '2'],
  ['xlsx', 'PK\x03\x04', ['not-text']],
  ['gzip', Uint8Array.of(0x1f, 0x8b, 8), ['not-text']],
  ['UTF-16 without a BOM', Buffer.from(A, 'utf16le'), ['not-text']],
  ['HTML', '\n<!DOCTYPE html><html>', ['not-a-list']],
  ['a sitemap', '\uFEFF<?xml version="1.0"?><urlset>', ['not-a-list']],
  ['a sitemap copied from a browser', 'This XML file does not appear to have any style information.\n<urlset>', ['not-a-list']],
  ['the same in German', 'Mit dieser XML-Datei sind keine Style-Informationen verknüpft.\r\n\r\n<urlset>', ['not-a-list']],
  ['JSON', `["${A}"]`, ['not-a-list']],
]);

describe('streaming', () => {
  async function* endless(text: string): AsyncGenerator<Uint8Array> {
    for (;;) yield Buffer.from(text.repeat(1000));
  }

  test('yields before the input ends', async () => {
    expect((await readUrlList(endless(`${A}\n`)).next()).value).toHaveLength(1000);
  });

  test('refuses a line that never ends', async () => {
    await expect(readUrlList(endless(A)).next()).rejects.toMatchObject({ code: 'line-too-long' });
  });
});

describe('properties', () => {
  const settings = { seed: 9309, numRuns: 300 };
  const chunkSizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 5 });
  const textOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces) });

  test('where chunks are split never matters', async () => {
    const noise = textOf(A, '/é😀', 'URL', ',', ';', '\t', '"', '\n', '\r', '\r\n', '#', ' ', '1');
    // The long openings put the noise past the lines that decide the layout.
    const opening = fc.constantFrom('', '/a\n'.repeat(199), `URL,n\n${'/a,1\n'.repeat(198)}`);
    const encode = fc.constantFrom(utf16, (text: string) => Buffer.from(text));
    const parts = fc.array(noise, { maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(opening, parts, encode, chunkSizes, async (start, rest, toBytes, sizes) => {
        const bytes = toBytes(start + rest.join(''));
        expect(await read(bytes, undefined, sizes)).toEqual(await read(bytes));
      }),
      settings,
    );
  });

  test('a well-formed export gives back its URLs', async () => {
    const url = textOf('a', 'é', ',', ';', '|', '"', '/', ' b').map((path) => A + path);
    const note = textOf('x', ',', ';', '"', '\n', '\t', ' ', '1', '#');
    const rows = fc.array(fc.record({ Address: url, Note: note }), { minLength: 1 });
    const format = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      quotes: fc.boolean(),
      columns: fc.constantFrom(['Address', 'Note'], ['Note', 'Address']),
    });
    await fc.assert(
      fc.asyncProperty(rows, format, chunkSizes, async (data, config, sizes) => {
        const expected = data.map(({ Address }, index) => `${index + 2} ${Address}`);
        expect(await read(Papa.unparse(data, config), undefined, sizes)).toEqual(expected);
      }),
      settings,
    );
  });

  test('arbitrary bytes give rows or a UrlListError', async () => {
    await fc.assert(
      fc.asyncProperty(fc.uint8Array({ maxLength: 900 }), chunkSizes, async (bytes, sizes) => {
        expect(await read(bytes, undefined, sizes)).toEqual(await read(bytes));
      }),
      settings,
    );
  });
});
