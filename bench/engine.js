import robotsParser from 'robots-parser';
import { parse } from 'robotskit';
import compat from 'robotskit/compat';
import { corpusName, loadSites, seededRandom } from './corpus.js';
import { compare, heading, medianTimes, retainedBytes } from './measure.js';

const MAIN_CRAWLERS = `Googlebot bingbot Applebot DuckDuckBot YandexBot Baiduspider OAI-SearchBot
  Claude-SearchBot PerplexityBot GPTBot ClaudeBot Google-Extended CCBot`.split(/\s+/);

const sites = loadSites();

// Every tenth site, with its own URLs and then those of the sites after it.
const allPaths = sites.flatMap(({ paths }) => paths);
const longVisits = sites
  .map((site, i) => ({ ...site, first: i * site.paths.length }))
  .filter((_, i) => i % 10 === 0)
  .map(({ first, ...site }) => ({
    ...site,
    urls: Array.from({ length: 1000 }, (_, i) => {
      const path =
        i % 2 ? site.paths[(i >> 1) % site.paths.length] : allPaths[(first + i) % allPaths.length];
      return site.origin + path;
    }),
  }));

// Each way of calling has a loop of its own, so that each call site sees one kind of object, as it
// would in a crawler.
const visits = {
  isAllowed({ text, url, urls }, count, agent) {
    const robots = parse(text, { url });
    let allowed = 0;
    for (let i = 0; i < count; i++) if (robots.isAllowed(urls[i], agent)) allowed++;
    return allowed;
  },
  fromBytes({ bytes, url, urls }, count, agent) {
    const robots = parse(bytes, { url });
    let allowed = 0;
    for (let i = 0; i < count; i++) if (robots.isAllowed(urls[i], agent)) allowed++;
    return allowed;
  },
  for({ text, url, urls }, count, agent) {
    const policy = parse(text, { url }).for(agent);
    let allowed = 0;
    for (let i = 0; i < count; i++) if (policy.isAllowed(urls[i])) allowed++;
    return allowed + (policy.crawlDelay ?? 0);
  },
  explain({ text, url, urls }, count, agent) {
    const robots = parse(text, { url });
    let allowed = 0;
    for (let i = 0; i < count; i++) if (robots.explain(urls[i], agent).allowed) allowed++;
    return allowed;
  },
  compat({ text, url, urls }, count, agent) {
    const robots = compat(url, text);
    let allowed = 0;
    for (let i = 0; i < count; i++) if (robots.isAllowed(urls[i], agent)) allowed++;
    return allowed;
  },
  peer({ text, url, urls }, count, agent) {
    const robots = robotsParser(url, text);
    let allowed = 0;
    for (let i = 0; i < count; i++) if (robots.isAllowed(urls[i], agent)) allowed++;
    return allowed;
  },
  peerFromBytes: (site, count, agent) =>
    visits.peer({ text: site.bytes.toString(), url: site.url, urls: site.urls }, count, agent),
};

const TARGETS = {
  1: { isAllowed: 9, for: 7, explain: 5 },
  9: { isAllowed: 7 },
  24: { isAllowed: 8, for: 8 },
  1000: {},
};
const NAMES = { for: 'for(), with crawlDelay', fromBytes: 'isAllowed, from bytes' };

async function visitsOf(count, agent) {
  const chosen = count > sites[0].urls.length ? longVisits : sites;
  const calls = Object.keys(visits);
  const jobs = calls.map((call) => () => {
    const visit = visits[call];
    let sum = 0;
    for (const site of chosen) sum += visit(site, count, agent);
    return sum;
  });
  const times = await medianTimes(jobs, count < 1000 ? {} : { rounds: 3, warmUps: 1 });
  const perSite = (call) => (times[calls.indexOf(call)] * 1000) / chosen.length;
  for (const call of calls.filter((name) => !name.startsWith('peer'))) {
    const peer = perSite(call === 'fromBytes' ? 'peerFromBytes' : 'peer');
    const work = `parse and ${count} URL${count > 1 ? 's' : ''}: ${NAMES[call] ?? call}`;
    compare(work, perSite(call), peer, 'µs', TARGETS[count][call]);
  }
}

/** The engine guesses from the last file whether one verdict will be all. Here it cannot. */
async function mixedVisits(agent) {
  const random = seededRandom(14);
  const counts = sites.map(() => [1, 1, 2, 9, 24][random(5)]);
  const jobs = [visits.isAllowed, visits.peer].map(
    (visit) => () => sites.reduce((sum, site, i) => sum + visit(site, counts[i], agent), 0),
  );
  const times = (await medianTimes(jobs)).map((ms) => (ms * 1000) / sites.length);
  compare('parse and 1, 2, 9 or 24 URLs at random: isAllowed', ...times, 'µs');
}

/** The same URLs again, on files that are kept. */
async function laterVerdicts(agent) {
  const files = sites.map(({ text, url }) => parse(text, { url }));
  const policies = files.map((robots) => robots.for(agent));
  const dropIns = sites.map(({ text, url }) => compat(url, text));
  const peers = sites.map(({ text, url }) => robotsParser(url, text));
  const throughPolicy = () => {
    let allowed = 0;
    for (let i = 0; i < sites.length; i++) {
      for (const url of sites[i].urls) if (policies[i].isAllowed(url)) allowed++;
    }
    return allowed;
  };
  const throughFile = () => {
    let allowed = 0;
    for (let i = 0; i < sites.length; i++) {
      for (const url of sites[i].urls) if (files[i].isAllowed(url, agent)) allowed++;
    }
    return allowed;
  };
  const throughCompat = () => {
    let allowed = 0;
    for (let i = 0; i < sites.length; i++) {
      for (const url of sites[i].urls) if (dropIns[i].isAllowed(url, agent)) allowed++;
    }
    return allowed;
  };
  const throughPeer = () => {
    let allowed = 0;
    for (let i = 0; i < sites.length; i++) {
      for (const url of sites[i].urls) if (peers[i].isAllowed(url, agent)) allowed++;
    }
    return allowed;
  };
  const times = await medianTimes([throughPolicy, throughFile, throughCompat, throughPeer]);
  const [policy, file, dropIn, peer] = times.map((ms) => (ms * 1e6) / allPaths.length);
  compare('later verdicts: for()', policy, peer, 'ns', 15);
  compare('later verdicts: isAllowed', file, peer, 'ns', 15);
  compare('later verdicts: compat', dropIn, peer, 'ns');
}

async function memory(agent) {
  // Each is given its own copy of the text, which counts for as long as it is held.
  const perSite = async (read) => {
    const warm = () =>
      sites.map((site) => {
        const held = read(site.bytes.toString(), site.url);
        for (const url of site.urls) held.isAllowed(url, agent);
        return held;
      });
    return (await retainedBytes(warm)) / sites.length;
  };
  const peer = await perSite((text, url) => robotsParser(url, text));
  const kept = [
    ['policy', (text, url) => parse(text, { url }).for(agent), 3],
    ['parse()', (text, url) => parse(text, { url }), 1.5],
    ['compat', (text, url) => compat(url, text), 1.5],
  ];
  for (const [name, read, target] of kept) {
    compare(`memory for a site: a kept ${name}`, await perSite(read), peer, 'B', target);
  }
}

async function mainCrawlers(count) {
  const ours = () =>
    sites.map(({ text, url, urls }) => {
      const robots = parse(text, { url });
      const asked = urls.slice(0, count);
      return MAIN_CRAWLERS.filter(
        (agent) => asked.filter((to) => robots.isAllowed(to, agent)).length,
      ).length;
    });
  const peer = () =>
    sites.map(({ text, url, urls }) => {
      const robots = robotsParser(url, text);
      const asked = urls.slice(0, count);
      return MAIN_CRAWLERS.filter(
        (agent) => asked.filter((to) => robots.isAllowed(to, agent)).length,
      ).length;
    });
  const times = await medianTimes([ours, peer], { rounds: count > 1 ? 3 : 9, warmUps: 1 });
  const work = `parse and ${count} URL${count > 1 ? 's' : ''} for each`;
  compare(work, ...times.map((ms) => (ms * 1000) / sites.length), 'µs');
}

for (const agent of ['FooBot', 'Googlebot']) {
  heading(`${sites.length} ${corpusName}, as ${agent}`, 'robots-parser');
  for (const count of Object.keys(TARGETS)) await visitsOf(Number(count), agent);
  await mixedVisits(agent);
  await laterVerdicts(agent);
  await memory(agent);
}
heading(`The ${MAIN_CRAWLERS.length} main crawlers on each file`, 'robots-parser');
for (const count of [1, 24]) await mainCrawlers(count);
