import robotsParser from 'robots-parser';
import { parse } from 'robotskit';
import { corpusName, loadSites } from './corpus.js';
import { compare, heading, medianTimes, retainedBytes } from './measure.js';

const sites = loadSites();
const largeSites = sites.filter(({ bytes }) => bytes.length > 50_000);

async function firstVerdicts(agent) {
  const first = (read) => () => sites.filter((site) => read(site).isAllowed(site.urls[0], agent));
  const [text, peerText, bytes, peerBytes] = await medianTimes([
    first(({ text, url }) => parse(text, { url })),
    first(({ text, url }) => robotsParser(url, text)),
    first(({ bytes, url }) => parse(bytes, { url })),
    first(({ bytes, url }) => robotsParser(url, bytes.toString())),
  ]);
  compare('parse and first verdict, from text', text, peerText, 'ms', 15);
  compare('parse and first verdict, from bytes', bytes, peerBytes, 'ms', 15);
}

/** A crawler that meets each site once pays for compiling its rules, too. */
async function shortVisits(agent) {
  const visit = (read) => () =>
    sites.map((site) => {
      const robots = read(site);
      return site.urls.filter((url) => robots.isAllowed(url, agent)).length;
    });
  const [compiled, peerParsed, visited, peerVisited] = await medianTimes([
    () => sites.filter(({ text, url, urls }) => parse(text, { url }).for(agent).isAllowed(urls[0])),
    () => sites.filter(({ text, url, urls }) => robotsParser(url, text).isAllowed(urls[0], agent)),
    visit(({ text, url }) => parse(text, { url })),
    visit(({ text, url }) => robotsParser(url, text)),
  ]);
  compare('parse, robots.for(agent) and first verdict', compiled, peerParsed, 'ms', 2);
  compare("parse and all of the site's URLs", visited, peerVisited, 'ms', 2);
}

/** Nanoseconds for one verdict: through `for`, through `isAllowed`, and from the peer. */
async function laterVerdicts(chosen, agent) {
  const files = chosen.map(({ text, url }) => parse(text, { url }));
  const policies = files.map((robots) => robots.for(agent));
  const peers = chosen.map(({ text, url }) => robotsParser(url, text));
  // Three loops, so that each call site sees one kind of object, as it would in a crawler.
  const throughPolicy = () => {
    let allowed = 0;
    for (let i = 0; i < chosen.length; i++) {
      for (const url of chosen[i].urls) if (policies[i].isAllowed(url)) allowed++;
    }
    return allowed;
  };
  const throughFile = () => {
    let allowed = 0;
    for (let i = 0; i < chosen.length; i++) {
      for (const url of chosen[i].urls) if (files[i].isAllowed(url, agent)) allowed++;
    }
    return allowed;
  };
  const throughPeer = () => {
    let allowed = 0;
    for (let i = 0; i < chosen.length; i++) {
      for (const url of chosen[i].urls) if (peers[i].isAllowed(url, agent)) allowed++;
    }
    return allowed;
  };
  const count = chosen.reduce((sum, { urls }) => sum + urls.length, 0);
  const times = await medianTimes([throughPolicy, throughFile, throughPeer]);
  return times.map((ms) => (ms * 1e6) / count);
}

async function memory(agent) {
  // Each is given its own copy of the text, which counts for as long as it is held.
  const warm = (read) => () =>
    sites.map((site) => {
      const held = read(site.bytes.toString(), site.url);
      for (const url of site.urls) held.isAllowed(url, agent);
      return held;
    });
  const ours = await retainedBytes(warm((text, url) => parse(text, { url }).for(agent)));
  const file = await retainedBytes(warm((text, url) => parse(text, { url })));
  const peer = await retainedBytes(warm((text, url) => robotsParser(url, text)));
  compare('memory for a site, warm policy', ours / sites.length, peer / sites.length, 'B', 3);
  compare('memory for a site, kept parse()', file / sites.length, peer / sites.length, 'B', 1);
}

for (const agent of ['FooBot', 'Googlebot']) {
  heading(`${sites.length} ${corpusName}, as ${agent}`, 'robots-parser');
  await firstVerdicts(agent);
  await shortVisits(agent);
  const [policy, file, peer] = await laterVerdicts(sites, agent);
  compare('later verdicts, robots.for(agent)', policy, peer, 'ns', 25);
  compare('later verdicts, robots.isAllowed(url, agent)', file, peer, 'ns', 20);
  // One pass over so few URLs is all cache misses, and twenty have few; a crawler lies between.
  for (const passes of [1, 20]) {
    const repeated = largeSites.map((site) => ({
      ...site,
      urls: Array(passes).fill(site.urls).flat(),
    }));
    const [large, , peerLarge] = await laterVerdicts(repeated, agent);
    compare(`later verdicts, files over 50 kB, each URL ${passes}×`, large, peerLarge, 'ns', 500);
  }
  await memory(agent);
}
