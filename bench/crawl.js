// `audit --crawl` against Crawlee's CheerioCrawler, on a loopback shop that a worker serves.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { compare, heading, report } from './measure.js';

const PAGES = 10_000;
const [MENU_LINKS, OWN_LINKS] = [60, 40];
const ROBOTS_TXT = 'User-agent: *\nDisallow: /search\nDisallow: /*?sort=\n';
const TEXT =
  '<p class="text">Made of <b>sturdy</b> stuff, it keeps its shape &amp; colour through years of daily use, indoors and out, and asks for little care.</p>\n';

const pathOf = (n) => (n === 0 ? '/' : `/products/a-fine-thing-${n}`);
const times = (length, part) => Array.from({ length }, (_, i) => part(i)).join('\n');
const MENU = times(MENU_LINKS, (n) => `<li class="menu"><a href="${pathOf(n)}">Part ${n}</a></li>`);

/** About 30 kB, with 100 links. Every page can be reached from the first. */
function pageOf(n, pages) {
  const card = (i) => {
    const other = (n * OWN_LINKS + i + 1) % pages;
    const image = i < 10 ? `<img src="/images/${other}.jpg" alt="" loading="lazy">` : '';
    return `<div class="card"><a class="card-link" href="${pathOf(other)}">${image}<span class="name">Thing ${other}</span></a><span class="price">9.99</span></div>`;
  };
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Thing ${n}</title>
<meta name="description" content="All about thing ${n}"><link rel="canonical" href="${pathOf(n)}">
<link rel="stylesheet" href="/site.css"><link rel="icon" href="/icon.png"><script src="/app.js"></script></head>
<body><nav><ul>${MENU}</ul></nav><main>${TEXT.repeat(130)}${times(OWN_LINKS, card)}</main></body></html>`;
}

function serve({ pages, served }) {
  const server = createServer(({ url }, response) => {
    if (url === '/robots.txt') return response.end(ROBOTS_TXT);
    if (url === '/sitemap.xml') return response.writeHead(404).end();
    served[0]++;
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(pageOf(Number(/\d*$/.exec(url)[0]), pages));
  });
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
}

/**
 * Crawlee at its quickest: nothing on disk, no sessions, no slow start, and as many requests at once
 * as robotskit. A Set keeps repeated links from its queue, which is far slower at refusing them.
 */
async function crawlWithCrawlee(origin) {
  const { CheerioCrawler, Configuration, LogLevel, log } = await import('@crawlee/cheerio');
  log.setLevel(LogLevel.ERROR);
  const seen = new Set([`${origin}/`]);
  const options = {
    minConcurrency: 4,
    maxConcurrency: 4,
    useSessionPool: false,
    persistCookiesPerSession: false,
    respectRobotsTxtFile: true,
    async requestHandler({ $, request, addRequests }) {
      const urls = [];
      for (const { attribs } of $('a[href]')) {
        const { href } = new URL(attribs.href, request.loadedUrl);
        if (!seen.has(href) && href.startsWith(origin)) urls.push(href);
        seen.add(href);
      }
      if (urls.length > 0) await addRequests(urls);
    },
  };
  await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run([...seen]);
}

async function measure() {
  const { BIN, peakMegabytes, scratchFile } = await import('./commands.js');
  const output = scratchFile('crawl.json', '');
  /** Runs Node on a new site, and checks that each page was asked for once. */
  async function run(pages, argumentsFor) {
    const served = new Int32Array(new SharedArrayBuffer(4));
    const site = new Worker(new URL(import.meta.url), { workerData: { pages, served } });
    const [port] = await once(site, 'message');
    const start = performance.now();
    const megabytes = peakMegabytes(...argumentsFor(`http://127.0.0.1:${port}`));
    const seconds = (performance.now() - start) / 1000;
    await site.terminate();
    if (served[0] !== pages) throw new Error(`${served[0]} pages were fetched, not ${pages}.`);
    return { seconds, megabytes };
  }
  const audit = (origin) => [BIN, 'audit', origin, `--crawl=${PAGES}`, '--delay=0', '-o', output];
  const [tenth, whole] = [await run(PAGES / 10, audit), await run(PAGES, audit)];
  const { crawl } = JSON.parse(readFileSync(output, 'utf8'));
  if (crawl.stopped !== 'done') throw new Error(crawl.message);

  const goal = (isMet, target) => `${isMet ? 'meets' : 'MISSES'} ${target}`;
  const growth = whole.seconds / tenth.seconds;
  heading('Crawl, of 30 kB pages with 100 links', 'CheerioCrawler');
  report('1,000 pages', tenth.seconds, 's');
  report('  growth to 10,000', growth, '×', goal(growth <= 10, 'linear, 10×'));
  report('  peak memory at 10,000', whole.megabytes, 'MB', goal(whole.megabytes < 300, '300 MB'));
  const peer = await run(PAGES, (origin) => [import.meta.filename, origin]);
  compare('10,000 pages', whole.seconds, peer.seconds, 's', 2);
}

if (!isMainThread) serve(workerData);
else if (process.argv[2]) await crawlWithCrawlee(process.argv[2]);
else await measure();
