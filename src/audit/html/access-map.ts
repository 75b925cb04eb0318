import { counted, formatNumber, listed } from '../../common/words.ts';
import type { AuditReport, Tally } from '../report.ts';
import { html, type Markup } from './markup.ts';
import { aside, type Chapter } from './parts.ts';

/** Rounding must not turn "a few" into none, or "most" into all. */
function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (share < 1) return '<1%';
  return share > 99 ? '>99%' : `${Math.round(share)}%`;
}

function cell({ urls, open, blocked }: Tally, agentIndex: number): Markup {
  const openCount = open[agentIndex] ?? 0;
  const blockedCount = blocked[agentIndex] ?? 0;
  const unknownCount = urls - openCount - blockedCount;
  const tile = (tone: string, label: string, detail?: Markup | false) =>
    html`<td class="${tone}"><span class="state">${label}</span> ${detail}</td>`;
  const unknown = unknownCount > 0 && html`<small>${formatNumber(unknownCount)} unknown</small>`;
  if (unknownCount === urls) return tile('plain', 'Unknown');
  if (blockedCount === 0)
    return tile(
      unknown ? 'plain' : 'good',
      unknown ? `${formatNumber(openCount)} open` : 'Open',
      unknown,
    );
  if (blockedCount === urls) return tile('bad', 'Blocked');
  // The policy forbids style attributes, so the bar is drawn in SVG.
  const width = Math.max(2, Math.round((100 * blockedCount) / urls));
  return tile(
    'warn',
    `${percent(blockedCount, urls)} blocked`,
    html`<svg aria-hidden="true"><rect width="${width}%" height="100%"/></svg><small>${counted(blockedCount, 'URL')}</small> ${unknown}`,
  );
}

/** Crawlers that fare alike everywhere share a column, so that the odd one out stays in view. */
function columnsOf(agents: readonly string[], sections: readonly Tally[]) {
  const columns = new Map<string, { index: number; names: string[] }>();
  for (const [index, agent] of agents.entries()) {
    const key = sections.map(({ open, blocked }) => [open[index], blocked[index]]).join();
    const column = columns.get(key) ?? { index, names: [] };
    column.names.push(agent);
    columns.set(key, column);
  }
  return [...columns.values()];
}

const MAX_NAMES_IN_HEADING = 2;

/** A longer list would fill a phone's screen, so it is spelt out under the table. */
const headingOf = (names: readonly string[]) =>
  listed(names, names.length > MAX_NAMES_IN_HEADING ? 1 : names.length);

export function accessChapter({ agents, totals, sections }: AuditReport): Chapter {
  const chapter = { id: 'access', title: 'Who can crawl what' };
  if (totals.urls === 0) {
    const body = html`<p class="card empty">No sitemap URLs were read, so there is nothing to show by section.</p>`;
    return { ...chapter, body };
  }
  const columns = columnsOf(agents, sections);
  const row = (name: Markup, tally: Tally) =>
    html`<tr><th scope="row">${name} <small>${counted(tally.urls, 'URL')}</small></th>${columns.map(({ index }) => cell(tally, index))}</tr>`;
  return {
    ...chapter,
    intro: 'The URLs in the sitemaps, by section of the site, as each crawler reads robots.txt.',
    body: html`<div class="card map" role="group" aria-label="Crawlers by section" tabindex="0"><table>
      <thead><tr><th scope="col">Section</th>${columns.map(({ names }) => html`<th scope="col">${headingOf(names)}</th>`)}</tr></thead>
      <tbody>
        ${row(html`<strong>All sections</strong>`, totals)}
        ${sections.map((section) => row(html`<span class="url">${section.name}</span>`, section))}
      </tbody>
    </table></div>
    ${columns.map(({ names }) => aside(names.length > MAX_NAMES_IN_HEADING && `${headingOf(names)}: ${listed(names)}.`))}`,
  };
}
