import { formatNumber } from '../common/words.ts';
import { BrokenLog, readBytes } from './bytes.ts';
import { Ledger, type ReplayOptions } from './ledger.ts';
import { LineSplitter } from './lines.ts';
import { isoTime, type LogCrawler, type LogReport } from './report.ts';
import { MAX_DRAFT_CHANGES } from './tally.ts';
import { MAX_UNKNOWN_BOTS, OTHER_BOTS } from './visitors.ts';

const MAX_UNPARSED_LEADING_LINES = 100_000;
const MAX_UNBROKEN_MEGABYTES = 256;

export interface LogFile {
  /** For messages and examples. */
  readonly name: string;
  /** Its bytes, gzipped or not, such as a stream. */
  readonly chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/**
 * Judges the crawlers' requests in Apache and nginx combined logs, given in any order. What cannot
 * be read is in the report. It throws if the logs hold several hosts and `site` is not given.
 */
export async function replayLogs(
  logs: Iterable<LogFile>,
  options: ReplayOptions,
): Promise<LogReport> {
  const ledger = new Ledger(options);
  const problems: string[] = [];
  for (const { name, chunks } of logs) {
    ledger.startFile(name);
    const splitter = new LineSplitter((line) => ledger.add(line));
    try {
      await readBytes(name, chunks, (text) => {
        splitter.write(text);
        insistOnLog(name, splitter, ledger);
      });
    } catch (error) {
      if (!(error instanceof BrokenLog)) throw error;
      problems.push(error.message);
    }
    ledger.add(splitter.unfinished);
  }
  problems.push(...hostProblems(ledger));
  if (problems.length === 0) problems.push(...emptinessProblems(ledger));

  const { lines, from, to, unreadable } = ledger;
  const crawlers = ledger.visitors.tallies
    .filter(({ requests }) => requests > 0)
    .map((tally) => tally.result(options.draft !== undefined))
    .sort((a, b) => b.broke - a.broke || b.requests - a.requests || (a.name < b.name ? -1 : 1));
  return {
    complete: lines.unreadable === 0 && problems.length === 0,
    lines,
    from: from <= to ? isoTime(from) : null,
    to: from <= to ? isoTime(to) : null,
    crawlers,
    rules: [...ledger.hitsByLine.values()].sort((a, b) => a.line - b.line),
    otherHosts: [...ledger.hosts.others],
    unreadable,
    problems,
    notes: notesOn(crawlers, ledger),
  };
}

/** A log may be of any length, so only its content can show that reading on is pointless. */
function insistOnLog(
  name: string,
  { unbroken }: LineSplitter,
  { unparsedLeadingLines }: Ledger,
): void {
  if (unbroken > MAX_UNBROKEN_MEGABYTES * 1e6) {
    throw new BrokenLog(
      `Stopped reading ${name}: it has no line break in ${MAX_UNBROKEN_MEGABYTES} MB.`,
    );
  }
  if (unparsedLeadingLines > MAX_UNPARSED_LEADING_LINES) {
    throw new BrokenLog(
      `Stopped reading ${name}: none of its first ${formatNumber(MAX_UNPARSED_LEADING_LINES)} lines could be read as a request.`,
    );
  }
}

/** One empty log among several is normal, straight after they are rotated. */
function emptinessProblems({ lines }: Ledger): string[] {
  if (lines.crawlers + lines.otherCrawlers + lines.browsers + lines.unreadable > 0) return [];
  if (lines.noUserAgent > 0) return ['No request has a User-Agent header, so none was judged.'];
  return ['The logs hold no request for a URL, so nothing was judged.'];
}

function hostProblems({ hosts, lines, from, to }: Ledger): string[] {
  const others = [...hosts.others].join(', ');
  if (hosts.hasDoubts) {
    return [
      `Some requests name a host (${others}), and were not judged since it may be another site. Say which site the file is for (--site).`,
    ];
  }
  if (lines.otherHosts === 0 || from <= to) return [];
  return [`Every line is for another host (${others}). Name the site as the logs do (--site).`];
}

function notesOn(crawlers: readonly LogCrawler[], { budget }: Ledger): string[] {
  const notes = [
    "User-Agent headers can be forged: check a request's address before you blame a crawler.",
    "Requests are judged by today's file, which may not be the one that a crawler had at the time.",
  ];
  if (crawlers.some(({ pace }) => pace)) {
    notes.push(
      'Timestamps are whole seconds, so a request counts as too soon only if rounding cannot explain it. nginx stamps the end of a request, so a slow answer can shorten a gap.',
    );
  }
  if (crawlers.some(({ pace }) => pace?.complete === false)) {
    notes.push('The logs span too long a time to check the pace of every request.');
  }
  if (crawlers.some(({ name }) => name === OTHER_BOTS)) {
    notes.push(
      `Unknown bots after the first ${formatNumber(MAX_UNKNOWN_BOTS)} are each judged by their own token, but counted together as ${OTHER_BOTS}, without a pace.`,
    );
  }
  if (budget.changes < 0) {
    notes.push(
      `The draft's totals are whole, but only ${formatNumber(MAX_DRAFT_CHANGES)} changes are listed.`,
    );
  }
  return notes;
}
