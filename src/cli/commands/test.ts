import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { checkItems } from '../../analysis/expectations/check.ts';
import { ExpectationError, type Remark } from '../../analysis/expectations/mistakes.ts';
import { readExpectations } from '../../analysis/expectations/read.ts';
import { otherContentIn } from '../../analysis/other-content.ts';
import { parse } from '../../match/robots.ts';
import { configOption, loadConfig, projectSiteNote } from '../config.ts';
import { type DataFile, readDataFile } from '../data-file.ts';
import { checkedSomething, foundSomething, notChecked } from '../exit.ts';
import { problemsOf } from '../file-warnings.ts';
import { nameOfInput, STANDARD_INPUT } from '../input.ts';
import { warn } from '../messages.ts';
import { addNetworkOptions, type NetworkOptions } from '../network-options.ts';
import { addReportOptions } from '../options.ts';
import { siteOrigin, urlOfSource } from '../source.ts';
import { defaultSource, expectationsPath, placeIn, readRobots } from '../test/files.ts';
import { REPORTS } from '../test/reports.ts';

interface Options extends NetworkOptions {
  robots?: string;
  site?: string;
  init?: boolean;
  force?: boolean;
  config?: string;
  format: keyof typeof REPORTS;
}

interface Sites {
  readonly origins: readonly string[];
  /** Says where the site comes from, if the user did not type it. */
  readonly note: string | undefined;
}

const MAX_MISTAKES_SHOWN = 20;

export function define(command: Command): void {
  command
    .summary('prove that a file or a site does what you expect')
    .description(
      'Prove, for every URL that an entry covers, that the crawlers you list are allowed or blocked.',
    )
    .argument('[expectations]', 'a YAML or JSON file, or - (default: expectations.yaml)')
    .option(
      '-r, --robots <source>',
      'a file, a site, or - (default: your project’s file, or else its site)',
    )
    .option('--site <url>', 'the site that full URLs belong to')
    .addOption(
      new Option('--init', 'write the expectations from the current file').conflicts([
        'output',
        'format',
      ]),
    )
    .option('--force', 'with --init: replace existing expectations')
    .addOption(configOption());
  addReportOptions(command, Object.keys(REPORTS));
  addNetworkOptions(command)
    .addHelpText(
      'after',
      `
Expectations:
  - agents: [Googlebot, ai-search]   # names, purposes or "*"
    allowed: [/, /products/*]
    blocked: [/admin/*]
    except: [/admin/help*]

Examples:
  robotskit test --init
  robotskit test --robots example.com --format github
  robotskit test -o failures.csv

Exits 1 if an entry fails, and 2 if one could not be settled or the file could not be fetched.`,
    )
    .action(run);
}

async function run(typed: string | undefined, options: Options): Promise<void> {
  if (options.force && !options.init) throw new Error('--force goes with --init.');
  const config = await loadConfig({ path: options.config, mayRunCode: true });
  const statedSite = options.site ?? config?.site;
  const site = statedSite && siteOrigin(statedSite);
  const path = expectationsPath(typed);
  const source = options.robots ?? defaultSource(config, site);
  if (options.init) return initialise(path, source, options);
  if (typed === undefined && !existsSync(path)) {
    throw new Error(`Found no ${path}. To write one from the current file, add --init.`);
  }
  if (path === STANDARD_INPUT && source === STANDARD_INPUT) {
    throw new Error('Only one of the expectations and the file can be standard input.');
  }
  // A preview of the site is tested with the real one's URLs, or with its own.
  const origins = [site, urlOfSource(source)].flatMap((url) => (url ? siteOrigin(url) : []));
  const note = site && options.site === undefined ? projectSiteNote(options.config) : undefined;
  return prove(path, source, { origins: [...new Set(origins)], note }, options);
}

async function initialise(path: string, source: string, options: Options): Promise<void> {
  const { file, absence } = await readRobots(source, options);
  const robots = parse(file.bytes);
  const problem = absence ?? otherContentIn(robots);
  if (problem) throw new Error(`${file.name} ${problem}. Nothing was written.`);
  if (file.problems.length > 0) warn(problemsOf(file));
  const { writeExpectations } = await import('../test/init.ts');
  await writeExpectations(path, robots, options.force ?? false);
}

async function prove(path: string, source: string, sites: Sites, options: Options) {
  const stored = await readDataFile(path, { mayRunCode: false });
  const items = withPlaces(stored, () => readExpectations(stored.data, sites.origins), sites.note);
  const { file, absence } = await readRobots(source, options);
  const { warnings, failures, ...report } = withPlaces(stored, () =>
    checkItems(parse(file.bytes), items, absence),
  );
  if (!report.problem && file.problems.length > 0) warn(problemsOf(file));
  for (const warning of warnings) warn(located(warning, stored));
  checkedSomething();
  if (report.outcome === 'fail') foundSomething();
  if (failures.some(({ outcome }) => outcome === 'unknown')) {
    notChecked(
      'Not every entry could be settled. Narrow those marked unknown, or list single URLs.',
    );
  }
  await REPORTS[options.format]({
    expectations: nameOfInput(path),
    robots: file.name,
    ...report,
    failures: failures.map(({ keys, ...failure }) => ({ ...placeIn(stored, keys), ...failure })),
  });
}

/** Gives each mistake in the expectations its file and line. */
function withPlaces<Result>(stored: DataFile, run: () => Result, siteNote?: string): Result {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof ExpectationError)) throw error;
    const { mistakes } = error;
    const lines = mistakes
      .slice(0, MAX_MISTAKES_SHOWN)
      .map(
        (mistake) =>
          located(mistake, stored) +
          (mistake.code === 'other-site' && siteNote ? ` ${siteNote}` : ''),
      );
    if (mistakes.length > lines.length) lines.push(`… and ${mistakes.length - lines.length} more.`);
    throw new Error(lines.join('\n'));
  }
}

function located({ keys, message }: Remark, stored: DataFile): string {
  const { source, line } = placeIn(stored, keys);
  return `${source}:${line}: ${message}`;
}
