import { diff } from 'robotskit/analysis';
import { BIN, peakMegabytes, scratchFile } from './commands.js';
import { corpusName, groupOf, loadSites } from './corpus.js';
import { heading, medianTimes, report } from './measure.js';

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
report(
  `median of ${pairs.length} revisions, ${unknown} unknown`,
  times[times.length >> 1],
  'ms',
  'limit 20 ms',
);
report('slowest of them', times.at(-1), 'ms');

async function time(work, before, after, target) {
  let outcome;
  const [ms] = await medianTimes([() => ({ outcome } = diff(before, after))], once);
  report(`${work}: ${outcome}`, ms, 'ms', target);
}

const [largest, second] = sites.toSorted((a, b) => b.bytes.length - a.bytes.length);
await time('the two largest files', largest.bytes, second.bytes, 'limit 2 s');
const renamed = largest.text.slice(0, 500_000).replace(/^(Disallow: \/.*)\d/gm, '$1x');
await time(
  'the largest, with most rules changed',
  largest.text.slice(0, 500_000),
  renamed,
  'limit 2 s',
);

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
const rowOf = (i) =>
  `https://shop.example.com/category-${i % 50}/blue-cotton-shirt-with-long-sleeves-${i}?variant=${i % 7},${(i * 7919) % 5003},${(i * 31) % 90_001},${(i % 900) / 100}%,${(i % 700) / 10},Blue cotton shirt ${i}\n`;
for (const count of [100_000, 1_000_000]) {
  const rows = Array.from({ length: count }, (_, i) => rowOf(i)).join('');
  const list = scratchFile('export.csv', `Page,Clicks,Impressions,CTR,Position,Title\n${rows}`);
  for (const options of [[], ['--by', 'url', '-f', 'csv'], ['--by', 'url', '-f', 'json']]) {
    let megabytes;
    const run = () => (megabytes = peakMegabytes(BIN, 'diff', live, draft, '-u', list, ...options));
    const [ms] = await medianTimes([run], once);
    report(`${count.toLocaleString('en')} rows of 6 columns ${options.join(' ')}`, ms, 'ms');
    report('  peak memory', megabytes, 'MB', 'limit 300 MB');
  }
}
