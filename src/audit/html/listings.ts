import { formatNumber } from '../../common/words.ts';
import type { AuditedPage, AuditReport, Copy, PageVerdict } from '../report.ts';
import { html, link, type Markup } from './markup.ts';
import { aside, badge, type Chapter, ruleLine, type Tone, table, whom } from './parts.ts';

const INDEXING: Record<Exclude<PageVerdict['canIndex'], 'not-applicable'>, [Tone, string]> = {
  yes: ['good', 'Indexable'],
  no: ['bad', 'Not indexable'],
  'url-only': ['warn', 'Address only'],
  unknown: ['plain', 'Indexing unknown'],
};

const COPIES: Record<Copy['state'], [Tone, string]> = {
  main: ['plain', 'Main file'],
  redirects: ['good', 'Redirects'],
  same: ['good', 'Same rules'],
  different: ['warn', 'Different'],
  unknown: ['plain', 'Unknown'],
  absent: ['plain', 'Not served'],
};

/** Crawlers that get the same answer share one entry. */
function verdictsOf({ verdicts }: AuditedPage, agents: readonly string[]): Markup[] {
  const groups = new Map<string, { verdict: PageVerdict; names: string[] }>();
  for (const verdict of verdicts) {
    const key = JSON.stringify([verdict.canFetch, verdict.canIndex, verdict.why]);
    const group = groups.get(key) ?? { verdict, names: [] };
    group.names.push(verdict.agent);
    groups.set(key, group);
  }
  return [...groups.values()].map(
    ({ verdict: { canFetch, canIndex, why }, names }) => html`<div class="verdict">
      ${fetchBadge(canFetch)} ${canIndex !== 'not-applicable' && badge(...INDEXING[canIndex])} <strong>${whom(names, agents)}</strong>
      ${aside(why)}
    </div>`,
  );
}

function fetchBadge(canFetch: boolean | null): Markup {
  if (canFetch === null) return badge('plain', 'Access unknown');
  return canFetch ? badge('good', 'Open') : badge('bad', 'Blocked');
}

export function pagesChapter({ pages, site, agents }: AuditReport): Chapter | undefined {
  if (pages.length === 0) return undefined;
  const body = table({
    noun: 'pages',
    columns: ['Page', 'Response', 'Can it be fetched and indexed?'],
    attention: 'Only blocked or not indexable',
    items: pages,
    rowOf(page) {
      const { url, redirects, canonical, status, problem, verdicts } = page;
      const target = redirects.at(-1);
      const isElsewhere = canonical !== undefined && canonical !== (target ?? url);
      return {
        needsAttention: verdicts.some(
          ({ canFetch, canIndex }) =>
            !canFetch || (canIndex !== 'yes' && canIndex !== 'not-applicable'),
        ),
        cells: [
          [
            link(url, site),
            aside(target && html`Redirects to ${link(target, site)}`),
            aside(isElsewhere && html`Canonical: ${link(canonical, site)}`),
            aside(problem),
          ],
          status ?? 'None',
          verdictsOf(page, agents),
        ],
      };
    },
  });
  const intro =
    'The pages that were sampled. “Address only” means that a search engine may list the address of a blocked page, but not its content.';
  return { id: 'pages', title: 'Pages', intro, body };
}

export function rulesChapter({ rules, site, agents }: AuditReport): Chapter | undefined {
  if (rules.length === 0) return undefined;
  const body = table({
    noun: 'rules',
    columns: ['Rule', 'Applies to', 'URLs', 'Example'],
    attention: 'Only rules that decide no URL',
    items: rules,
    rowOf: (rule) => ({
      needsAttention: rule.urls === 0,
      cells: [
        ruleLine(rule),
        whom(rule.agents, agents),
        formatNumber(rule.urls),
        rule.example && link(rule.example, site),
      ],
    }),
  });
  const intro =
    'Each Allow and Disallow line, and how many of the URLs seen in this audit it decides.';
  return { id: 'rules', title: 'Rules', intro, body };
}

export function sitemapsChapter({
  sitemaps,
  sitemapCount,
  site,
}: AuditReport): Chapter | undefined {
  if (sitemaps.length === 0) return undefined;
  const listing = table({
    noun: 'sitemaps',
    columns: ['Sitemap', 'URLs', 'Result'],
    attention: 'Only with a problem',
    items: sitemaps,
    rowOf: ({ url, urls, problem }) => ({
      needsAttention: problem !== undefined,
      cells: [
        link(url, site),
        formatNumber(urls),
        problem ? [badge('warn', 'Problem'), aside(problem)] : badge('good', 'Read'),
      ],
    }),
  });
  const rest =
    sitemapCount > sitemaps.length &&
    `These are the first ${formatNumber(sitemaps.length)} of ${formatNumber(sitemapCount)}.`;
  return { id: 'sitemaps', title: 'Sitemaps', body: [listing, aside(rest)] };
}

export function copiesChapter({ copies }: AuditReport): Chapter | undefined {
  if (copies.length === 0) return undefined;
  const body = table({
    noun: 'copies',
    columns: ['Address', 'Result', 'Detail'],
    attention: 'Only those that differ',
    items: copies,
    rowOf: ({ url, state, detail }) => ({
      needsAttention: state === 'different',
      cells: [link(url), badge(...COPIES[state]), detail],
    }),
  });
  const intro = 'Crawlers ask http and https, with and without www, for a robots.txt of its own.';
  return { id: 'copies', title: 'Copies of robots.txt', intro, body };
}
