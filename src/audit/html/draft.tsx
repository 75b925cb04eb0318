import { Changes } from '../../report/html/changes.tsx';
import { Badge, type Chapter, Link } from '../../report/html/parts.tsx';
import { Table } from '../../report/html/table.tsx';
import { WithCode } from '../../report/with-code.tsx';
import type { AuditReport } from '../report.ts';
import { FindingCard } from './findings.tsx';

export function draftChapter(report: AuditReport): Chapter | undefined {
  if (!report.comparison) return undefined;
  const { message, diff, view, sitemaps, fixed } = report.comparison;
  const site = report.liveSite ?? report.site;
  const swaps = [
    ...sitemaps.removed.map((url) => [
      <Link to={url} site={site} />,
      <Badge of={['warn', 'No longer named']} />,
    ]),
    ...sitemaps.added.map((url) => [
      <Link to={url} site={site} />,
      <Badge of={['plain', 'Newly named']} />,
    ]),
  ];
  const body = (
    <>
      <p>
        <WithCode text={message} />
      </p>
      {/* Sitemaps have a table of their own, which names every one. */}
      {view && diff && (
        <Changes
          view={{
            ...view,
            records: view.records.filter(
              ({ key }) => swaps.length === 0 || key.toLowerCase() !== 'sitemap',
            ),
          }}
          site={site}
          diff={diff}
        />
      )}
      {swaps.length > 0 && (
        <>
          <h3>Sitemaps named in the file</h3>
          <div class="card">
            <Table
              label="Sitemaps that change"
              columns={['Sitemap', 'In the draft']}
              rows={swaps.map((cells) => ({ cells }))}
            />
          </div>
        </>
      )}
      {fixed.length > 0 && (
        <>
          <h3>What the draft fixes</h3>
          <p class="intro">
            These are so on the live site today, and end when the draft goes live.
          </p>
          {fixed.map((finding) => (
            <FindingCard finding={finding} report={report} />
          ))}
        </>
      )}
    </>
  );
  return { id: 'draft', title: 'What the draft changes', body };
}
