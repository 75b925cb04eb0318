import { counted, formatNumber, listed } from '../../common/words.ts';
import { ruleText } from '../../report/check-row.ts';
import { describeWeight } from '../../report/diff-traffic.ts';
import { Badge, fileName, type Tone } from '../../report/html/parts.tsx';
import { Panel, Summary } from '../../report/html/summary.tsx';
import { WithCode } from '../../report/with-code.tsx';
import { coverageOf } from '../coverage.ts';
import {
  blockingRules,
  CHANGES,
  describeCrawlers,
  findingsToShow,
  wordsOf,
} from '../finding-view.ts';
import type { AuditReport, AuditVerdict, Finding, RuleCount } from '../report.ts';
import { type Problem, worstProblems } from '../worst-problems.ts';
import { anchorOf, SEVERITIES } from './findings.tsx';

const TONES: Record<AuditVerdict['level'], Tone> = {
  incomplete: 'warn',
  error: 'bad',
  warning: 'warn',
  ok: 'good',
};
const WORST = 3;
const GAPS_IN_VIEW = 2;

export const titleOf = ({ title, site, liveSite = site }: AuditReport) =>
  title ?? `robots.txt audit of ${liveSite}`;

export function AuditSummary({ report, note }: { report: AuditReport; note: string | undefined }) {
  const { title, site, liveSite, date, draft, verdict, traffic, comparison } = report;
  const findings = findingsToShow(report);
  const worst = worstProblems(report).slice(0, WORST);
  const hasError = worst[0]?.finding.severity === 'error';
  const subject = [
    title && `robots.txt audit of ${liveSite ?? site}`,
    liveSite && `Checked on ${site}`,
    draft ? `The draft ${fileName(draft)}, as if it were live` : 'The live site',
  ];
  const remarks = [
    traffic && <strong>{traffic.message}</strong>,
    comparison && comparison.state !== 'differs' && comparison.message,
    ...(report.listNotes ?? []),
  ];
  return (
    <Summary
      title={titleOf(report)}
      subject={subject.filter(Boolean).join(' · ')}
      date={date}
      note={note}
      tone={hasError ? 'bad' : TONES[verdict.level]}
      verdict={verdict.message}
      remarks={remarks}
    >
      {worst.length > 0 ? (
        <Panel title={hasError ? 'Fix first' : 'Look at first'}>
          <ol class="worst">
            {worst.map((problem) => (
              <Worst
                {...problem}
                report={report}
                anchor={anchorOf(findings.indexOf(problem.finding))}
              />
            ))}
          </ol>
        </Panel>
      ) : (
        <Checked {...report} />
      )}
      <NotChecked {...report} />
    </Summary>
  );
}

function Worst({
  finding,
  furtherRule,
  report,
  anchor,
}: Problem & { report: AuditReport; anchor: string }) {
  const { severity, change } = finding;
  const { message, advice } = wordsOf(finding);
  const rules = furtherRule ? [furtherRule] : blockingRules(finding);
  const [largest] = rules;
  return (
    <li>
      <Badge of={SEVERITIES[severity]} /> {change && <span class="mark">{CHANGES[change]}</span>}{' '}
      <a href={`#${anchor}`}>
        <WithCode
          text={furtherRule ? describeFurtherRule(furtherRule, finding, report) : message}
        />
      </a>
      <p>
        {furtherRule ? readersOf(furtherRule, finding, report) : crawlersOf(finding, report)}{' '}
        {largest && [
          rules.length > 1 ? 'The largest cause is ' : 'The cause is ',
          <code>{ruleText(largest.rule, 60)}</code>,
          '. ',
        ]}
        {advice && [<strong>What to do:</strong>, ' ', <WithCode text={advice} />]}
      </p>
    </li>
  );
}

function describeFurtherRule(
  { count, weight }: RuleCount,
  of: Finding,
  { traffic }: AuditReport,
): string {
  const weighed = weight && traffic ? `, with ${describeWeight(weight, traffic.column)}` : '';
  return `Another rule blocks ${formatNumber(count)} of the ${counted(of.count, 'URL')}${weighed}.`;
}

// A reader takes a problem to be about the first crawler, as a rule Googlebot, unless told otherwise.
function crawlersOf(finding: Finding, report: AuditReport): string {
  const { count } = finding.counts.find(({ agent }) => agent === report.agents[0]) ?? {};
  return count === finding.count ? '' : describeCrawlers(finding, report, inShort);
}

function readersOf({ rule, file }: RuleCount, finding: Finding, report: AuditReport): string {
  const readers = file ? undefined : report.rules.find(({ line }) => line === rule.line)?.agents;
  const agents = finding.agents.filter((agent) => readers?.includes(agent));
  return agents.length === 0 || agents[0] === report.agents[0] ? '' : `For ${inShort(agents)}.`;
}

const inShort = (agents: readonly string[]) =>
  agents.length > 2 ? `${agents[0]} and ${agents.length - 1} other crawlers` : listed(agents);

const Checked = (report: AuditReport) => (
  <Panel title="What was checked">
    <ul class="points">
      {coverageOf(report).checked.map((sentence) => (
        <li>{sentence}</li>
      ))}
    </ul>
  </Panel>
);

function NotChecked(report: AuditReport) {
  const { unchecked } = coverageOf(report);
  const rest = unchecked.length - GAPS_IN_VIEW;
  return (
    <Panel title="Not checked">
      <ul class="points">
        {unchecked.slice(0, GAPS_IN_VIEW).map(({ message }) => (
          <li>{message}</li>
        ))}
        {rest > 0 && (
          <li>
            <a href="#not-checked">See {counted(rest, 'further point')}</a>
          </li>
        )}
        {unchecked.length === 0 && <li>Nothing that the audit found was left out.</li>}
      </ul>
    </Panel>
  );
}
