import { counted, formatNumber } from '../../common/words.ts';
import { describeRule } from '../../report/check-row.ts';
import { formatWeight } from '../../report/diff-traffic.ts';
import {
  Aside,
  Badge,
  type Chapter,
  Folded,
  forWhom,
  Link,
  Links,
  type Status,
} from '../../report/html/parts.tsx';
import { FoldedTable } from '../../report/html/table.tsx';
import { WithCode } from '../../report/with-code.tsx';
import { coverageOf } from '../coverage.ts';
import {
  blockingRules,
  CHANGES,
  describeCrawlers,
  describeTraffic,
  detailOf,
  findingsToShow,
  isLint,
  wordsOf,
} from '../finding-view.ts';
import type { AuditReport, Example, Finding, RuleCount } from '../report.ts';
import { repeats } from '../worst-problems.ts';

export const SEVERITIES: Record<Finding['severity'], Status> = {
  error: ['bad', 'Error'],
  warning: ['warn', 'Warning'],
  info: ['plain', 'Note'],
};

const EXAMPLES_IN_VIEW = 4;

export const anchorOf = (rank: number) => `finding-${rank + 1}`;

export function findingsChapter(report: AuditReport): Chapter {
  const cards = findingsToShow(report).map((finding, rank, all) => (
    <FindingCard
      finding={finding}
      report={report}
      anchor={anchorOf(rank)}
      isRepeat={repeats(finding, all.slice(0, rank))}
    />
  ));
  const none = <p class="card empty">Nothing was found in what was checked.</p>;
  const marks = report.findings.some(({ change }) => change)
    ? ' “New” means that the draft causes it, and “Already there” that the live site has it too.'
    : '';
  const intro = cards.length > 1 ? `The worst come first.${marks}` : marks;
  return { id: 'findings', title: 'Findings', intro, body: cards.length > 0 ? cards : none };
}

interface CardProps {
  readonly finding: Finding;
  readonly report: AuditReport;
  readonly anchor?: string;
  /** Its examples are much the same as those of a finding above, so paper is spared them. */
  readonly isRepeat?: boolean;
}

export function FindingCard({ finding, report, anchor, isRepeat }: CardProps) {
  const { severity, change, examples } = finding;
  const { message, advice } = wordsOf(finding);
  const crawlers = describeCrawlers(finding, report, (agents) => forWhom(agents, report.agents));
  const isFixed = change === 'fixed';
  const status: Status = isFixed ? ['good', CHANGES.fixed] : SEVERITIES[severity];
  const evidence = [
    <Rules finding={finding} report={report} />,
    <div class={isRepeat ? 'on-screen' : undefined}>
      <Examples finding={finding} report={report} />
    </div>,
  ];
  const isFolded = severity === 'info' && examples.length > 0;
  return (
    <article id={anchor} class={`card finding ${status[0]}`}>
      <div class="marks">
        <Badge of={status} /> {change && !isFixed && <span class="mark">{CHANGES[change]}</span>}
      </div>
      <h3>
        <WithCode text={message} />
      </h3>
      <Aside>{`${crawlers} ${describeTraffic(finding, report)}`.trim()}</Aside>
      {advice && !isFixed && (
        <p>
          <strong>What to do:</strong> <WithCode text={advice} />
        </p>
      )}
      {isFolded ? <Folded label="Show the details">{evidence}</Folded> : evidence}
    </article>
  );
}

const Rule = ({ rule, file }: Pick<RuleCount, 'rule' | 'file'>) => (
  <span>
    <code>{describeRule(rule)}</code>
    {file && [' of ', <Link to={file} />]}
  </span>
);

function Rules({ finding, report: { traffic } }: CardProps) {
  const rules = blockingRules(finding);
  if (rules.length === 0) return null;
  const weightColumn = rules.some(({ weight }) => weight) ? traffic?.column : undefined;
  const columns = [
    finding.change === 'fixed' ? 'Rule in the live file' : 'Rule',
    { numbers: 'URLs' },
    ...(weightColumn ? [{ numbers: weightColumn }] : []),
  ];
  const rows = rules.map(({ count, weight = 0, ...rule }) => ({
    cells: [<Rule {...rule} />, formatNumber(count), formatWeight(weight)],
  }));
  return (
    <FoldedTable noun="rule" label="Rules behind this finding" columns={columns} rows={rows} />
  );
}

function Examples({ finding, report: { site, traffic } }: CardProps) {
  const { examples, count } = finding;
  const namesRule = blockingRules(finding).length !== 1;
  const item = ({
    url,
    detail,
    rule,
    file,
    weight,
    linkedFrom = [],
    linkCount = linkedFrom.length,
  }: Example) => (
    <li>
      {url && <Link to={url} site={site} />}
      {rule && namesRule && <Rule rule={rule} {...(file && { file })} />}
      {!!weight && traffic && (
        <span class="figure">
          {traffic.column}: {formatWeight(weight)}
        </span>
      )}
      <Aside>{isLint(finding) && detail ? <WithCode text={detail} /> : detail}</Aside>
      <Aside>
        {linkedFrom.length > 0 && [
          linkCount > linkedFrom.length
            ? `Linked from ${counted(linkCount, 'page')}, such as `
            : 'Linked from ',
          <Links to={linkedFrom} site={site} />,
        ]}
      </Aside>
    </li>
  );
  const untold = examples
    .slice(isLint(finding) ? 1 : 0)
    .map((example) => ({ ...example, detail: detailOf(example) }));
  if (untold.length === 0) return null;
  // A note's details are folded as a whole.
  const inView = finding.severity === 'info' ? untold : untold.slice(0, EXAMPLES_IN_VIEW);
  const rest = untold.slice(inView.length);
  return (
    <>
      <h4>
        {count > examples.length
          ? `Examples: ${examples.length} of ${formatNumber(count)}`
          : isLint(finding)
            ? 'Also'
            : 'Where'}
      </h4>
      <ul class="examples">{inView.map(item)}</ul>
      {rest.length > 0 && (
        <Folded label={`Show ${counted(rest.length, 'further example')}`}>
          <ul class="examples">{rest.map(item)}</ul>
        </Folded>
      )}
    </>
  );
}

export function coverageChapter(report: AuditReport): Chapter {
  const { checked, unchecked } = coverageOf(report);
  const item = (status: Status, message: string) => (
    <li>
      <Badge of={status} /> <span>{message}</span>
    </li>
  );
  const traps = report.crawl?.traps ?? [];
  const body = (
    <>
      <ul class="card gaps">
        {unchecked.map(({ message, failed }) =>
          item(failed ? ['warn', 'Failed'] : ['plain', 'Not checked'], message),
        )}
        {checked.map((message) => item(['good', 'Checked'], message))}
      </ul>
      {traps.length > 0 && (
        <Folded label={`Show where the crawl was cut short: ${counted(traps.length, 'pattern')}`}>
          {traps.map(({ message }) => (
            <p class="aside">{message}</p>
          ))}
        </Folded>
      )}
    </>
  );
  const intro =
    unchecked.length > 0 ? 'There may be further problems in what was not checked.' : undefined;
  return { id: 'not-checked', title: 'What was checked', intro, body };
}
