import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { UrlWeights } from '../analysis/url-weights.ts';
import { readUrls } from '../check/read-urls.ts';

async function read(csv: string, options = {}) {
  const [rows, notes, bad] = [[], [], []];
  const onNote = ({ message }) => notes.push(message);
  const onBadWeight = ({ message }) => bad.push(message);
  for await (const row of readUrls(csv, { columns: true, onNote, onBadWeight, ...options }))
    rows.push(row);
  return {
    rows,
    notes,
    bad,
    weights: rows.map(({ weight }) => weight),
    column: rows[0].table?.weightColumn,
  };
}

const column = (cells: string[], header = 'Clicks') =>
  Papa.unparse([['URL', header], ...cells.map((cell, i) => [`/${i}`, cell])]);

describe('the weight column', () => {
  test.each([
    ['Impressions,Sessions,Clicks', 'Clicks'],
    ['Impressions,GA4 Sessions', 'GA4 Sessions'],
    ['Impressionen,Klicks', 'Klicks'],
    ['表示回数,クリック数', 'クリック数'],
    ['Показы,Визиты', 'Визиты'],
    ['Kлики,Показы', 'Kлики'],
    ['Aantal klikken,Vertoningen', 'Aantal klikken'],
    ['Views,Active users,Views per user', 'Views'],
    ['Traffic,Traffic value,Keywords', 'Traffic'],
    ['Gösterimler,Tıklamalar', 'Tıklamalar'],
    ['Url Clicks,Impressions', 'Url Clicks'],
    ['Pageviews,Unique Pageviews', 'Unique Pageviews'],
    ['Engaged sessions,Sessions per user,Outbound clicks,Impressions', 'Impressions'],
    ['Clicks Difference,Clicks % change,Clicks from start URL,Click depth', undefined],
  ])('of %s is %s', async (headers, expected) => {
    const result = await read(`Page,${headers}\n/a,${headers.replace(/[^,]+/g, '1')}`);
    expect([result.column, result.notes]).toEqual([expected, []]);
  });

  test.each(['', '0', '-', '0.0'])('is the next filled one if all clicks are %j', async (cell) => {
    const csv = `Address,Clicks,GA4 Sessions\n/a,${cell},0\n/b,${cell},7`;
    expect(await read(csv)).toMatchObject({
      weights: [0, 7],
      notes: [expect.stringMatching(/"GA4 Sessions", since .* "Clicks"/)],
    });
    expect(await read(csv, { weight: 'Clicks' })).toMatchObject({
      weights: [0, 0],
      notes: [expect.stringContaining('"Clicks" has no figure above 0')],
    });
  });

  test('is not called empty if its first figure is far down', async () => {
    const { weights, notes } = await read(column([...Array(300).fill(''), '4']));
    expect([weights.at(-1), notes]).toEqual([4, []]);
  });

  test('is the later of two periods, and says so', async () => {
    const { weights, notes } = await read(
      'Page,Previous 3 months Clicks,Last 3 months Clicks\n/a,1,2',
    );
    expect(weights).toEqual([2]);
    expect(notes).toEqual([
      'The weight is the column "Last 3 months Clicks", and not "Previous 3 months Clicks".',
    ]);
  });

  test.each([
    ['Clicks 2025,Clicks 2026', 2],
    ['Clicks 2026,Clicks 2025', 1],
    ['1/1/25 - 1/31/25 Clicks,1/1/26 - 1/31/26 Clicks', 2],
    ['01.01.26 - 31.01.26 Klicks,01.02.26 - 28.02.26 Klicks', 2],
    ['2026-01-31 Clicks,2026-02-01 Clicks', 2],
    ['Clicks Jan 2026,Clicks Feb 2026', 2],
    ['1/2/26 Clicks,2/1/26 Clicks', 1],
  ])('goes by the dates in %s', async (headers, weight) => {
    expect((await read(`Page,${headers}\n/a,1,2`)).weights).toEqual([weight]);
  });

  test('says so when impressions are taken over a header that is not known', async () => {
    const { notes } = await read('Page,Paspaudimai,Impressions\n/a,1,2');
    expect(notes).toEqual(['The weight is the column "Impressions", and not "Paspaudimai".']);
  });

  test.each([
    ['URL,Clicks,,URL,Sessions\n/a,1,,/b,2', 4],
    ['URL,Clicks,URL,Clicks\n/a,1,/b,2', 3],
    ['Clicks,URL,Clicks,URL\n1,/a,2,/b', 4],
    ['Source,Destination,Clicks\n/a,/b,2', 1],
  ])('is that of the same table in %j', async (csv, column) => {
    expect(await read(csv, { column })).toMatchObject({ weights: [2], notes: [] });
  });

  test('takes one period of a comparison in rows', async () => {
    const { weights, notes, bad } = await read(
      'Landing page,Date comparison,Sessions\n/a,% change,-0.5\n/a,Jan,4\n/a,Dec,8\n/b,JAN.,1',
    );
    expect([weights, bad]).toEqual([[undefined, 4, undefined, 1], []]);
    expect(notes).toEqual([expect.stringContaining('Only the rows with "Jan"')]);
  });

  test('is not read from a row that has lost a cell', async () => {
    const { weights, bad } = await read('URL,Title,Clicks,Impressions\n/a,x,9,1\n/b,100,5000');
    expect(weights).toEqual([9, undefined]);
    expect(bad).toEqual([expect.stringContaining('Row 3 has only 3 of 4 cells')]);
    expect((await read('URL,Clicks,Notes\n/a,1\n/b,2\n/c,3,new')).weights).toEqual([1, 2, 3]);
  });

  test('counts a path on each host apart', async () => {
    const { rows } = await read(
      'Hostname,Page path,Sessions\ne.com,/b,1\nshop.e.com,/b,9\n(not set),/b,2',
    );
    expect(rows.map(({ url }) => url)).toEqual(['e.com/b', 'shop.e.com/b', '/b']);
  });

  test('is one weight under any header of its measure', async () => {
    const weights = new UrlWeights();
    for (const [id, header] of ['Klicks', 'Url Clicks', 'Sessions', 'clicks'].entries())
      weights.add(id, (await read(column(['1'], header))).rows[0]);
    expect(weights.columns.map(({ column, size }) => `${column} ${size}`)).toEqual([
      'Klicks 3',
      'Sessions 1',
    ]);
  });

  test('can be chosen, or done without', async () => {
    const csv = 'URL,Clicks,Revenue\n/a,1,$2.50';
    expect((await read(csv, { weight: 'revenue' })).weights).toEqual([2.5]);
    expect((await read(csv, { weight: 3 })).weights).toEqual([2.5]);
    expect((await read(csv, { weight: false })).weights).toEqual([undefined]);
    for (const list of [csv, '/a', '<urlset><url><loc>https://a.example/</loc></url></urlset>']) {
      await expect(read(list, { weight: 'Views' })).rejects.toMatchObject({
        code: 'unknown-weight',
      });
    }
  });

  test('counts no total, whatever it is called', async () => {
    const { weights } = await read(
      'URL,Clicks\nИтого и средние,3\n/a,1\n/b,2\nTotal,3\nÖsszesen,3\n,3',
    );
    expect(weights).toEqual([1, 2, undefined, undefined]);
  });

  test("does not add up Analytics' tables of two periods", async () => {
    const table = (year, count) => `# Start date: ${year}0101\nPage path,Sessions\n/a,${count}\n\n`;
    const { weights, notes } = await read(
      `# ${'-'.repeat(40)}\n${table(2026, 5)}${table(2025, 7)}`,
    );
    expect(weights).toEqual([5, undefined]);
    expect(notes).toEqual([expect.stringContaining('Row 7 starts another')]);
  });
});

describe('numbers', () => {
  test.each([
    [
      ['1,234', '12', '', '-'],
      [1234, 12, 0, 0],
    ],
    [
      ['1.234', '12'],
      [1234, 12],
    ],
    [
      ['1.234', '0.5'],
      [1.234, 0.5],
    ],
    [
      ['1.234', '1.234,5'],
      [1234, 1234.5],
    ],
    [['1 234', '1\u00a0234', '1\u202f234', '1\u2009234', "1'234", '1’234'], Array(6).fill(1234)],
    [
      ['1,23,456', '1,234'],
      [123456, 1234],
    ],
    [
      ['1.1K', '2M', '1.2万', '1.5E+3'],
      [1100, 2e6, 12000, 1500],
    ],
    [
      ['1,2 тыс.', '3 Mio.'],
      [1200, 3e6],
    ],
    [
      ['١٬٢٣٤', '۱۲٫۵', '१,२३४', '１２'],
      [1234, 12.5, 1234, 12],
    ],
  ])('%j are %j', async (cells, weights) => {
    expect(await read(column(cells))).toMatchObject({ weights, bad: [] });
  });

  test.each(['n/a', '#N/A', '<10', '-5', '5%', '1,2,3', '12 34', '2026-01-01', '0x10', '1.2B'])(
    '%s is none, and is not taken for 0',
    async (cell) => {
      const { weights, bad } = await read(column(['1', cell]));
      expect(weights).toEqual([1, undefined]);
      expect(bad).toEqual([expect.stringContaining(`"${cell}" in row 3`)]);
      await expect(read(column([cell]), { onBadWeight: undefined })).rejects.toThrow(cell);
    },
  );

  test.each([
    ['ambiguous-numbers', ['1.234', '12'], 'Revenue'],
    ['mixed-numbers', ['1.234', '1,234'], 'Clicks'],
    ['mixed-numbers', ['1.5', '1,5'], 'Clicks'],
    ['mixed-numbers', ['1,234', ...Array(10_001).fill('1'), '1,5'], 'Clicks'],
  ])('a column is refused for %s', async (code, cells, weight) => {
    await expect(read(column(cells, weight), { weight })).rejects.toMatchObject({ code });
  });

  test('a cell far down still decides for those above it', async () => {
    const { weights } = await read(column(['1.234', ...Array(5000).fill('1'), '0.5']));
    expect([weights.length, weights[0], weights.at(-1)]).toEqual([5002, 1.234, 0.5]);
  });

  test('counts come back from the format of any locale', async () => {
    const locales = 'en de fr es pt ru pl sv de-CH en-IN ar-EG fa bn mr my ja'.split(' ');
    const counts = fc.array(fc.oneof(fc.nat(5000), fc.nat()), { minLength: 1 });
    const property = fc.asyncProperty(
      fc.constantFrom(...locales),
      counts,
      async (locale, numbers) => {
        const cells = numbers.map((number) => number.toLocaleString(locale));
        expect((await read(column(cells))).weights).toEqual(numbers);
      },
    );
    await fc.assert(property, { seed: 9309, numRuns: 200 });
  });
});
