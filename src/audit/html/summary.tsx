import { counted, formatNumber, listed } from '../../common/words.ts';
import type { Status, Tone } from '../../report/html/parts.tsx';
import type { AuditReport } from '../report.ts';
import { SEVERITIES } from './findings.tsx';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

const countOf = ({ findings }: AuditReport, severity: string) =>
  findings.filter((finding) => finding.severity === severity).length;

function headlineOf(report: AuditReport): Status {
  const [errors, warnings] = [countOf(report, 'error'), countOf(report, 'warning')];
  if (errors > 0) return ['bad', `${counted(errors, 'error')} to fix`];
  if (report.interrupted || report.notChecked.some(({ failed }) => failed)) {
    return ['warn', 'The audit is incomplete'];
  }
  if (warnings > 0) return ['warn', `${counted(warnings, 'warning')} to look at`];
  return ['good', 'No problems found'];
}

export function Summary(report: AuditReport) {
  const { site, date, agents, draft, fetchAs, interrupted, notChecked, totals, pages } = report;
  const [tone, headline] = headlineOf(report);
  const conditions = [
    draft && `This judges a draft (${draft}) as if it were live.`,
    interrupted && 'The audit was stopped early, so the figures cover only part of the site.',
    fetchAs && `Requests carried the User-Agent header of ${fetchAs}.`,
    notChecked.length > 0 && (
      <>
        Some things were <a href="#not-checked">not checked</a>.
      </>
    ),
  ];
  return (
    <>
      <h1>
        <span>robots.txt audit</span> {site}
      </h1>
      <p class="aside">
        <time datetime={date}>{DAY.format(new Date(date))}</time> · Checked for {listed(agents, 20)}
      </p>
      <div class={`outcome ${tone}`}>
        <p class="headline">{headline}</p>
        {conditions.map((condition) => condition && <p>{condition}</p>)}
      </div>
      <dl class="figures">
        {SEVERITIES.map(({ label, severity, tone }) => (
          <Figure label={`${label}s`} count={countOf(report, severity)} tone={tone} />
        ))}
        <Figure label="Pages fetched" count={pages.filter(({ status }) => status).length} />
        <Figure label="Sitemap URLs" count={totals.urls} />
      </dl>
    </>
  );
}

const Figure = ({ label, count, tone }: { label: string; count: number; tone?: Tone }) => (
  <div class={tone && count > 0 ? `card ${tone}` : 'card'}>
    <dt>{label}</dt>
    <dd>{formatNumber(count)}</dd>
  </div>
);
