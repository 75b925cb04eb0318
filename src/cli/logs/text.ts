import { counted, formatNumber, shortened } from '../../common/words.ts';
import type { DraftChange, LogCrawler, LogPace, LogReport } from '../../logs/report.ts';
import { OTHER_BOTS } from '../../logs/visitors.ts';
import type { RuleLine } from '../../match/policy.ts';
import { ruleText } from '../../report/check-row.ts';
import { printable } from '../../report/safe-text.ts';
import { closingLine, coverage } from '../exit.ts';
import { styled, wrapped } from '../output.ts';
import { table } from '../table.ts';
import { LINE_KINDS, remarksOn } from './words.ts';

const MAX_ROWS = 40;

export function logsText(report: LogReport): string {
  const { crawlers, rules, notes, from } = report;
  // With no line read, a table of unhit rules would mislead.
  if (from === null) return summary(report) + closingLine();
  const parts = [summary(report), crawlerTable(crawlers), offences(crawlers)];
  if (crawlers.some(({ draft }) => draft)) {
    parts.push(changes(crawlers, 'cut-off'), changes(crawlers, 'opened'));
  }
  const hits = rules.map((rule) => [rule.line, rule.hits, ruleText(rule, 90)]);
  parts.push(
    table(['Line', 'Hits', 'Rule'], hits),
    notes.map((note) => wrapped(note, '')).join(''),
  );
  return parts.filter((part) => part).join('\n') + closingLine();
}

function summary({ lines, from, to, otherHosts }: LogReport): string {
  const kinds = Object.entries(LINE_KINDS).map(([key, words]) => {
    return { count: lines[key as keyof typeof LINE_KINDS], words };
  });
  const total = kinds.reduce((sum, { count }) => sum + count, 0);
  const shown = kinds.filter(({ count }, i) => count > 0 || i === 0);
  return [
    `${counted(total, 'line')}${from ? `, ${from} to ${to}` : ''}`,
    shown.map(({ count, words }) => `${formatNumber(count)} ${words}`).join(', '),
    ...(otherHosts.length > 0 ? [`Hosts left out: ${printable(otherHosts.join(', '))}`] : []),
  ]
    .map((line) => wrapped(line, ''))
    .join('');
}

/** It is left unsaid if part of the logs or the files went unread. */
const allClear = (sentence: string) => (coverage() === 'all' ? `${sentence}\n` : '');

const firstOf = <Item>(items: readonly Item[]) => items.slice(0, MAX_ROWS);
const restOf = ({ length }: readonly unknown[]) =>
  length > MAX_ROWS
    ? `… and ${formatNumber(length - MAX_ROWS)} more; --format json or csv lists all\n`
    : '';
const cited = (rule: RuleLine) => `line ${rule.line}, ${printable(ruleText(rule, 90))}`;

function paceText(pace: LogPace | null): string {
  if (!pace) return 'none';
  const { crawlDelay, tooSoon } = pace;
  return `${crawlDelay} s, ${tooSoon === null ? 'too short to check' : `${formatNumber(tooSoon)} too soon`}`;
}

function crawlerTable(crawlers: readonly LogCrawler[]): string {
  const rows = firstOf(crawlers).map((crawler) => {
    const { name, requests, broke, pace } = crawler;
    return [
      shortened(name, 32),
      requests,
      broke,
      name === OTHER_BOTS ? 'not checked' : paceText(pace),
      remarksOn(crawler),
    ];
  });
  return table(['Crawler', 'Requests', 'Broke rules', 'Crawl-delay', ''], rows) + restOf(crawlers);
}

function offences(crawlers: readonly LogCrawler[]): string {
  const offenders = crawlers.filter(({ broke }) => broke > 0);
  if (crawlers.length === 0) return 'No request came from a crawler that was asked about.\n';
  if (offenders.length === 0) return allClear('No request broke the rules.');
  let text = `${styled(['bold', 'red'], 'Broke the rules')}\n`;
  for (const { name, broke, examples } of firstOf(offenders)) {
    text += `  ${printable(name)}: ${counted(broke, 'request')}\n`;
    for (const { url, rule, file, line } of examples) {
      const place = styled('dim', `(${printable(file)}:${line})`);
      text += `    ${printable(url)}  ${rule ? cited(rule) : ''}  ${place}\n`;
    }
  }
  return text + restOf(offenders);
}

function changes(crawlers: readonly LogCrawler[], kind: DraftChange['change']): string {
  const isCut = kind === 'cut-off';
  const total = crawlers.reduce(
    (sum, { draft }) => sum + ((isCut ? draft?.cutOff : draft?.opened) ?? 0),
    0,
  );
  if (total === 0) return isCut ? allClear('The draft would cut off none of these requests.') : '';
  const all = crawlers
    .flatMap(({ name, draft }) => (draft?.changes ?? []).map((change) => ({ name, ...change })))
    .filter(({ change }) => change === kind)
    .sort((a, b) => b.requests - a.requests);
  const title = `The draft would ${isCut ? 'cut off' : 'open'} ${counted(total, 'request')}`;
  let text = `${styled(['bold', isCut ? 'red' : 'green'], title)}\n`;
  for (const { name, requests, rule, examples } of firstOf(all)) {
    const cause = `${isCut ? "by the draft's" : 'blocked today by'} ${cited(rule)}`;
    text += `  ${printable(name)}: ${counted(requests, 'request')}, ${cause}\n`;
    for (const { url } of examples) text += `    ${printable(url)}\n`;
  }
  return text + restOf(all);
}
