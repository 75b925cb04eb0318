import { counted, listed } from '../common/words.ts';
import { type Profile, profileOf } from '../crawlers/agent.ts';
import type { Crawler } from '../crawlers/crawler.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { findCrawler } from '../crawlers/registry.ts';
import type { LintContext } from '../lint/context.ts';
import { agentLinesFor, groupsFor, hasGroupFor, recordsFor, tokenFor } from '../match/internal.ts';
import { code, say, shown } from './hover-line.ts';
import type { Hover, HoverLine } from './types.ts';
import { describeCrawler } from './vocabulary.ts';

const MAX_LINES_LISTED = 5;

const OBEDIENCE: Record<Crawler['obeys'], string> = {
  yes: 'It is said to obey robots.txt.',
  'not-always': 'It does not always obey robots.txt.',
  no: 'It does not obey robots.txt.',
  unknown: 'Whether it obeys robots.txt is not known.',
};

/** Who a name stands for, and which group that crawler ends up reading. */
export function aboutAgent(context: LintContext, name: string): Omit<Hover, 'range'> {
  if (name === '*') return { title: 'Every other crawler', lines: aboutStar(context) };
  const crawler = findCrawler(name);
  const profile = profileOf(crawler?.name ?? { tokens: [name] });
  const lines = crawler ? factsOf(crawler) : [say`This is not a known crawler.`];
  return { title: shown(crawler?.name ?? name), lines: [...lines, ...groupOf(context, profile)] };
}

function factsOf(crawler: Crawler): HoverLine[] {
  const conduct = crawler.controlOnly
    ? 'It never fetches: the name only controls how content is used.'
    : OBEDIENCE[crawler.obeys];
  return [say`${describeCrawler(crawler)}.`, say`${conduct}`];
}

function groupOf({ robots }: LintContext, profile: Profile): HoverLine[] {
  const token = tokenFor(robots, profile);
  if (token === null) return [say`It finds no group that it can read, so it may crawl everything.`];
  const numbers = agentLinesFor(robots, profile).map(({ line }) => `${line}`);
  const where = `${numbers.length > 1 ? 'lines' : 'line'} ${listed(numbers, MAX_LINES_LISTED)}`;
  const noun = groupsFor(robots, profile).count > 1 ? 'groups' : 'group';
  const lines = [say`It reads the ${noun} for ${code(token)} on ${where}.`];
  if (token !== '*' && hasGroupFor(robots, profile.dialect, '*')) {
    lines.push(say`The rules for ${code('*')} do not apply to it.`);
  }
  const { crawlDelay } = recordsFor(robots, profile);
  if (crawlDelay !== undefined) {
    const heed = profile.crawler?.crawlDelay === 'ignores' ? ', which it ignores' : '';
    lines.push(say`It is asked to wait ${counted(crawlDelay, 'second')} between fetches${heed}.`);
  }
  return lines;
}

function aboutStar({ robots }: LintContext): HoverLine[] {
  const readers = MAIN_CRAWLERS.filter((name) => tokenFor(robots, profileOf(name)) === '*');
  const others = MAIN_CRAWLERS.filter((name) => !readers.includes(name));
  return [
    say`A crawler reads this group only if no group names it.`,
    ...(readers.length > 0 ? [say`Read by ${listed(readers)}.`] : []),
    ...(others.length > 0 ? [say`Not read by ${listed(others)}.`] : []),
  ];
}
