// A small site on loopback, for tests that audit one.
import { audit } from '../src/audit/audit.ts';
import { startSite } from './servers.js';

const OPTIONS = { allowPrivateNetwork: true, delay: 0, pages: 1 };
const plain = (body) => ({ body, headers: { 'content-type': 'text/plain' } });
export const range = (folder, length) => Array.from({ length }, (_, i) => `${folder}${i}`);
export const clicks = (weights, table = { weightColumn: 'Clicks' }) =>
  Object.entries(weights).map(([url, weight]) => ({ url, weight, table }));
export const found = (report, id) => report.findings.filter((finding) => finding.id === id);

/** A site with these rules for `*`, whose sitemap lists the paths. */
export async function siteWith(rules, paths = ['/'], others = {}) {
  const routes = { '/': 'home', ...others };
  const site = await startSite(routes);
  const { origin } = site;
  const fileWith = (lines, map = '/map.txt') =>
    `User-agent: *\n${lines}\n${map && `Sitemap: ${origin}${map}`}\n`;
  const list = (map, listed) => {
    routes[map] = listed.map((path) => origin + path).join('\n');
  };
  routes['/robots.txt'] ??= plain(fileWith(rules));
  list('/map.txt', paths);
  const run = (more) => audit(origin, { ...OPTIONS, ...more });
  const draftOf = (...parts) => ({ name: 'draft', content: fileWith(...parts) });
  return { ...site, routes, list, draftOf, audit: run };
}
