import { counted, formatNumber } from '../../common/words.ts';
import { Aside, Badge, type Chapter, Link, Rule, whom } from '../../report/html/parts.tsx';
import { WithCode } from '../../report/with-code.tsx';
import type { AuditReport, Example, Finding } from '../report.ts';

/** Worst first. */
export const SEVERITIES = [
  { severity: 'error', tone: 'bad', label: 'Error' },
  { severity: 'warning', tone: 'warn', label: 'Warning' },
  { severity: 'info', tone: 'plain', label: 'Info' },
] as const;

const EXAMPLES_IN_VIEW = 3;

export function findingsChapter({ findings, site, agents }: AuditReport): Chapter {
  const cards = SEVERITIES.flatMap(({ severity, tone, label }) =>
    findings
      .filter((finding) => finding.severity === severity)
      .map((finding) => (
        <article class={`card finding ${tone}`}>
          <div class="kind">
            <Badge of={[tone, label]} /> <span class="aside">{whom(finding.agents, agents)}</span>
          </div>
          <h3>
            <WithCode text={finding.message} />
          </h3>
          {finding.advice && (
            <p>
              <strong>What to do:</strong> {finding.advice}
            </p>
          )}
          <Examples {...finding} site={site} />
        </article>
      )),
  );
  const none = <p class="card empty">Nothing was found in what was checked.</p>;
  return { id: 'findings', title: 'Findings', body: cards.length > 0 ? cards : none };
}

function Examples({ id, examples, count, site }: Finding & { site: string }) {
  const isLint = id.startsWith('lint/');
  const item = ({ url, detail, rule, file }: Example) => (
    <li>
      {url && (
        <div>
          <Link to={url} site={site} />
        </div>
      )}
      {rule && (
        <div>
          <Rule rule={rule} />
          {file && [' of ', <Link to={file} />]}
        </div>
      )}
      <Aside>{isLint && detail ? <WithCode text={detail} /> : detail}</Aside>
    </li>
  );
  // A lint finding's message is its first case.
  const inView = examples.slice(isLint ? 1 : 0, EXAMPLES_IN_VIEW);
  const rest = examples.slice(EXAMPLES_IN_VIEW);
  const isSample = examples.length > 0 && count > examples.length;
  return (
    <>
      {inView.length > 0 && <ul class="examples">{inView.map(item)}</ul>}
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, 'more example')}</summary>
          <ul class="examples">{rest.map(item)}</ul>
        </details>
      )}
      <Aside>
        {isSample && `The examples are ${examples.length} of ${formatNumber(count)} cases.`}
      </Aside>
    </>
  );
}

export function gapsChapter({ notChecked }: AuditReport): Chapter | undefined {
  if (notChecked.length === 0) return undefined;
  const items = notChecked.map(({ message, failed }) => (
    <li>
      <Badge of={failed ? ['warn', 'Failed'] : ['plain', 'Skipped']} /> <span>{message}</span>
    </li>
  ));
  return {
    id: 'not-checked',
    title: 'Not checked',
    intro: 'There may be further problems in these places.',
    body: <ul class="card gaps">{items}</ul>,
  };
}
