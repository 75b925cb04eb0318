import { readCombined } from './combined.ts';
import type { LogFormats } from './format.ts';
import { Ledger, type ReplayOptions } from './ledger.ts';
import { type LogFinding, logFinding } from './messages.ts';
import { type LogFile, readLog } from './read-log.ts';
import { isoTime, type LogCrawler, type LogReport } from './report.ts';
import { MAX_DRAFT_CHANGES } from './tally.ts';
import { MAX_UNKNOWN_BOTS, OTHER_BOTS } from './visitors.ts';

export type { LogFile };

const FORMATS: LogFormats = [readCombined];

/**
 * Judges the crawlers' requests in Apache and nginx combined logs, given in any order. What cannot
 * be read is in the report. It throws if the logs hold several hosts and `site` is not given.
 */
export const replayLogs = (logs: Iterable<LogFile>, options: ReplayOptions): Promise<LogReport> =>
  replayInFormats(FORMATS, logs, options);

export async function replayInFormats(
  formats: LogFormats,
  logs: Iterable<LogFile>,
  options: ReplayOptions,
): Promise<LogReport> {
  const ledger = new Ledger(options);
  const problems: LogFinding[] = [];
  for (const log of logs) {
    const problem = await readLog(log, formats, ledger);
    if (problem) problems.push(problem);
  }
  problems.push(...hostProblems(ledger));
  if (problems.length === 0) problems.push(...emptinessProblems(ledger));

  const { lines, from, to, unreadable } = ledger;
  const crawlers = ledger.visitors.tallies
    .filter(({ requests }) => requests > 0)
    .map((tally) => tally.result(options.draft !== undefined))
    .sort((a, b) => b.broke - a.broke || b.requests - a.requests || (a.name < b.name ? -1 : 1));
  const notes = notesOn(crawlers, ledger);
  return {
    complete: lines.unreadable === 0 && problems.length === 0,
    lines,
    from: from <= to ? isoTime(from) : null,
    to: from <= to ? isoTime(to) : null,
    crawlers,
    rules: [...ledger.hitsByLine.values()].sort((a, b) => a.line - b.line),
    otherHosts: [...ledger.hosts.others],
    unreadable,
    problems: problems.map(({ message }) => message),
    notes: notes.map(({ message }) => message),
    findings: { problems, notes },
  };
}

/** One empty log among several is normal, straight after they are rotated. */
function emptinessProblems({ lines }: Ledger): LogFinding[] {
  if (lines.crawlers + lines.otherCrawlers + lines.browsers + lines.unreadable > 0) return [];
  return [logFinding(lines.noUserAgent > 0 ? 'no-user-agents' : 'no-requests')];
}

function hostProblems({ hosts, lines, from, to }: Ledger): LogFinding[] {
  const others = { hosts: [...hosts.others] };
  if (hosts.needsSite) return [logFinding('unplaced-hosts', others)];
  return lines.otherHosts === 0 || from <= to ? [] : [logFinding('only-other-hosts', others)];
}

function notesOn(crawlers: readonly LogCrawler[], { budget }: Ledger): LogFinding[] {
  const notes: LogFinding[] = [logFinding('forged-headers'), logFinding('judged-by-today')];
  if (crawlers.some(({ pace }) => pace)) notes.push(logFinding('whole-seconds'));
  if (crawlers.some(({ pace }) => pace?.complete === false)) {
    notes.push(logFinding('pace-incomplete'));
  }
  if (crawlers.some(({ name }) => name === OTHER_BOTS)) {
    notes.push(logFinding('too-many-bots', { limit: MAX_UNKNOWN_BOTS, name: OTHER_BOTS }));
  }
  if (budget.changes < 0) notes.push(logFinding('too-many-changes', { limit: MAX_DRAFT_CHANGES }));
  return notes;
}
