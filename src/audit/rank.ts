import { GRAVITY } from '../lint/lint.ts';
import { countsUrls } from './kinds.ts';
import type { Finding } from './report.ts';

/** These are about every URL of the site, though they name none. */
const SITE_WIDE = new Set(['lint/site-closed', 'file-varies']);

/** A page that renders badly keeps more of its traffic than a blocked one. A judgement, not a measure. */
const HARM_OF_LOST_ASSET = 0.25;

/** How many URLs a finding stands for, on a site of `siteSize`. */
function urlsHarmed({ id, count, sampled, examples }: Finding, siteSize: number): number {
  if (SITE_WIDE.has(id)) return siteSize;
  if (!countsUrls(id)) return 0;
  // A script harms each page that needs it.
  const pages = id === 'asset-blocked' ? examples.map(({ linkCount = 0 }) => linkCount) : [];
  const affected = Math.max(count, ...pages);
  // What most of a sample has, most of the site has.
  const isMostOfSample = sampled !== undefined && affected > sampled / 2;
  return isMostOfSample ? Math.min(affected / sampled, 1) * siteSize : affected;
}

/** A script has no traffic of its own. One that most pages need harms their share of the site's. */
function weightHarmed(finding: Finding, siteWeight: number): number {
  const { id, weight = 0, sampled = 0, examples } = finding;
  const pages = id === 'asset-blocked' ? Math.max(...examples.map((it) => it.linkCount ?? 0)) : 0;
  return pages > sampled / 2
    ? Math.min(pages / sampled, 1) * siteWeight * HARM_OF_LOST_ASSET
    : weight;
}

/** By severity, and within it: an outage of the file, the home page, traffic, and then URLs. */
export function worstFirst(
  findings: readonly Finding[],
  site: { urls: number; weight: number },
): Finding[] {
  const measures: ((finding: Finding) => number)[] = [
    ({ severity }) => GRAVITY[severity],
    ({ id }) => Number(id === 'file-unreachable'),
    ({ home }) => Number(home === true),
    (finding) => weightHarmed(finding, site.weight),
    (finding) => urlsHarmed(finding, site.urls),
    ({ change }) => Number(change === 'new'),
  ];
  return findings.toSorted(
    (a, b) => measures.map((measure) => measure(b) - measure(a)).find(Boolean) ?? 0,
  );
}
