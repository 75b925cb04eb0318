import type { ComponentChildren } from 'preact';
import { groupBy } from '../../common/group-by.ts';
import { counted, formatNumber, listed } from '../../common/words.ts';
import { Aside, type Chapter, type Status } from '../../report/html/parts.tsx';
import type { AuditReport, Tally } from '../report.ts';

/** Rounding must not turn "a few" into none, or "most" into all. */
function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (share < 1) return '<1%';
  return share > 99 ? '>99%' : `${Math.round(share)}%`;
}

function statusOf(urls: number, open: number, blocked: number): Status {
  if (blocked === urls) return ['bad', 'Blocked'];
  if (blocked > 0) return ['warn', `${percent(blocked, urls)} blocked`];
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

/** A longer list would fill a phone's screen, so it is spelt out under the table. */
const headingOf = (names: readonly string[]) =>
  listed(names, names.length > MAX_NAMES_IN_HEADING ? 1 : names.length);

export function accessChapter({ agents, totals, sections }: AuditReport): Chapter {
  const chapter = { id: 'access', title: 'Who can crawl what' };
  if (totals.urls === 0) {
    const body = (
      <p class="card empty">No sitemap URLs were read, so there is nothing to show by section.</p>
    );
    return { ...chapter, body };
  }
  const columns = columnsOf(agents, sections);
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
  const map = (
    // It scrolls, so the keyboard must be able to reach it.
    <section class="card map" aria-label="Crawlers by section" tabindex={0}>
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
          {row(<strong>All sections</strong>, totals)}
          {sections.map((section) => row(<span class="url">{section.name}</span>, section))}
        </tbody>
      </table>
    </section>
  );
  const keys = columns
    .filter(({ names }) => names.length > MAX_NAMES_IN_HEADING)
    .map(({ names }) => <Aside>{`${headingOf(names)}: ${listed(names)}.`}</Aside>);
  const intro =
    'The URLs in the sitemaps, by section of the site, as each crawler reads robots.txt.';
  return { ...chapter, intro, body: [map, keys] };
}
