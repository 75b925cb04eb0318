import { groupBy } from '../../common/group-by.ts';
import { counted, formatNumber, shortened } from '../../common/words.ts';
import { Aside, Badge, type Chapter, Link, type Status, whom } from '../../report/html/parts.tsx';
import { Listing, Table } from '../../report/html/table.tsx';
import { pageCountOf, pagesTitle } from '../coverage.ts';
import { statesOf } from '../page-states.ts';
import type { AuditedPage, AuditReport, Copy, PageVerdict } from '../report.ts';

const INDEXING: Record<Exclude<PageVerdict['canIndex'], 'not-applicable'>, Status> = {
  yes: ['good', 'Indexable'],
  no: ['bad', 'Not indexable'],
  'url-only': ['warn', 'Address only'],
  unknown: ['plain', 'Indexing unknown'],
};

const COPIES: Record<Copy['state'], Status> = {
  main: ['plain', 'Main file'],
  redirects: ['good', 'Redirects'],
  same: ['good', 'Same rules'],
  different: ['warn', 'Different'],
  unknown: ['plain', 'Unknown'],
  absent: ['plain', 'Not served'],
};

/** Crawlers that get the same answer share one entry. */
function verdictsOf({ verdicts }: AuditedPage, agents: readonly string[]) {
  const keyOf = ({ canFetch, canIndex, why }: PageVerdict) => `${canFetch} ${canIndex} ${why}`;
  const ofSearch = verdicts.filter(({ canIndex }) => canIndex !== 'not-applicable');
  // A crawler that indexes nothing joins the search crawlers that the same rule decides for.
  const joined = verdicts.map((own) => {
    if (own.canIndex !== 'not-applicable') return own;
    const peers = ofSearch.filter(
      ({ canFetch, rule }) => canFetch === own.canFetch && rule?.line === own.rule?.line,
    );
    const [peer = own] = new Set(peers.map(keyOf)).size === 1 ? peers : [];
    return { ...peer, agent: own.agent };
  });
  return [...groupBy(joined, keyOf).values()].map((alike) => {
    const [{ canFetch, canIndex, why }] = alike;
    const names = alike.map(({ agent }) => agent);
    return (
      <div class="verdict">
        <Badge of={accessOf(canFetch)} />{' '}
        {canIndex !== 'not-applicable' && <Badge of={INDEXING[canIndex]} />}{' '}
        <strong>{whom(names, agents)}</strong>
        <Aside>{why}</Aside>
      </div>
    );
  });
}

function accessOf(canFetch: boolean | null): Status {
  if (canFetch === null) return ['plain', 'Access unknown'];
  return canFetch ? ['good', 'Open'] : ['bad', 'Blocked'];
}

const BLOCKED_PAGES = ['page-blocked', 'link-blocked', 'hreflang-blocked'];

/** By crawler, the least number of blocked URLs. Most are judged with no request, and are no page here. */
function blockedUrlsOf({ agents, totals, traffic, findings }: AuditReport) {
  const countsFor = (agent: string, ids: readonly string[]) =>
    findings
      .flatMap(({ id, counts }) => (ids.includes(id) ? counts : []))
      .flatMap((each) => (each.agent === agent ? each.count : []));
  const leastFor = (agent: string, index: number) => {
    // The traffic at risk takes in open URLs that redirect into a block.
    const redirects = countsFor(agent, ['redirect-blocked']).reduce((sum, count) => sum + count, 0);
    const listed = (traffic?.blocked[index]?.urls ?? 0) - redirects;
    return Math.max(totals.blocked[index] ?? 0, listed, ...countsFor(agent, BLOCKED_PAGES));
  };
  return Object.fromEntries(agents.map((agent, index) => [agent, leastFor(agent, index)]));
}

const PAGE_STATES = {
  blocked: 'Blocked pages',
  noindex: 'Pages with a noindex',
  indexable: 'Indexable pages',
  failing: 'Pages that answer with an error',
  unfetched: 'Pages that were not fetched',
};

/** For how many search engines the page is not known to be indexable. */
const troubleOf = ({ verdicts }: AuditedPage) =>
  verdicts.filter(({ canIndex }) => canIndex !== 'yes' && canIndex !== 'not-applicable').length;

export function pagesChapter(report: AuditReport): Chapter | undefined {
  const { pages, site, agents, crawl } = report;
  if (pages.length === 0) return undefined;
  const cellsOf = (page: AuditedPage) => {
    const { url, redirects, canonical, status, problem } = page;
    const target = redirects.at(-1);
    const isElsewhere = canonical !== undefined && canonical !== (target ?? url);
    const address = [
      <Link to={url} site={site} />,
      <Aside>{target && ['Redirects to ', <Link to={target} site={site} />]}</Aside>,
      <Aside>{isElsewhere && ['Canonical: ', <Link to={canonical} site={site} />]}</Aside>,
      <Aside>{problem}</Aside>,
    ];
    return [address, status ?? 'None', verdictsOf(page, agents)];
  };
  const body = (
    <Listing
      noun="pages"
      columns={['Page', 'Response', 'Can it be fetched and indexed?']}
      items={pages.toSorted((a, b) => troubleOf(b) - troubleOf(a))}
      total={pageCountOf(report)}
      unlisted={crawl?.unlisted}
      knownInAll={{ blocked: blockedUrlsOf(report) }}
      cellsOf={cellsOf}
      textsOf={({ url, redirects }) => [url, ...redirects]}
      factsOf={(page) => ({ states: statesOf(page) })}
      states={PAGE_STATES}
      agents={agents}
      firstAgent={agents[0]}
    />
  );
  const isUrlOnly = pages.some(({ verdicts }) =>
    verdicts.some(({ canIndex }) => canIndex === 'url-only'),
  );
  const intro = `The pages that the audit fetched or meant to, those in trouble first. The findings count other URLs too. Indexing concerns only the crawlers of search engines.${isUrlOnly ? ' “Address only” means that a search engine may list the address of a blocked page, but not its content.' : ''}`;
  return { id: 'pages', title: pagesTitle(report), intro, body };
}

const RULE_STATES = {
  blocked: 'Rules that block a URL',
  allowed: 'Rules that allow a URL',
  unused: 'Rules that decide no URL',
};

export function rulesChapter({ rules, site, agents, draft }: AuditReport): Chapter | undefined {
  if (rules.length === 0) return undefined;
  const body = (
    <Listing
      noun="rules"
      columns={['Rule', 'Applies to', 'Example', { numbers: 'URLs' }]}
      items={rules.toSorted((a, b) => b.urls - a.urls)}
      cellsOf={(rule) => [
        <code>{`line ${rule.line}: ${shortened(rule.text, 130)}`}</code>,
        whom(rule.agents, agents),
        rule.example && <Link to={rule.example} site={site} />,
        formatNumber(rule.urls),
      ]}
      textsOf={(rule) => [shortened(rule.text, 1000), rule.example]}
      factsOf={({ agents, type, urls }) => ({
        agents,
        states: {
          blocked: urls > 0 && type === 'disallow',
          allowed: urls > 0 && type === 'allow',
          unused: urls === 0,
        },
      })}
      states={RULE_STATES}
      agents={agents}
    />
  );
  const intro = `Each Allow and Disallow line${draft ? ' of the draft' : ''}, by how many of the URLs seen in this audit it decides.`;
  return { id: 'rules', title: 'Rules', intro, body };
}

export function sitemapsChapter({
  sitemaps,
  sitemapCount,
  site,
}: AuditReport): Chapter | undefined {
  if (sitemaps.length === 0) return undefined;
  const body = (
    <Listing
      noun="sitemaps"
      columns={['Sitemap', 'Lists', 'Result']}
      items={sitemaps.toSorted((a, b) => Number(!a.problem) - Number(!b.problem))}
      total={sitemapCount}
      cellsOf={({ url, urls, sitemaps, problem }) => [
        <Link to={url} site={site} />,
        sitemaps ? counted(sitemaps, 'sitemap') : problem && urls === 0 ? '' : counted(urls, 'URL'),
        [<Badge of={problem ? ['warn', 'Problem'] : ['good', 'Read']} />, <Aside>{problem}</Aside>],
      ]}
      textsOf={({ url }) => [url]}
      factsOf={({ problem }) => ({ states: { problem: problem !== undefined } })}
      states={{ problem: 'Sitemaps with a problem' }}
    />
  );
  return { id: 'sitemaps', title: 'Sitemaps', body };
}

export function copiesChapter({ copies }: AuditReport): Chapter | undefined {
  if (copies.length === 0) return undefined;
  const rows = copies.map(({ url, state, detail }) => ({
    cells: [<Link to={url} />, <Badge of={COPIES[state]} />, detail],
  }));
  const body = (
    <div class="card">
      <Table label="copies" columns={['Address', 'Result', 'Detail']} rows={rows} />
    </div>
  );
  const intro = 'Crawlers ask http and https, with and without www, for a robots.txt of its own.';
  return { id: 'copies', title: 'Copies of robots.txt', intro, body };
}
