import type { Command } from 'commander';
import { counted, shortened } from '../../common/words.ts';
import { findCrawler } from '../../crawlers/registry.ts';
import { type LogFile, replayLogs } from '../../logs/replay.ts';
import type { LogReport } from '../../logs/report.ts';
import { parse } from '../../match/robots.ts';
import { toJson } from '../../report/safe-text.ts';
import { configOption, projectSite } from '../config.ts';
import { checkedSomething, foundSomething, notChecked, withGaps } from '../exit.ts';
import { insistOnRules } from '../file-warnings.ts';
import { chunksOf, nameOfInput, STANDARD_INPUT } from '../input.ts';
import { writeLogsCsv } from '../logs/csv.ts';
import { logsText } from '../logs/text.ts';
import { warn } from '../messages.ts';
import { addNetworkOptions, type NetworkOptions } from '../network-options.ts';
import { addReportOptions, agentOption, type RowFormat, warnOfMisspeltAgents } from '../options.ts';
import { write } from '../output.ts';
import { showProgress } from '../progress.ts';
import { withRemedy } from '../remedies.ts';
import { readSources, siteOrigin } from '../source.ts';
import { identityAt, statsIfPresent } from '../used-files.ts';

interface Options extends NetworkOptions {
  robots?: string;
  draft?: string;
  agent?: string[];
  site?: string;
  config?: string;
  format: RowFormat;
}

export function define(command: Command): void {
  command
    .summary('see which crawlers in your access logs kept to the rules')
    .description(
      "Judge each crawler's requests in Apache or nginx combined logs: which broke the rules, how fast they came, which rules were hit, and what a draft would cut off.",
    )
    .argument('<file...>', 'logs, gzipped or not, in any order, or - for standard input')
    .option(
      '-r, --robots <source>',
      "today's robots.txt: a file, a site, or - (default: --site, or your project’s site)",
    )
    .option('--draft <source>', 'a new robots.txt: show what it would cut off and open')
    .addOption(agentOption('all'))
    .option('--site <url>', "the site that the file is for; other hosts' lines are left out")
    .addOption(configOption());
  addReportOptions(command);
  addNetworkOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  robotskit logs /var/log/nginx/access.log* --robots example.com
  robotskit logs access.log --robots robots.txt --draft draft.txt --agent Googlebot

Exits 1 if a rule was broken or the draft cuts something off, and 2 if not all could be read.`,
    )
    .action(replay);
}

async function replay(paths: string[], options: Options): Promise<void> {
  const source = options.robots ?? options.site ?? (await projectSite(options.config));
  if (source === undefined)
    throw new Error('Say which robots.txt file to judge by, with --robots.');
  const sources: [string, ...string[]] = [source];
  if (options.draft !== undefined) sources.push(options.draft);
  if ([...paths, ...sources].filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new Error('Only one of the logs and the files can be standard input.');
  }
  const doubtfulNames = warnOfMisspeltAgents(options.agent ?? []);
  for (const agent of options.agent ?? []) {
    if (findCrawler(agent)?.controlOnly) warn(`${agent} never fetches, so it is in no log.`);
  }
  const [today, draft] = await readSources(sources, options);
  const areSound = (draft ? [today, draft] : [today]).map(insistOnRules).every(Boolean);

  const report = await replayLogs(logsAt(paths), {
    robots: parse(today.bytes),
    draft: draft && parse(draft.bytes),
    agents: options.agent,
    site: options.site
      ? siteOrigin(options.site)
      : (today.site ?? (await projectSite(options.config))),
  });
  if (report.crawlers.some(({ broke, draft }) => broke > 0 || draft?.cutOff)) {
    foundSomething();
  }
  if (areSound && report.from !== null) checkedSomething();
  if (doubtfulNames.length > 0 && report.crawlers.length === 0) {
    notChecked('No request was judged, and a name given with --agent may be mistyped.');
  }
  reportGaps(report);
  if (options.format === 'json')
    await write(`${toJson(withGaps({ ...report, complete: report.complete && areSound }))}\n`);
  else if (options.format === 'csv') await writeLogsCsv(report);
  else await write(logsText(report));
}

function logsAt(paths: readonly string[]): LogFile[] {
  // Overlapping globs, or a link to the newest log, name a file twice, which would make each of its requests look too soon.
  const distinct = [...new Map(paths.map((path) => [identityAt(path) ?? path, path])).values()];
  const total = distinct.reduce((sum, path) => sum + Number(statsIfPresent(path)?.size ?? 0), 0);
  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  let done = 0;
  async function* withProgress(path: string) {
    for await (const chunk of chunksOf(path)) {
      done += chunk.length;
      showProgress(megabytes(done), megabytes(Math.max(done, total)), 'MB');
      yield chunk;
    }
  }
  return distinct.map((path) => ({ name: nameOfInput(path), chunks: withProgress(path) }));
}

function reportGaps({ unreadable, lines, findings }: LogReport): void {
  for (const { file, line, problem, text } of unreadable) {
    notChecked(`${file}, line ${line}: ${problem}.\n${shortened(text, 120)}`);
  }
  if (lines.unreadable > unreadable.length) {
    notChecked(`${counted(lines.unreadable, 'line')} in all could not be read.`);
  }
  for (const problem of findings.problems) notChecked(withRemedy(problem));
}
