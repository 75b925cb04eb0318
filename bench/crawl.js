// `audit --crawl` against Crawlee's CheerioCrawler, on a loopback shop that a worker serves.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { compare, heading, median, report } from './measure.js';

const PAGES = 10_000;
const ROUNDS = 3;
/** On each page of the shop whose memory is measured. They are all distinct, and blocked. */
const FACET_LINKS = 50;
const [MENU_LINKS, OWN_LINKS] = [60, 40];
const ROBOTS_TXT = 'User-agent: *\nDisallow: /search\nDisallow: /*?sort=\n';
const TEXT =
  '<p class="text">Made of <b>sturdy</b> stuff, it keeps its shape &amp; colour through years of daily use, indoors and out, and asks for little care.</p>\n';

const pathOf = (n) => (n === 0 ? '/' : `/products/a-fine-thing-${n}`);
const times = (length, part) => Array.from({ length }, (_, i) => part(i)).join('\n');
const MENU = times(MENU_LINKS, (n) => `<li class="menu"><a href="${pathOf(n)}">Part ${n}</a></li>`);

/** About 30 kB, with 100 links. Every page can be reached from the first. */
function pageOf(n, { pages, facets }) {
  const facet = (i) => `<a href="${pathOf(n)}?sort=price&amp;color=${i}">Colour ${i}</a>`;
  const card = (i) => {
    const other = (n * OWN_LINKS + i + 1) % pages;
    const image = i < 10 ? `<img src="/images/${other}.jpg" alt="" loading="lazy">` : '';
    return `<div class="card"><a class="card-link" href="${pathOf(other)}">${image}<span class="name">Thing ${other}</span></a><span class="price">9.99</span></div>`;
  };
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Thing ${n}</title>
<meta name="description" content="All about thing ${n}"><link rel="canonical" href="${pathOf(n)}">
<link rel="stylesheet" href="/site.css"><link rel="icon" href="/icon.png"><script src="/app.js"></script></head>
<body><nav><ul>${MENU}</ul></nav><main>${TEXT.repeat(130)}${times(OWN_LINKS, card)}${times(facets, facet)}</main></body></html>`;
}

function serve({ served, ...shop }) {
  const server = createServer(({ url }, response) => {
    if (url === '/robots.txt') return response.end(ROBOTS_TXT);
    if (url === '/sitemap.xml') return response.writeHead(404).end();
    served[0]++;
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(pageOf(Number(/\d*$/.exec(url)[0]), shop));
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
  async function run(pages, argumentsFor, facets = 0) {
    const served = new Int32Array(new SharedArrayBuffer(4));
    const site = new Worker(new URL(import.meta.url), { workerData: { pages, facets, served } });
    const [port] = await once(site, 'message');
    const start = performance.now();
    const megabytes = peakMegabytes(...argumentsFor(`http://127.0.0.1:${port}`));
    const seconds = (performance.now() - start) / 1000;
    await site.terminate();
    if (served[0] !== pages) throw new Error(`${served[0]} pages were fetched, not ${pages}.`);
    return { seconds, megabytes };
  }
  const audit = (origin) => [BIN, 'audit', origin, `--crawl=${PAGES}`, '--delay=0', '-o', output];
  const crawlee = (origin) => [import.meta.filename, origin];
  const jobs = [
    // One page, for the time that starting takes.
    [1, (origin) => [BIN, 'audit', origin, '--delay=0', '-o', output]],
    [PAGES / 10, audit],
    [PAGES, audit],
    [PAGES, crawlee],
  ];
  // In turns, so that a busy spell slows them all. `medianTimes` would count each server's start too.
  const runs = jobs.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, job] of jobs.entries()) runs[i].push(await run(...job));
  }
  const [startUp, tenth, whole, peer] = runs.map((each) => median(each.map((it) => it.seconds)));
  const { crawl } = JSON.parse(readFileSync(output, 'utf8'));
  if (crawl.stopped !== 'done') throw new Error(crawl.message);

  const goal = (isMet, target) => `${isMet ? 'meets' : 'MISSES'} ${target}`;
  const memory = (label, megabytes) =>
    report(label, megabytes, 'MB', goal(megabytes < 300, '300 MB'));
  const growth = (whole - startUp) / (tenth - startUp);
  heading('Crawl, of 30 kB pages with 100 links', 'CheerioCrawler');
  report('1,000 pages', tenth, 's');
  report('  growth to 10,000, less start-up', growth, '×', goal(growth <= 10, 'linear, 10×'));
  compare('10,000 pages', whole, peer, 's', 2);
  memory('  peak memory', Math.max(...runs[2].map(({ megabytes }) => megabytes)));
  memory('  with 500,000 blocked links', (await run(PAGES, audit, FACET_LINKS)).megabytes);
}

if (!isMainThread) serve(workerData);
else if (process.argv[2]) await crawlWithCrawlee(process.argv[2]);
else await measure();
