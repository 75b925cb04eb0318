// The audit command on a loopback site, which a worker serves while this thread waits.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { heading, medianTimes, report } from './measure.js';

const PER_SITEMAP = 50_000;
const AGENTS = ['Googlebot', 'bingbot', 'YandexBot', 'Applebot', 'GPTBot'];
const SECTIONS = ['blog', 'products', 'cart', 'cartridges', 'help', 'news', 'search', 'people'];
const RULES = `User-agent: *\nDisallow: /cart\nDisallow: /search/\nDisallow: /*?sort=\n\nUser-agent: GPTBot\nDisallow: /\n`;

function bodyOf(path, origin, urls) {
  if (path === '/robots.txt') return `${RULES}\nSitemap: ${origin}/index.xml\n`;
  const list = (root, length, entry) =>
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${Array.from({ length }, (_, i) => entry(i)).join('\n')}</${root}>`;
  if (path === '/index.xml') {
    const entry = (i) => `<sitemap><loc>${origin}/map-${i}.xml</loc></sitemap>`;
    return list('sitemapindex', urls / PER_SITEMAP, entry);
  }
  const part = /^\/map-(\d+)/.exec(path)?.[1];
  if (!part) return '<title>A page</title><script src="/app.js"></script>';
  return list('urlset', PER_SITEMAP, (i) => {
    const url = `${origin}/${SECTIONS[i % SECTIONS.length]}/a-page-about-something-${part}-${i}`;
    return `<url><loc>${url}</loc><lastmod>2026-01-01</lastmod></url>`;
  });
}

function serve(urls) {
  const server = createServer(({ url, headers }, response) => {
    response.end(bodyOf(url, `http://${headers.host}`, urls));
  });
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
}

async function measure() {
  const { BIN, peakMegabytes, runNode, scratchFile } = await import('./commands.js');
  const output = scratchFile('audit', '');
  const commandFor = async (urls) => {
    const site = new Worker(new URL(import.meta.url), { workerData: urls });
    const [port] = await once(site, 'message');
    site.unref();
    const agents = AGENTS.flatMap((agent) => ['--agent', agent]);
    return [BIN, 'audit', `127.0.0.1:${port}`, ...agents, '--delay', '0', '-o', output, '--format'];
  };
  const [tenth, whole] = [await commandFor(100_000), await commandFor(1_000_000)];
  const jobs = [tenth, whole].map((command) => () => runNode(...command, 'json'));
  const [short, long] = await medianTimes(jobs, { rounds: 1, warmUps: 0 });
  const { urls } = JSON.parse(readFileSync(output, 'utf8')).totals;
  if (urls !== 1_000_000) throw new Error(`The audit judged ${urls} URLs.`);

  const goal = (isMet, target) => `${isMet ? 'meets' : 'MISSES'} ${target}`;
  heading('Audit, for five crawlers');
  report('100,000 sitemap URLs', short, 'ms');
  report('1,000,000 sitemap URLs', long, 'ms');
  report('  growth', long / short, '×', goal(long / short <= 10, 'linear, 10×'));
  for (const format of ['json', 'csv']) {
    const peak = peakMegabytes(...whole, format);
    report(`  peak memory, writing ${format}`, peak, 'MB', goal(peak < 300, '300 MB'));
  }

  const rows = Array.from(
    { length: 1_000_000 },
    (_, i) => `/${SECTIONS[i % SECTIONS.length]}/a-page-about-something-${i},${i % 977}`,
  );
  const list = scratchFile('audit-list.csv', `URL,Clicks\n${rows.join('\n')}`);
  const draft = scratchFile('audit-draft.txt', RULES.replace('/search/', '/blog/'));
  const inputs = ['--urls', list, '--robots', draft];
  const peak = peakMegabytes(...(await commandFor(PER_SITEMAP)), 'json', ...inputs);
  const { traffic } = JSON.parse(readFileSync(output, 'utf8'));
  if (traffic.urls !== rows.length) throw new Error(`The audit judged ${traffic.urls} rows.`);
  report('1,000,000 weighted rows and a draft', peak, 'MB', goal(peak < 300, '300 MB'));
}

if (isMainThread) await measure();
else serve(workerData);
