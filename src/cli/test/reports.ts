import type { ExpectationReport, Failure } from '../../analysis/expectations/check.ts';
import { counted, formatNumber, shortened } from '../../common/words.ts';
import { profileOf } from '../../crawlers/agent.ts';
import { annotation } from '../../report/annotations.ts';
import { ruleText } from '../../report/check-row.ts';
import { describeAudience } from '../../report/diff-view.ts';
import { printable, toJson } from '../../report/safe-text.ts';
import { styled, write } from '../output.ts';
import { writeCsvTable } from '../rows.ts';

type PlacedFailure = Omit<Failure, 'keys'> & { readonly source: string; readonly line: number };

/** A report with files and lines in place of keys. */
export interface TestRun extends Omit<ExpectationReport, 'failures' | 'warnings'> {
  readonly expectations: string;
  readonly robots: string;
  readonly failures: readonly PlacedFailure[];
}

const MAX_TEXT = 200;
const MAX_SHOWN = 50;

/** Each writes a run in one format. */
export const REPORTS = {
  text: (run: TestRun) => {
    const shown = run.failures.slice(0, MAX_SHOWN).map((failure) => textOf(failure, run));
    return write([...shown, summaryLine(run)].join('\n'));
  },
  json: (run: TestRun) => write(`${toJson(run)}\n`),
  csv: (run: TestRun) => writeCsvTable(CSV_HEADER, csvRowsOf(run)),
  github: (run: TestRun) => write(annotationsOf(run).join('') + summaryLine(run)),
};

const CSV_HEADER = [
  'outcome',
  'source',
  'line',
  'message',
  'entry',
  'expected',
  'example',
  'ruleLine',
  'agents',
];

function csvRowsOf(run: TestRun) {
  // With no row, a file that is no robots.txt would look like a pass.
  if (run.problem) {
    const row = ['fail', run.expectations, 1, `${run.robots} ${run.problem}.`];
    return [CSV_HEADER.map((_, column) => row[column])];
  }
  return run.failures.map((failure) => {
    const { outcome, source, line, entry, expected, example, rule, agents, moreAgents } = failure;
    const message = evidenceOf(failure, run);
    const names = agents.join(', ') + (moreAgents ? ` and ${formatNumber(moreAgents)} more` : '');
    return [outcome, source, line, message, entry, expected, example, rule?.line, names];
  });
}

function claimOf({ entry, expected, agents }: PlacedFailure): string {
  return `${shortened(entry, MAX_TEXT)} should be ${expected} for ${describeAudience(agents)}`;
}

function evidenceOf(
  { example, expected, rule, agents }: PlacedFailure,
  { robots }: TestRun,
): string {
  if (example === undefined) return 'The rules are too intricate to prove or disprove that.';
  const verdict = `${shortened(example, MAX_TEXT)} is ${expected === 'allowed' ? 'blocked' : 'allowed'}`;
  if (!rule) {
    const advice = agents.every((agent) => !profileOf(agent).chain.includes('*'))
      ? ' These crawlers never read the * group: name them in a group, or in exceptAgents.'
      : '';
    return `${verdict}: no rule of ${robots} applies to it.${advice}`;
  }
  return `${verdict} by line ${rule.line} of ${robots}: ${ruleText(rule, MAX_TEXT)}`;
}

function textOf(failure: PlacedFailure, run: TestRun): string {
  const { outcome, source, line } = failure;
  const label = styled(['bold', outcome === 'fail' ? 'red' : 'yellow'], outcome);
  return `${label} ${printable(`${source}:${line}: ${claimOf(failure)}`)}\n  ${printable(evidenceOf(failure, run))}\n`;
}

function annotationsOf(run: TestRun): string[] {
  const error = (source: string, line: number, message: string) =>
    annotation({ source, line, rule: 'test', severity: 'error', message });
  if (run.problem) return [error(run.expectations, 1, `${run.robots} ${run.problem}.`)];
  return run.failures
    .slice(0, MAX_SHOWN)
    .map((failure) =>
      error(failure.source, failure.line, `${claimOf(failure)}. ${evidenceOf(failure, run)}`),
    );
}

function summaryLine({ outcome, problem, entries, passed, failures, robots }: TestRun): string {
  const all = counted(entries, 'entry', 'entries');
  const hidden = failures.length - MAX_SHOWN;
  const more =
    hidden > 0 ? ` ${counted(hidden, 'failure')} not shown; --format csv lists them.` : '';
  const summary = problem
    ? `Failed: ${robots} ${problem}. No entry was tried.`
    : outcome === 'pass'
      ? `Passed: ${all} proved against ${robots}.`
      : `${outcome === 'fail' ? 'Failed' : 'Unknown'}: ${formatNumber(entries - passed)} of ${all} could not be proved against ${robots}.${more}`;
  return `${printable(summary)}\n`;
}
