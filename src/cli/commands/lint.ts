import { type Command, InvalidArgumentError } from 'commander';
import type { RobotsFile } from '../../check/robots-file.ts';
import { LintContext, type LintOptions } from '../../lint/context.ts';
import { findingsOf, problemOf } from '../../lint/lint.ts';
import { notFullyChecked } from '../../lint/rules/effects/not-fully-checked.ts';
import type { LintRow } from '../../report/lint-row.ts';
import { foreignKindOf } from '../../syntax/file-kind.ts';
import { configOption, loadConfig } from '../config.ts';
import { checkedSomething, coverage, foundSomething, notChecked } from '../exit.ts';
import { problemsOf } from '../file-warnings.ts';
import { ROW_WRITERS } from '../lint/rows.ts';
import { settingsOf } from '../lint/settings.ts';
import type { Tally } from '../lint/text.ts';
import { addNetworkOptions, type NetworkOptions } from '../network-options.ts';
import { addReportOptions } from '../options.ts';
import { write } from '../output.ts';
import { withRemedy } from '../remedies.ts';
import {
  forEachSource,
  reportFailure,
  sourcesFrom,
  warnOfMisnamedFile,
} from '../robots-sources.ts';
import { sourceReader } from '../source.ts';

interface Options extends NetworkOptions {
  format: 'text' | keyof typeof ROW_WRITERS;
  info?: boolean;
  expectClosed?: boolean;
  rule?: LintOptions['rules'];
  fix?: boolean;
  unsafe?: boolean;
  site?: string;
  config?: string;
}

export function define(command: Command): void {
  command
    .summary('find the mistakes in a file, and fix them')
    .description(
      'List the mistakes in robots.txt files, ranked by what real crawlers do about them.',
    )
    .argument(
      '[source...]',
      'files, sites, or - for standard input (default: your project’s files)',
    )
    .option('--info', 'also show what is untidy but harmless')
    .option('--expect-closed', 'the site is meant to be closed to search engines')
    .option('--rule <name=setting>', 'off, error, warning or info; repeat it for several', ruleFlag)
    .option('--fix', 'apply the fixes that are proved to change nothing for any crawler')
    .option('--unsafe', 'with --fix: also those that change verdicts, and print what changed')
    .option('--site <url>', 'the site that the files belong to')
    .addOption(configOption());
  command.hook('preAction', refuseFixingToOutput);
  addReportOptions(command, ['text', ...Object.keys(ROW_WRITERS)], { showsGaps: false });
  addNetworkOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  robotskit lint example.com
  robotskit lint public/robots.txt --fix
  robotskit lint -o robots.sarif

Exits 1 for an error, and 2 if a source could not be read.`,
    )
    .action(lintSources);
}

/** Other tools write the fixed file to -o, and someone who expects that would lose the original. */
function refuseFixingToOutput(command: Command): void {
  const { fix, output = '-' } = command.opts();
  const isPlainlyReport =
    command.getOptionValueSource('format') !== 'default' ||
    /^-$|\.(?:json|csv|sarif)$/i.test(output);
  if (!fix || isPlainlyReport) return;
  throw new Error(
    `--fix would replace the file itself: --output is for the report, not the fixed file. To keep the original, copy it to ${output} and fix the copy. For a report, add --format text.`,
  );
}

function ruleFlag(text: string, earlier: LintOptions['rules'] = {}): LintOptions['rules'] {
  const [, name, setting] = /^([^=]+)=(off|error|warning|info)$/.exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError('Write NAME=off, NAME=error, NAME=warning or NAME=info.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} was given twice.`);
  return { ...earlier, [name]: setting as 'off' };
}

async function lintSources(typed: string[], options: Options): Promise<void> {
  const { format, fix, unsafe } = options;
  if (unsafe && !fix) throw new Error('--unsafe goes with --fix.');
  const config = await loadConfig({ path: options.config, mayRunCode: true });
  const settings = settingsOf(options, config);
  const showsInfo = options.info ?? config?.lint?.info ?? false;
  const sources = sourcesFrom(typed, config);
  const read = await sourceReader(sources, options);
  const text = format === 'text' ? await import('../lint/text.ts') : undefined;
  const tally: Tally = { error: 0, warning: 0, info: 0, sources: 0, safeFixes: 0, unsafeFixes: 0 };
  const allRows: LintRow[][] = [];

  await forEachSource(sources, async (source) => {
    let file = await read(source);
    if (!file.site) warnOfMisnamedFile(source);
    if (fix) {
      const { fixFile } = await import('../lint/fix-file.ts');
      const account = await fixFile(source, { ...settings, unsafe }).catch(reportFailure);
      if (account) {
        if (text) await write(account);
        else process.stderr.write(account);
        file = await read(source);
      }
    }
    const context = new LintContext(file.bytes, { ...settings, ...servingOf(file) });
    const findings = findingsOf(context);
    const isFixable = !file.site && !foreignKindOf(file.bytes);
    tally.sources++;
    for (const { severity, fix: offer } of findings) {
      tally[severity]++;
      if (!offer || !isFixable) continue;
      if (offer.isSafe ? !fix : !unsafe) tally[offer.isSafe ? 'safeFixes' : 'unsafeFixes']++;
    }
    if (tally.error > 0) foundSomething();
    // An HTML page is an error that lint itself reports, but a locked door is no finding.
    const isUnseen = file.isDoubtful && !findings.some(({ severity }) => severity === 'error');
    const unfinished = findings.find(({ rule }) => rule === notFullyChecked.name);
    if (unfinished) notChecked(`${file.name}: ${unfinished.message}`);
    if (isUnseen) notChecked(problemsOf(file));
    else checkedSomething();
    const rows = findings
      .filter(({ severity }) => showsInfo || severity !== 'info')
      .map((finding) => ({
        source: file.name,
        ...problemOf(finding, context.document),
        message: withRemedy(finding),
      }));
    if (text) await write(text.problemsText(rows, context.document));
    else allRows.push(rows);
  });
  // An empty list of problems cannot say that something is missing, and would pass for a clean one.
  const wouldLookClean = (format === 'json' || format === 'csv') && allRows.flat().length === 0;
  if (coverage() !== 'all' && (tally.sources === 0 || wouldLookClean)) return;
  if (format !== 'text') await ROW_WRITERS[format](allRows.flat());
  else if (text) await write(text.summaryText(tally, showsInfo));
}

function servingOf({ name, fetch, state }: RobotsFile): LintOptions {
  if (!fetch) return {};
  const { status, message, contentType, url, redirects } = fetch;
  if (status === undefined || state === 'no-answer') {
    throw new Error(`Could not fetch ${name}: ${message}.`);
  }
  return { url: name, response: { status, contentType, url, redirects } };
}
