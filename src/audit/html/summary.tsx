import { counted } from '../../common/words.ts';
import { ruleText } from '../../report/check-row.ts';
import { Badge, fileName, forWhom, type Tone } from '../../report/html/parts.tsx';
import { Panel, Summary } from '../../report/html/summary.tsx';
import { WithCode } from '../../report/with-code.tsx';
import { coverageOf } from '../coverage.ts';
import { blockingRules, findingsToShow } from '../finding-view.ts';
import type { AuditReport, AuditVerdict, Finding } from '../report.ts';
import { anchorOf, CHANGES, SEVERITIES } from './findings.tsx';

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
  const worst = findings.filter(({ severity }) => severity !== 'info').slice(0, WORST);
  const subject = [
    title && `robots.txt audit of ${liveSite ?? site}`,
    liveSite && `Checked on ${site}`,
    draft ? `The draft ${fileName(draft)}, as if it were live` : 'The live site',
  ];
  const remarks = [
    traffic && !verdict.message.includes(traffic.message) && <strong>{traffic.message}</strong>,
    comparison &&
      comparison.state !== 'differs' &&
      !verdict.message.includes(comparison.message) &&
      comparison.message,
  ];
  return (
    <Summary
      title={titleOf(report)}
      subject={subject.filter(Boolean).join(' · ')}
      date={date}
      note={note}
      tone={worst[0]?.severity === 'error' ? 'bad' : TONES[verdict.level]}
      verdict={verdict.message}
      remarks={remarks}
    >
      {worst.length > 0 ? (
        <Panel title={worst[0]?.severity === 'error' ? 'Fix first' : 'Look at first'}>
          <ol class="worst">
            {worst.map((finding) => (
              <Worst
                finding={finding}
                all={report.agents}
                anchor={anchorOf(findings.indexOf(finding))}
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
  all,
  anchor,
}: {
  finding: Finding;
  all: readonly string[];
  anchor: string;
}) {
  const { severity, change, message, advice, agents } = finding;
  const rules = blockingRules(finding);
  // A reader takes a finding to be about the first crawler, which is as a rule Googlebot.
  const isForOthers = agents.length > 0 && !agents.includes(all[0] ?? '');
  const [largest] = rules;
  return (
    <li>
      <Badge of={SEVERITIES[severity]} /> {change && <span class="mark">{CHANGES[change]}</span>}{' '}
      <a href={`#${anchor}`}>
        <WithCode text={message} />
      </a>
      <p>
        {isForOthers && `For ${forWhom(agents, all)}. `}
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
