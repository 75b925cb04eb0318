import { counted, formatNumber, listed } from '../../common/words.ts';
import type { AuditReport } from '../report.ts';
import { SEVERITIES } from './findings.ts';
import { html, type Markup } from './markup.ts';
import type { Tone } from './parts.ts';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

const countOf = ({ findings }: AuditReport, severity: string) =>
  findings.filter((finding) => finding.severity === severity).length;

function outcomeOf(report: AuditReport): [Tone, string] {
  const [errors, warnings] = [countOf(report, 'error'), countOf(report, 'warning')];
  if (errors > 0) return ['bad', `${counted(errors, 'error')} to fix`];
  if (report.interrupted || report.notChecked.some(({ failed }) => failed)) {
    return ['warn', 'The audit is incomplete'];
  }
  if (warnings > 0) return ['warn', `${counted(warnings, 'warning')} to look at`];
  return ['good', 'No problems found'];
}

export function summary(report: AuditReport): Markup {
  const { site, date, agents, draft, fetchAs, interrupted, notChecked, totals, pages } = report;
  const [tone, headline] = outcomeOf(report);
  const conditions = [
    draft && `This judges a draft (${draft}) as if it were live.`,
    interrupted && 'The audit was stopped early, so the figures cover only part of the site.',
    fetchAs && `Requests carried the User-Agent header of ${fetchAs}.`,
    notChecked.length > 0 && html`Some things were <a href="#not-checked">not checked</a>.`,
  ];
  const figure = (label: string, count: number, colour?: Tone) =>
    html`<div class="card ${count > 0 && colour}"><dt>${label}</dt><dd>${formatNumber(count)}</dd></div>`;
  return html`<h1><span>robots.txt audit</span> ${site}</h1>
    <p class="aside"><time datetime="${date}">${DAY.format(new Date(date))}</time> · Checked for ${listed(agents, 20)}</p>
    <div class="outcome ${tone}">
      <p class="headline">${headline}</p>
      ${conditions.map((condition) => condition && html`<p>${condition}</p>`)}
    </div>
    <dl class="figures">
      ${SEVERITIES.map((kind) => figure(`${kind.label}s`, countOf(report, kind.severity), kind.tone))}
      ${figure('Pages fetched', pages.filter(({ status }) => status !== undefined).length)}
      ${figure('Sitemap URLs', totals.urls)}
    </dl>`;
}
