import type { Command } from 'commander';
import { diffParsed } from '../../analysis/diff.ts';
import type { CountedDiff } from '../../analysis/url-tally.ts';
import { countChanges } from '../../check/count-changes.ts';
import { parse } from '../../match/robots.ts';
import { diffMarkdown } from '../../report/diff-markdown.ts';
import { viewOfDiff } from '../../report/diff-view.ts';
import { printable, toJson } from '../../report/safe-text.ts';
import { readTargets } from '../check/targets.ts';
import { unjudgedReporter } from '../check/unjudged.ts';
import { configOption, projectSite, projectSiteNote } from '../config.ts';
import { writeDiffCsv } from '../diff/csv.ts';
import { diffText } from '../diff/text.ts';
import { checkedSomething, foundSomething, headline, notChecked, withGaps } from '../exit.ts';
import { insistOnRules } from '../file-warnings.ts';
import { STANDARD_INPUT } from '../input.ts';
import { addNetworkOptions, type NetworkOptions } from '../network-options.ts';
import {
  addListOptions,
  addReportOptions,
  agentOption,
  type ListOptions,
  warnOfMisspeltAgents,
} from '../options.ts';
import { write } from '../output.ts';
import { readSources, siteOrigin } from '../source.ts';

interface Options extends NetworkOptions, ListOptions {
  agent?: string[];
  site?: string;
  config?: string;
  format: 'text' | 'json' | 'csv' | 'markdown';
}

export function define(command: Command): void {
  command
    .summary('prove what a change to a file does, for all URLs')
    .description(
      'List the URLs that become blocked or allowed, for every crawler, each kind with an example and both deciding lines; or prove that none does.',
    )
    .argument('<old>', 'a robots.txt file, a site, or - for standard input')
    .argument('<new>', 'the same')
    .addOption(agentOption('all'));
  addListOptions(command)
    .option('--site <url>', "the site that the files belong to; the list's other URLs are left out")
    .addOption(configOption());
  addReportOptions(command, ['text', 'json', 'csv', 'markdown']);
  addNetworkOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  robotskit diff example.com draft.txt
  robotskit diff old.txt new.txt --urls export.csv -o changes.md
  git show main:robots.txt | robotskit diff - robots.txt --format markdown

Exits 1 if anything changes, and 2 if that could not be settled.`,
    )
    .action(compare);
}

async function compare(oldSource: string, newSource: string, options: Options): Promise<void> {
  if (
    [oldSource, newSource, ...(options.urls ?? [])].filter((path) => path === STANDARD_INPUT)
      .length > 1
  ) {
    throw new Error('Only one of the files and the list can be standard input.');
  }
  const doubtfulNames = warnOfMisspeltAgents(options.agent ?? []);
  const [oldFile, newFile] = await readSources([oldSource, newSource], options);
  const areSound = [oldFile, newFile].map(insistOnRules).every(Boolean);
  if (areSound) checkedSomething();
  const fetchedFrom = [...new Set([oldFile.site, newFile.site])].filter((site) => site);
  const stated = options.site ? siteOrigin(options.site) : undefined;
  const implied = fetchedFrom.length === 1 ? fetchedFrom[0] : undefined;
  const site = stated ?? (fetchedFrom.length === 0 ? await projectSite(options.config) : implied);
  // One address for both, so that the same relative sitemap is no change.
  const [before, after] = [
    parse(oldFile.bytes, { url: site }),
    parse(newFile.bytes, { url: site }),
  ];

  const compared = diffParsed(before, after, { agents: options.agent });
  const siteNote = site && !stated && !implied ? projectSiteNote(options.config) : undefined;
  const unjudged = unjudgedReporter(options.urls, siteNote);
  const result: CountedDiff = options.urls
    ? await countChanges(compared, readTargets([], options, { columns: true }), {
        site,
        onUnjudged: unjudged.add,
      })
    : compared.diff;
  unjudged.end();
  if (result.outcome === 'different') foundSomething();
  if (result.outcome === 'unknown') {
    notChecked(
      'The rules are too intricate to prove that nothing changes. Try your own URLs with --urls.',
    );
  }
  if (result.outcome === 'same' && !areSound) {
    throw new Error('Nothing was proved, since the rules of a file were not seen.');
  }

  if (options.format === 'json') return write(`${toJson(withGaps(result))}\n`);
  if (options.format === 'csv') return writeDiffCsv(result);
  const view = viewOfDiff(result, before, after, {
    isLimited: options.agent !== undefined,
    fullList: '--format json',
  });
  const isAllClear = result.outcome === 'same';
  const shown = {
    ...view,
    caveats: [...doubtfulNames.map(printable), ...view.caveats],
    headline:
      result.outcome === 'unknown' ? view.headline : headline(view.headline, { isAllClear }),
  };
  return write(options.format === 'markdown' ? diffMarkdown(shown) : diffText(shown));
}
