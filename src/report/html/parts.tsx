import type { ComponentChildren } from 'preact';
import { formatNumber, listed, shortened } from '../../common/words.ts';
import type { RuleLine } from '../../match/policy.ts';
import { describeRule } from '../check-row.ts';
import { printable } from '../safe-text.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';
export type Status = readonly [tone: Tone, label: string];

export interface Chapter {
  readonly id: string;
  readonly title: string;
  readonly intro?: string;
  readonly body: ComponentChildren;
}

/** A status in words. The stylesheet adds a colour and a sign. */
export const Badge = ({ of: [tone, label] }: { of: Status }) => (
  <span class={`badge ${tone}`}>{label}</span>
);

export const Aside = ({ children }: { children: ComponentChildren }) =>
  children ? <div class="aside">{children}</div> : null;

export const Rule = ({ rule }: { rule: RuleLine }) => <code>{describeRule(rule)}</code>;

const MAX_LINK = 2000;
const MAX_LINK_TEXT = 200;

/** A link if the address is http or https, and otherwise text. The site's origin is left out. */
export function Link({ to, site }: { to: string; site?: string }) {
  const isOnSite = site !== undefined && to.startsWith(`${site}/`);
  const label = printable(shortened(isOnSite ? to.slice(site.length) : to, MAX_LINK_TEXT));
  const href = /^https?:\/\//i.test(to) && URL.parse(to)?.href;
  if (!href || href.length > MAX_LINK) return <span class="url">{label}</span>;
  return (
    <a class="url" href={href}>
      {label}
    </a>
  );
}

/** Some of the audit's crawlers, in as few words as will do. */
export function whom(some: readonly string[], all: readonly string[]): string {
  const others = all.filter((agent) => !some.includes(agent));
  if (all.length > 1 && others.length === 0) return `All ${all.length} crawlers`;
  const isMost =
    some.length > 3 && others.length < some.length && others.length + some.length === all.length;
  return isMost ? `All but ${listed(others, 12)}` : listed(some, 12);
}

interface Row {
  readonly cells: readonly ComponentChildren[];
  readonly needsAttention: boolean;
}

interface TableProps {
  /** What the rows are, in the plural. */
  readonly noun: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** The label of the tick box that keeps only the rows that need attention. */
  readonly attention: string;
}

const MAX_ROWS = 1000;
const MIN_ROWS_TO_FILTER = 5;

/** Past the limit, the rows that need attention are the ones that are kept. */
export function Table({ noun, columns, rows, attention }: TableProps) {
  const isCut = rows.length > MAX_ROWS;
  const shown = isCut
    ? rows
        .toSorted((a, b) => Number(b.needsAttention) - Number(a.needsAttention))
        .slice(0, MAX_ROWS)
    : rows;
  return (
    <div class="listing">
      {rows.length >= MIN_ROWS_TO_FILTER && (
        <div class="filter" hidden>
          <input type="search" aria-label={`Filter ${noun}`} placeholder={`Filter ${noun}`} />
          <label>
            <input type="checkbox" /> {attention}
          </label>
          <output />
        </div>
      )}
      <div class="card">
        <table aria-label={noun}>
          <thead>
            <tr>
              {columns.map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ cells, needsAttention }) => (
              <tr data-attention={needsAttention || undefined}>
                {/* The space keeps the cells' words apart for the filter. */}
                {cells.map((cell, i) => [<td data-label={columns[i]}>{cell}</td>, ' '])}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Aside>
        {isCut &&
          `${formatNumber(MAX_ROWS)} of ${formatNumber(rows.length)} ${noun} are shown. The JSON report has them all.`}
      </Aside>
    </div>
  );
}
