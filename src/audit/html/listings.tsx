import { groupBy } from '../../common/group-by.ts';
import { formatNumber } from '../../common/words.ts';
import {
  Aside,
  Badge,
  type Chapter,
  Link,
  Rule,
  type Status,
  Table,
  whom,
} from '../../report/html/parts.tsx';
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
  const groups = groupBy(
    verdicts,
    ({ canFetch, canIndex, why }) => `${canFetch} ${canIndex} ${why}`,
  );
  return [...groups.values()].map((alike) => {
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

export function pagesChapter({ pages, site, agents }: AuditReport): Chapter | undefined {
  if (pages.length === 0) return undefined;
  const rows = pages.map((page) => {
    const { url, redirects, canonical, status, problem, verdicts } = page;
    const target = redirects.at(-1);
    const isElsewhere = canonical !== undefined && canonical !== (target ?? url);
    const address = [
      <Link to={url} site={site} />,
      <Aside>{target && ['Redirects to ', <Link to={target} site={site} />]}</Aside>,
      <Aside>{isElsewhere && ['Canonical: ', <Link to={canonical} site={site} />]}</Aside>,
      <Aside>{problem}</Aside>,
    ];
    const needsAttention = verdicts.some(
      ({ canFetch, canIndex }) =>
        !canFetch || (canIndex !== 'yes' && canIndex !== 'not-applicable'),
    );
    return { needsAttention, cells: [address, status ?? 'None', verdictsOf(page, agents)] };
  });
  const columns = ['Page', 'Response', 'Can it be fetched and indexed?'];
  const body = (
    <Table noun="pages" columns={columns} rows={rows} attention="Only blocked or not indexable" />
  );
  const intro =
    'The pages that were sampled. “Address only” means that a search engine may list the address of a blocked page, but not its content.';
  return { id: 'pages', title: 'Pages', intro, body };
}

export function rulesChapter({ rules, site, agents }: AuditReport): Chapter | undefined {
  if (rules.length === 0) return undefined;
  const rows = rules.map((rule) => ({
    needsAttention: rule.urls === 0,
    cells: [
      <Rule rule={rule} />,
      whom(rule.agents, agents),
      formatNumber(rule.urls),
      rule.example && <Link to={rule.example} site={site} />,
    ],
  }));
  const columns = ['Rule', 'Applies to', 'URLs', 'Example'];
  const body = (
    <Table noun="rules" columns={columns} rows={rows} attention="Only rules that decide no URL" />
  );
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
  const rows = sitemaps.map(({ url, urls, problem }) => ({
    needsAttention: problem !== undefined,
    cells: [
      <Link to={url} site={site} />,
      formatNumber(urls),
      [<Badge of={problem ? ['warn', 'Problem'] : ['good', 'Read']} />, <Aside>{problem}</Aside>],
    ],
  }));
  const columns = ['Sitemap', 'URLs', 'Result'];
  const table = (
    <Table noun="sitemaps" columns={columns} rows={rows} attention="Only with a problem" />
  );
  const rest =
    sitemapCount > sitemaps.length &&
    `These are the first ${formatNumber(sitemaps.length)} of ${formatNumber(sitemapCount)}.`;
  return { id: 'sitemaps', title: 'Sitemaps', body: [table, <Aside>{rest}</Aside>] };
}

export function copiesChapter({ copies }: AuditReport): Chapter | undefined {
  if (copies.length === 0) return undefined;
  const rows = copies.map(({ url, state, detail }) => ({
    needsAttention: state === 'different',
    cells: [<Link to={url} />, <Badge of={COPIES[state]} />, detail],
  }));
  const columns = ['Address', 'Result', 'Detail'];
  const body = (
    <Table noun="copies" columns={columns} rows={rows} attention="Only those that differ" />
  );
  const intro = 'Crawlers ask http and https, with and without www, for a robots.txt of its own.';
  return { id: 'copies', title: 'Copies of robots.txt', intro, body };
}
