import { coverageOf, pageCountOf, pagesTitle } from '../../audit/coverage.ts';
import type { PageStates } from '../../audit/crawl/summary.ts';
import {
  blockingRules,
  CHANGES,
  describeCrawlers,
  describeTraffic,
  detailOf,
  findingsToShow,
  isLint,
} from '../../audit/finding-view.ts';
import { statesOf } from '../../audit/page-states.ts';
import type { AuditReport, Example, Finding, PageVerdict, RuleCount } from '../../audit/report.ts';
import { sectionsToShow } from '../../audit/sections.ts';
import { groupBy } from '../../common/group-by.ts';
import { counted, formatNumber, listed, shortened } from '../../common/words.ts';
import { describeRule } from '../../report/check-row.ts';
import { describeWeight } from '../../report/diff-traffic.ts';
import type { DiffView } from '../../report/diff-view.ts';
import { printable } from '../../report/safe-text.ts';
import { diffText } from '../diff/text.ts';
import { headline } from '../exit.ts';
import { type Style, styled, wrapped } from '../output.ts';

const EXAMPLES = 5;
const EXAMPLES_OF_INFO = 2;
const CHANGES_OF_A_KIND = 10;
const RULES = 5;
const PAGES_ALIKE = 10;
const LOTS_OF_PAGES = 20;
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
  const { copies } = report;
  return [
    openingText(report),
    ...findingsToShow(report).map((finding) => findingText(finding, report)),
    part('What the draft changes', draftLines(report)),
    part('Sitemap URLs by section', sectionLines(report)),
    part(pagesTitle(report), pageLines(report)),
    part(
      'Copies of the file',
      copies.map(({ url, state, detail }) => line(`${url}  ${state}: ${detail}`)),
    ),
    part(
      'Where the crawl was cut short',
      (report.crawl?.traps ?? []).map(({ message }) => paragraph(message)),
    ),
    part(
      'Not checked',
      coverageOf(report).unchecked.map(({ message }) => paragraph(message)),
    ),
    `\n${tallyOf(report)}\n`,
  ].join('');
}

function openingText(report: AuditReport): string {
  const {
    site,
    liveSite,
    title,
    note,
    draft,
    fetchAs,
    verdict,
    traffic,
    totals,
    sitemapCount,
    sample,
    crawl,
  } = report;
  const manner = [
    `Audit of ${site}`,
    draft && `as if ${draft} were live${liveSite ? ` at ${liveSite}` : ''}`,
    fetchAs && `fetched as ${fetchAs} too`,
  ];
  const pagesRead = `${!crawl && sample.of > sample.pages ? 'a sample of ' : ''}${counted(sample.pages, 'page')}`;
  const scope = `${counted(totals.urls, 'URL')} in ${counted(sitemapCount, 'sitemap')}, and ${pagesRead}`;
  return [
    title ? styled('bold', line(title, '')) : '',
    styled('bold', line(manner.filter(Boolean).join(', '), '')),
    paragraph(`${scope}, for ${listed(report.agents, AGENTS)}.`, ''),
    crawl ? paragraph(crawl.message, '') : '',
    note
      ? `\n${note
          .split(/\r?\n/)
          .map((text) => paragraph(text, ''))
          .join('')}`
      : '',
    `\n${styled('bold', paragraph(verdict.message, ''))}`,
    traffic ? paragraph(traffic.message, '') : '',
    ...(report.listNotes ?? []).map((words) => paragraph(words, '')),
  ].join('');
}

/** The report has the whole view, which may fill many screens. */
function abridged(view: DiffView): DiffView {
  const sections = view.sections
    .slice(0, CHANGES_OF_A_KIND)
    .map(({ changes, more, ...section }) => ({
      ...section,
      changes: changes.slice(0, CHANGES_OF_A_KIND),
      more: more + Math.max(changes.length - CHANGES_OF_A_KIND, 0),
    }));
  const isCut = sections.length < view.sections.length || sections.some(({ more }) => more > 0);
  const caveats = isCut ? ['--format html or json lists the rest.', ...view.caveats] : view.caveats;
  return { ...view, sections, caveats };
}

function draftLines(report: AuditReport): string[] {
  if (!report.comparison) return [];
  const { state, message, view, fixed } = report.comparison;
  const changes =
    view && state === 'differs'
      ? diffText({ ...abridged(view), headline: message }).replace(/^(?=.)/gm, '  ')
      : paragraph(message);
  return [changes, ...fixed.map((finding) => findingText(finding, report))];
}

export function tallyOf(report: AuditReport): string {
  const { interrupted } = report;
  const findings = findingsToShow(report);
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
  agents.length > AGENTS && report.agents.every((agent) => agents.includes(agent))
    ? `all ${agents.length} crawlers`
    : listed(agents, AGENTS);

function findingText(finding: Finding, report: AuditReport): string {
  const { id, severity, change, message, advice, count, examples } = finding;
  const rules = blockingRules(finding);
  const crawlers = describeCrawlers(finding, report, (agents) => audienceOf(agents, report));
  const isFixed = change === 'fixed';
  const told = examples.slice(0, severity === 'info' || isFixed ? EXAMPLES_OF_INFO : EXAMPLES);
  const more = told.length > 0 ? count - told.length : 0;
  // A lint finding's message is its first case.
  const shown = isLint(finding) ? told.slice(1) : told;
  const label = isFixed ? styled('green', 'fixed') : styled(COLOURS[severity], severity);
  return [
    `\n${label}  ${id}${change && !isFixed ? `  (${CHANGES[change].toLowerCase()})` : ''}\n`,
    paragraph([message, crawlers, describeTraffic(finding, report)].filter(Boolean).join(' ')),
    ...rules.slice(0, RULES).map((rule) => line(ruleCountText(rule, report), '    ')),
    rules.length > RULES
      ? line(
          `and ${counted(rules.length - RULES, 'smaller rule')}, in --format html or json`,
          '    ',
        )
      : '',
    ...shown.map((example) => exampleText(example, rules.length !== 1)),
    more > 0
      ? line(
          `and ${formatNumber(more)} more${isFixed ? '' : '; --format csv lists them all'}`,
          '    ',
        )
      : '',
    advice && !isFixed ? paragraph(advice) : '',
  ].join('');
}

const causeOf = ({ rule, file }: Example) =>
  rule && `${file ? `${file}, ` : ''}${describeRule(rule)}`;

function ruleCountText({ count, weight, ...cause }: RuleCount, { traffic }: AuditReport): string {
  const weighed = weight && traffic ? ` with ${describeWeight(weight, traffic.column)}` : '';
  return `${causeOf(cause)}  ${counted(count, 'URL')}${weighed}`;
}

function exampleText(example: Example, namesRule: boolean): string {
  const { url, linkedFrom = [], linkCount = linkedFrom.length } = example;
  const detail = detailOf(example);
  const parts = [
    url && shortened(url, 200),
    detail && shortened(detail, 400),
    namesRule && causeOf(example),
  ];
  const [source] = linkedFrom;
  const others = linkCount > 1 ? ` and ${counted(linkCount - 1, 'other page')}` : '';
  const links = source ? line(`linked from ${shortened(source, 200)}${others}`, '      ') : '';
  return line(parts.filter(Boolean).join('  '), '    ') + links;
}

function sectionLines(report: AuditReport): string[] {
  const shown = sectionsToShow(report.sections, report.totals, SECTIONS);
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

  const isPartial = pageCountOf(report) > pages.length;
  const lots = groupBy(pages, ({ verdicts }) =>
    textOf(verdicts.filter(({ agent }) => !settled.has(agent))),
  );
  const lines = [...lots].slice(0, LOTS_OF_PAGES).map(([text, alike]) => {
    const urls = alike.slice(0, PAGES_ALIKE).map(({ url }) => line(shortened(url, 200)));
    const more = alike.length - urls.length;
    // What the report does not list may be like these too.
    const rest = isPartial ? 'and others' : `and ${counted(more, 'more page')}`;
    return urls.join('') + (more > 0 ? line(rest) : '') + text;
  });
  if (isPartial) lines.unshift(paragraph(describeAllPages(report)));
  if (lots.size > LOTS_OF_PAGES) lines.push(line('and more, in --format html or json'));
  return common.length > 0 ? [...lines, line('Every page above'), textOf(common)] : lines;
}

/** The counts of all pages, listed or not, for the first crawler. */
function describeAllPages({ pages, crawl, agents: [agent = ''] }: AuditReport): string {
  const all = [
    ...pages.map((page) => ({ states: statesOf(page), count: 1 })),
    ...(crawl?.unlisted ?? []),
  ];
  const countOf = (holds: (states: PageStates) => boolean) =>
    formatNumber(all.reduce((sum, { states, count }) => sum + (holds(states) ? count : 0), 0));
  const counts = [
    `${countOf(({ indexable }) => indexable.includes(agent))} indexable`,
    `${countOf(({ blocked }) => blocked.includes(agent))} blocked`,
    `${countOf(({ noindex }) => noindex.includes(agent))} with a noindex`,
    `${countOf(({ failing }) => failing)} with an error`,
  ];
  return `Of ${countOf(() => true)} pages, for ${agent}: ${counts.join(', ')}. Some of them:`;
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
