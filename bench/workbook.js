// A Search Console workbook through the command, with URLs that are not ASCII.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { workbook } from '../test/workbooks.js';
import { BIN, peakMegabytes, runNode, scratchFile } from './commands.js';
import { heading, medianTimes, report, reportWithLimit } from './measure.js';

const ROWS = 100_000;
const urlOf = (i) => `https://example.com/${['商品', 'blog', 'каталог'][i % 3]}/item-${i}`;

function exportOf(length) {
  const rowOf = (_, i) => [urlOf(i), i % 997, i % 9973, (i % 89) / 1000, 1 + (i % 431) / 10];
  const figures = ['Clicks', 'Impressions', 'CTR', 'Position'];
  const sheets = {
    Queries: [
      ['Top queries', ...figures],
      ['shoes', 1, 10, 0.1, 3],
    ],
    Pages: [['Top pages', ...figures], ...Array.from({ length }, rowOf)],
  };
  return scratchFile(`${length}.xlsx`, workbook(sheets));
}

const [large, small] = [ROWS, ROWS / 10].map(exportOf);
const live = scratchFile('live.txt', 'User-agent: *\nDisallow: /cart/\n');
const draft = scratchFile('draft.txt', 'User-agent: *\nDisallow: /blog/\n');
const check = (list) => [BIN, 'check', '-r', draft, '-a', 'Googlebot', '-f', 'csv', '-u', list];

const verdicts = scratchFile('verdicts.csv', '');
runNode(...check(large), '-o', verdicts);
const lines = readFileSync(verdicts, 'utf8').trimEnd().split('\n').slice(1);
assert.equal(lines.length, ROWS);
assert.ok(lines.every((line, i) => line.startsWith(`${urlOf(i)},`)));

heading('A workbook of 100,000 rows and 5 columns');
for (const [name, command] of Object.entries({
  check,
  'check --with-columns': (list) => [...check(list), '--with-columns'],
  'diff, weighted': (list) => [BIN, 'diff', live, draft, '-u', list],
})) {
  const jobs = [large, small].map((list) => () => runNode(...command(list)));
  const [whole, tenth] = await medianTimes(jobs, { rounds: 3, warmUps: 0 });
  report(name, whole, 'ms', `${Math.round(tenth)} ms for a tenth`);
  reportWithLimit(`${name}: peak memory`, peakMegabytes(...command(large)), 'MB', 300);
}
