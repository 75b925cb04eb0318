import type { ComponentChildren } from 'preact';
import { groupBy } from '../../common/group-by.ts';
import { counted, formatNumber, listed } from '../../common/words.ts';
import { formatShare } from '../../report/diff-traffic.ts';
import { Aside, type Chapter, type Status } from '../../report/html/parts.tsx';
import { withLetters } from '../../report/with-letters.ts';
import type { AuditReport, Tally } from '../report.ts';

function statusOf(urls: number, open: number, blocked: number): Status {
  if (blocked === urls) return ['bad', 'Blocked'];
  if (blocked > 0) return ['warn', `${formatShare(blocked, urls)} blocked`];
  if (open === urls) return ['good', 'Open'];
  return ['plain', open === 0 ? 'Unknown' : `${formatNumber(open)} open`];
}

function Cell({ urls, open = 0, blocked = 0 }: { urls: number; open?: number; blocked?: number }) {
  const [tone, label] = statusOf(urls, open, blocked);
  const unknown = urls - open - blocked;
  // The policy forbids style attributes, so the bar is drawn in SVG.
  const width = `${Math.max(2, Math.round((100 * blocked) / urls))}%`;
  return (
    <td class={tone}>
      <span class="state">{label}</span>
      {tone === 'warn' && (
        <svg aria-hidden="true">
          <rect width={width} height="100%" />
        </svg>
      )}
      {tone === 'warn' && <small>{counted(blocked, 'URL')}</small>}
      {unknown > 0 && unknown < urls && <small>{formatNumber(unknown)} unknown</small>}
    </td>
  );
}

/** Crawlers that fare alike everywhere share a column, so that the odd one out stays in view. */
function columnsOf(agents: readonly string[], sections: readonly Tally[]) {
  const alike = groupBy(agents.entries(), ([index]) =>
    sections.map(({ open, blocked }) => [open[index], blocked[index]]).join(),
  );
  return [...alike.values()].map((all) => ({
    index: all[0][0],
    names: all.map(([, name]) => name),
  }));
}

const MAX_NAMES_IN_HEADING = 2;
/** As many as fit across a sheet of paper. Further columns get a table of their own. */
const MAX_COLUMNS = 5;

/** A longer list would fill a phone's screen, so it is spelt out under the table. */
const headingOf = (names: readonly string[]) =>
  names.length > MAX_NAMES_IN_HEADING
    ? [names[0], <small>and the {names.length - 1} named below</small>]
    : listed(names);

const SECTION_NAMES = new Map([
  ['/', 'Top level'],
  ['(other)', 'All other sections'],
]);

function AccessTable({
  report,
  columns,
}: {
  report: AuditReport;
  columns: ReturnType<typeof columnsOf>;
}) {
  const row = (name: ComponentChildren, { urls, open, blocked }: Tally) => (
    <tr>
      <th scope="row">
        {name} <small>{counted(urls, 'URL')}</small>
      </th>
      {columns.map(({ index }) => (
        <Cell urls={urls} open={open[index]} blocked={blocked[index]} />
      ))}
    </tr>
  );
  const label = `Sections for ${listed(columns.flatMap(({ names }) => names[0] ?? []))}`;
  return (
    <>
      {/* It scrolls, so the keyboard must be able to reach it. */}
      <section class="card map" aria-label={label} tabindex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Section</th>
              {columns.map(({ names }) => (
                <th scope="col">{headingOf(names)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {row('All sections', report.totals)}
            {report.sections.map((section) =>
              row(
                SECTION_NAMES.get(section.name) ?? (
                  <span class="url">{withLetters(section.name)}</span>
                ),
                section,
              ),
            )}
          </tbody>
        </table>
      </section>
      {columns
        .filter(({ names }) => names.length > MAX_NAMES_IN_HEADING)
        .map(({ names: [first, ...others] }) => (
          <Aside>{`The same as ${first}: ${listed(others)}.`}</Aside>
        ))}
    </>
  );
}

export function accessChapter(report: AuditReport): Chapter | undefined {
  if (report.totals.urls === 0) return undefined;
  const columns = columnsOf(report.agents, report.sections);
  const tables = groupBy(columns, (column) => Math.floor(columns.indexOf(column) / MAX_COLUMNS));
  return {
    id: 'access',
    title: 'Who can crawl what',
    intro: `The URLs in the sitemaps, by section of the site, as each crawler reads ${report.draft ? 'the draft' : 'robots.txt'}.`,
    body: [...tables.values()].map((some) => <AccessTable report={report} columns={some} />),
  };
}
