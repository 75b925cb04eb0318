import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { diff } from 'robotskit/analysis';
import { BIN, peakMegabytes, scratchFile } from './commands.js';
import { corpusName, groupOf, loadSites } from './corpus.js';
import { heading, medianTimes, report, reportWithLimit } from './measure.js';

const sites = loadSites();
const once = { rounds: 1, warmUps: 0 };

heading(`Diff for all crawlers, on ${corpusName}`);

const earlier = new Map();
const revisions = sites.flatMap((site) => {
  const old = earlier.get(site.origin);
  earlier.set(site.origin, site);
  return old ? [[old, site]] : [];
});
const pairs =
  revisions.length > 0 ? revisions : sites.slice(1, 150).map((site, i) => [sites[i], site]);
let unknown = 0;
const jobs = pairs.map(([old, current]) => () => {
  if (diff(old.bytes, current.bytes).outcome === 'unknown') unknown++;
});
const times = (await medianTimes(jobs, once)).sort((a, b) => a - b);
reportWithLimit(
  `median of ${pairs.length} revisions, ${unknown} unknown`,
  times[times.length >> 1],
  'ms',
  20,
);
report('slowest of them', times.at(-1), 'ms');

async function time(work, before, after, limit) {
  let outcome;
  const [ms] = await medianTimes([() => ({ outcome } = diff(before, after))], once);
  if (limit) reportWithLimit(`${work}: ${outcome}`, ms, 'ms', limit);
  else report(`${work}: ${outcome}`, ms, 'ms');
}

const [largest, second] = sites.toSorted((a, b) => b.bytes.length - a.bytes.length);
await time('the two largest files', largest.bytes, second.bytes, 2000);
const renamed = largest.text.slice(0, 500_000).replace(/^(Disallow: \/.*)\d/gm, '$1x');
await time('the largest, with most rules changed', largest.text.slice(0, 500_000), renamed, 2000);

const wildcards = (word) => groupOf(400, (i) => `${i % 4 ? 'Disallow' : 'Allow'}: /*${word}${i}=`);
await time('400 changed wildcard rules', wildcards('sort'), wildcards('page'));

// Each pair of chains overlaps in millions of ways, all hidden by two rules that outrank them.
const chain = (first, i) => `/*${first}*${[...((i + 1) * 7919 ** 3).toString(3)].join('*')}`;
const cover = ['a*b', 'b*a'].map((both) => `\nAllow: /*${both}${'*'.repeat(99)}`).join('');
const hostile = (padding) =>
  groupOf(4000, (i) =>
    i % 2 ? `Disallow: ${chain('a', i)}${padding}` : `Allow: ${chain('b', i)}*`,
  );
await time('hostile wildcards', hostile('') + cover, hostile('*'.repeat(20)) + cover);

heading('diff --urls with clicks: every URL is distinct, and changes');

const live = scratchFile('live.txt', 'User-agent: *\nDisallow: /cart/\n');
const draft = scratchFile(
  'draft.txt',
  groupOf(50, (i) => `Disallow: /category-${i}/`),
);
const result = scratchFile('result', '');
function linesIn(bytes) {
  let lines = 0;
  for (let at = bytes.indexOf('\n'); at !== -1; at = bytes.indexOf('\n', at + 1)) lines++;
  return lines;
}
const clicksOf = (i) => (i * 7919) % 5003;
const rowOf = (i) =>
  `https://shop.example.com/category-${i % 50}/blue-cotton-shirt-with-long-sleeves-${i}?variant=${i % 7},${clicksOf(i)},${(i * 31) % 90_001},${(i % 900) / 100}%,${(i % 700) / 10},Blue cotton shirt ${i}\n`;
for (const count of [100_000, 1_000_000]) {
  const rows = Array.from({ length: count }, (_, i) => rowOf(i)).join('');
  const list = scratchFile('export.csv', `Page,Clicks,Impressions,CTR,Position,Title\n${rows}`);
  let clicks = 0;
  for (let i = 0; i < count; i++) clicks += clicksOf(i);
  const sentence = `${count.toLocaleString('en')} URLs with ${clicks.toLocaleString('en')} clicks`;
  for (const [options, isRight] of [
    ['-f text', (output) => output.includes(sentence)],
    ['-f html', (output) => output.includes(sentence)],
    ['--by url -f csv', (output) => linesIn(output) === count + 1],
    ['--by url -f json', (output) => linesIn(output) === count + 2],
  ]) {
    const command = [BIN, 'diff', live, draft, '-u', list, '-o', result, ...options.split(' ')];
    let megabytes;
    const [ms] = await medianTimes([() => (megabytes = peakMegabytes(...command))], once);
    assert.ok(isRight(readFileSync(result)), `diff ${options} has the wrong count.`);
    report(`${count.toLocaleString('en')} rows of 6 columns ${options}`, ms, 'ms');
    reportWithLimit('  peak memory', megabytes, 'MB', 300);
  }
}
