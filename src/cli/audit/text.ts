import type { AuditReport, Example, Finding, PageVerdict } from '../../audit/report.ts';
import { groupBy } from '../../common/group-by.ts';
import { counted, formatNumber, listed, shortened } from '../../common/words.ts';
import { describeRule } from '../../report/check-row.ts';
import { printable } from '../../report/safe-text.ts';
import { headline } from '../exit.ts';
import { type Style, styled, wrapped } from '../output.ts';

const EXAMPLES = 5;
const EXAMPLES_OF_INFO = 2;
const SECTIONS = 15;
const AGENTS = 4;
const COLOURS: Record<Finding['severity'], Style> = {
  error: 'red',
  warning: 'yellow',
  info: 'cyan',
};
const INDEXING = { yes: 'yes', no: 'no', 'url-only': 'address only', unknown: 'unknown' };

const paragraph = (text: string, indent = '  ') => wrapped(printable(text), indent);
const line = (text: string, indent = '  ') => `${indent}${printable(text)}\n`;
const part = (title: string, lines: string[]) =>
  lines.length > 0 ? `\n${styled('bold', title)}\n${lines.join('')}` : '';

export function auditText(report: AuditReport): string {
  const { site, draft, fetchAs, totals, sitemapCount, pages, copies, notChecked } = report;
  const manner = `${draft ? `, as if ${draft} were live` : ''}${fetchAs ? `, fetched as ${fetchAs} too` : ''}`;
  const scope = `${counted(totals.urls, 'URL')} in ${counted(sitemapCount, 'sitemap')}, and ${counted(pages.length, 'page')}`;
  return [
    styled('bold', printable(`Audit of ${site}${manner}`)),
    `\n${paragraph(`${scope}, for ${listed(report.agents, AGENTS)}.`, '')}`,
    ...report.findings.map((finding) => findingText(finding, report)),
    part('Sitemap URLs by section', sectionLines(report)),
    part('Pages', pageLines(report)),
    part(
      'Copies of the file',
      copies.map(({ url, state, detail }) => line(`${url}  ${state}: ${detail}`)),
    ),
    part(
      'Not checked',
      notChecked.map(({ message }) => paragraph(message)),
    ),
    `\n${tallyOf(report)}\n`,
  ].join('');
}

export function tallyOf({ findings, interrupted }: AuditReport): string {
  const count = (severity: string) => findings.filter((each) => each.severity === severity).length;
  const tally = [
    counted(count('error'), 'error'),
    counted(count('warning'), 'warning'),
    `${formatNumber(count('info'))} info`,
  ];
  const sentence = `${tally.join(', ')}${interrupted ? ' before the interruption' : ''}.`;
  return headline(sentence, { isAllClear: findings.length === 0 });
}

const audienceOf = (agents: readonly string[], report: AuditReport) =>
  agents.length > AGENTS && agents.length === report.agents.length
    ? `all ${agents.length} crawlers`
    : listed(agents, AGENTS);

function findingText(finding: Finding, report: AuditReport): string {
  const { id, severity, message, advice, agents, count, examples } = finding;
  const audience = agents.length > 0 ? ` For ${audienceOf(agents, report)}.` : '';
  const told = examples.slice(0, severity === 'info' ? EXAMPLES_OF_INFO : EXAMPLES);
  const more = told.length > 0 ? count - told.length : 0;
  // A lint finding's message is its first case.
  const shown = id.startsWith('lint/') ? told.slice(1) : told;
  return [
    `\n${styled(COLOURS[severity], severity)}  ${id}\n`,
    paragraph(message + audience),
    ...shown.map((example) => line(exampleText(example), '    ')),
    more > 0 ? line(`and ${formatNumber(more)} more; --format csv lists them all`, '    ') : '',
    advice ? paragraph(advice) : '',
  ].join('');
}

function exampleText({ url, detail, rule, file }: Example): string {
  const cause = rule && `${file ? `${file}, ` : ''}${describeRule(rule)}`;
  return [url && shortened(url, 200), detail && shortened(detail, 400), cause]
    .filter(Boolean)
    .join('  ');
}

function sectionLines(report: AuditReport): string[] {
  const shown = report.sections.slice(0, SECTIONS);
  const names = shown.map(({ name }) => shortened(printable(name), 40));
  const width = Math.max(...names.map(({ length }) => length));
  const digits = formatNumber(report.totals.urls).length;
  const lines = shown.map(({ urls, blocked }, row) => {
    const counts = [...new Set(blocked)].filter(Boolean).sort((a, b) => b - a);
    const states = counts.map((count) => {
      const agents = report.agents.filter((_, index) => blocked[index] === count);
      return `${formatNumber(count)} blocked for ${audienceOf(agents, report)}`;
    });
    return line(
      `${names[row]?.padEnd(width)}  ${formatNumber(urls).padStart(digits)}  ${states.join('; ') || 'open'}`,
    );
  });
  const isCut = report.sections.length > shown.length;
  return isCut ? [...lines, line('and more, in --format html or json')] : lines;
}

/** What holds for every page is said once, and pages with the same verdicts share them. */
function pageLines(report: AuditReport): string[] {
  const { pages } = report;
  const keyOf = ({ agent, canFetch, canIndex, why }: PageVerdict) =>
    `${agent} ${canFetch} ${canIndex} ${why}`;
  const keys = pages.map(({ verdicts }) => new Set(verdicts.map(keyOf)));
  const isCommon = (verdict: PageVerdict) =>
    pages.length > 1 && keys.every((ofPage) => ofPage.has(keyOf(verdict)));
  const common = pages[0]?.verdicts.filter(isCommon) ?? [];
  const settled = new Set(common.map(({ agent }) => agent));
  const textOf = (verdicts: readonly PageVerdict[]) =>
    verdictGroups(verdicts)
      .map(({ agents, words }) => paragraph(`${audienceOf(agents, report)}: ${words}`, '    '))
      .join('');

  const lots = new Map<string, string>();
  for (const { url, verdicts } of pages) {
    const text = textOf(verdicts.filter(({ agent }) => !settled.has(agent)));
    lots.set(text, (lots.get(text) ?? '') + line(shortened(url, 200)));
  }
  const lines = [...lots].map(([text, urls]) => urls + text);
  return common.length > 0 ? [...lines, line('Every page above'), textOf(common)] : lines;
}

/** Crawlers with the same verdict on a page, together. */
export function verdictGroups(verdicts: readonly PageVerdict[]) {
  const groups = groupBy(verdicts, ({ canFetch, canIndex, why }) => {
    const fetching = canFetch === null ? 'unknown' : canFetch ? 'yes' : 'no';
    const indexing = canIndex === 'not-applicable' ? '' : `, index ${INDEXING[canIndex]}`;
    return `fetch ${fetching}${indexing}. ${why}`;
  });
  return [...groups].map(([words, alike]) => ({ agents: alike.map(({ agent }) => agent), words }));
}
