import { counted, formatNumber } from '../../common/words.ts';
import type { AuditReport, Example, Finding } from '../report.ts';
import { html, link, type Markup } from './markup.ts';
import { aside, badge, type Chapter, ruleLine, whom, withCode } from './parts.ts';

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
      .map(
        (finding) => html`<article class="card finding ${tone}">
          <div class="kind">${badge(tone, label)} <span class="aside">${whom(finding.agents, agents)}</span></div>
          <h3>${withCode(finding.message)}</h3>
          ${finding.advice && html`<p><strong>What to do:</strong> ${finding.advice}</p>`}
          ${examplesOf(finding, site)}
        </article>`,
      ),
  );
  const none = html`<p class="card empty">Nothing was found in what was checked.</p>`;
  return { id: 'findings', title: 'Findings', body: cards.length > 0 ? cards : none };
}

function examplesOf({ id, examples, count }: Finding, site: string): Markup {
  const isLint = id.startsWith('lint/');
  const item = (one: Example) => (isLint ? lintExample(one) : example(one, site));
  const list = (some: readonly Example[]) =>
    some.length > 0 && html`<ul class="examples">${some.map(item)}</ul>`;
  // A lint finding's message is its first case.
  const inView = examples.slice(isLint ? 1 : 0, EXAMPLES_IN_VIEW);
  const rest = examples.slice(EXAMPLES_IN_VIEW);
  const isSample = examples.length > 0 && count > examples.length;
  return html`${list(inView)}
    ${rest.length > 0 && html`<details><summary>${counted(rest.length, 'more example')}</summary>${list(rest)}</details>`}
    ${aside(isSample && `The examples are ${examples.length} of ${formatNumber(count)} cases.`)}`;
}

const lintExample = ({ detail = '' }: Example) => html`<li>${aside(withCode(detail))}</li>`;

function example({ url, detail, rule, file }: Example, site: string): Markup {
  return html`<li>
    ${url && html`<div>${link(url, site)}</div>`}
    ${rule && html`<div>${ruleLine(rule)}${file && html` of ${link(file)}`}</div>`}
    ${aside(detail)}
  </li>`;
}

export function gapsChapter({ notChecked }: AuditReport): Chapter | undefined {
  if (notChecked.length === 0) return undefined;
  const items = notChecked.map(
    ({ message, failed }) =>
      html`<li>${failed ? badge('warn', 'Failed') : badge('plain', 'Skipped')} <span>${message}</span></li>`,
  );
  return {
    id: 'not-checked',
    title: 'Not checked',
    intro: 'There may be further problems in these places.',
    body: html`<ul class="card gaps">${items}</ul>`,
  };
}
