import { type Placed, placedEach, type RobotsConfig } from '../config.ts';
import { refuse } from '../findings.ts';
import { siteOfConfig } from '../values.ts';
import { matcherOf } from './matcher.ts';

const HOST = /^([\w*.-]{1,254}|\[[\da-f:.]{2,45}\])(?::(\d{0,5}))?$/;

/** A host as a path, `/name:port`, so that the engine can match it. */
function pathOfHost(host: string, missingPort = ''): string | undefined {
  const [, name, port] = HOST.exec(host.trim().toLowerCase()) ?? [];
  if (name === undefined) return undefined;
  const bareName = name.endsWith('.') ? name.slice(0, -1) : name;
  return `/${bareName}:${port === '80' || port === '443' ? '' : port || missingPort}`;
}

/** Whether the value of a Host header is staging. Whatever is not clearly staging is production. */
export function stagingTest(
  patterns: readonly Placed[],
  config: RobotsConfig,
): (host: string) => boolean {
  if (patterns.length === 0) return () => false;
  const production = productionHosts(config);
  const rules = patterns.map((pattern) => ruleOf(pattern, production));
  const matches = hostMatcher(rules);
  if (config.site !== undefined) return matches;
  // Without `site`, nothing tells the dangerous `*.example.com` from `*.vercel.app`.
  const matchesWww = hostMatcher(rules.filter((rule) => rule.startsWith('/www.')));
  return (host) => (/^\s*www\./i.test(host) ? matchesWww : matches)(host);
}

function hostMatcher(rules: readonly string[]): (host: string) => boolean {
  const matches = matcherOf(rules, 'stagingHosts');
  return (host) => {
    const path = pathOfHost(host);
    return path !== undefined && matches(path);
  };
}

function ruleOf({ value, place }: Placed, production: readonly Placed[]): string {
  const path = pathOfHost(value, '*');
  if (path === undefined || path.startsWith('/.')) refuse(place, 'not-a-host');
  if (/^\/[*.]*:\*?$/.test(path)) refuse(place, 'every-host');
  const rule = `${path}$`;
  const matches = hostMatcher([rule]);
  const live = production.find((host) => matches(host.value));
  if (live)
    refuse(place, 'production-host', { pattern: value, host: live.value, from: live.place });
  return rule;
}

/** The site with and without www. Failing `site`, the sitemaps say where production is. */
function productionHosts(config: RobotsConfig): Placed[] {
  const site = siteOfConfig(config);
  const addresses = site ? placedEach(site, ['site']) : placedEach(config.sitemap, ['sitemap']);
  return addresses.flatMap(({ value, place }) => {
    const { host } = new URL(value);
    const twin = host.startsWith('www.') ? host.slice('www.'.length) : `www.${host}`;
    return [host, twin].map((each) => ({ value: each, place }));
  });
}
