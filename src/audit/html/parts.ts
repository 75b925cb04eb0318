import { splitAtCode } from '../../common/code-span.ts';
import { formatNumber, listed } from '../../common/words.ts';
import type { RuleLine } from '../../match/policy.ts';
import { describeRule } from '../../report/check-row.ts';
import { type Content, html, type Markup } from './markup.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

/** A status in words. The stylesheet adds a colour and a sign. */
export const badge = (tone: Tone, label: string): Markup =>
  html`<span class="badge ${tone}">${label}</span>`;

export const aside = (content: Content): Content =>
  content ? html`<div class="aside">${content}</div>` : undefined;

export const ruleLine = (rule: RuleLine): Markup => html`<code>${describeRule(rule)}</code>`;

/** Some of the audit's crawlers, in as few words as will do. */
export function whom(some: readonly string[], all: readonly string[]): string {
  const others = all.filter((agent) => !some.includes(agent));
  if (all.length > 1 && others.length === 0) return `All ${all.length} crawlers`;
  const isMost =
    some.length > 3 && others.length < some.length && others.length + some.length === all.length;
  return isMost ? `All but ${listed(others, 12)}` : listed(some, 12);
}

/** The linter's messages put code between backticks. */
export const withCode = (message: string): Content =>
  splitAtCode(message).map((part, i) => (i % 2 === 1 ? html`<code>${part}</code>` : part));

export interface Chapter {
  readonly id: string;
  readonly title: string;
  readonly intro?: string;
  readonly body: Content;
}

interface Row {
  readonly cells: readonly Content[];
  readonly needsAttention: boolean;
}

interface Table<Item> {
  /** What the rows are, in the plural. */
  readonly noun: string;
  readonly columns: readonly string[];
  readonly items: readonly Item[];
  readonly rowOf: (item: Item) => Row;
  /** The label of the tick box that keeps only the rows that need attention. */
  readonly attention: string;
}

const MAX_ROWS = 1000;
const MIN_ROWS_TO_FILTER = 5;

/** Past the limit, the rows that need attention are the ones that are kept. */
export function table<Item>({ noun, columns, items, rowOf, attention }: Table<Item>): Markup {
  const all = items.map(rowOf);
  const rows =
    all.length <= MAX_ROWS
      ? all
      : all.sort((a, b) => Number(b.needsAttention) - Number(a.needsAttention)).slice(0, MAX_ROWS);
  const filter = html`<div class="filter" hidden>
    <input type="search" aria-label="Filter ${noun}" placeholder="Filter ${noun}">
    <label><input type="checkbox"> ${attention}</label>
    <output></output>
  </div>`;
  const rowMarkup = ({ cells, needsAttention }: Row) =>
    html`<tr${needsAttention && html` data-attention`}>${cells.map(
      (cell, i) => html`<td data-label="${columns[i]}">${cell}</td> `,
    )}</tr>`;
  return html`<div class="listing">
    ${rows.length >= MIN_ROWS_TO_FILTER && filter}
    <div class="card"><table aria-label="${noun}">
      <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${rows.map(rowMarkup)}</tbody>
    </table></div>
    ${aside(rows.length < all.length && `${formatNumber(rows.length)} of ${formatNumber(all.length)} ${noun} are shown. The JSON report has them all.`)}
  </div>`;
}
