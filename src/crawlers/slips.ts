import { groupBy } from '../common/group-by.ts';
import type { Crawler } from './crawler.ts';
import { crawlers, findCrawler } from './registry.ts';
import { editDistance } from './spelling.ts';

// Shorter names are one letter from too many crawlers that really exist.
const SHORTEST_NAME = 6;
const LONGEST_NAME = 40;

export const squeezed = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

let byInitial: Map<string, [name: string, Crawler][]> | undefined;

/** Little-known names are often alike by chance, so hints name only crawlers that their operators describe. */
export const isDescribed = ({ retired, obeys }: Crawler): boolean =>
  !retired && obeys !== 'unknown';

function indexCrawlers() {
  const described = crawlers
    .filter(isDescribed)
    .map((crawler): [string, Crawler] => [squeezed(crawler.name), crawler])
    .filter(([name]) => name.length >= SHORTEST_NAME);
  return groupBy(described, ([name]) => name.charAt(0));
}

/** Whether the names are alike but for two neighbouring letters, which is far cheaper to tell. */
function differInOnePlace(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let [start, end] = [0, 1];
  while (start < a.length && a[start] === b[start]) start++;
  while (end <= a.length && a.at(-end) === b.at(-end)) end++;
  return start + end + 1 >= a.length;
}

function isSlipOf(name: string, known: string): boolean {
  if (!differInOnePlace(name, known) || editDistance(name, known) > 1) return false;
  // In a short name, a changed letter makes another word too: Roverbot is not rogerbot.
  const letters = (text: string) => [...text].sort().join('');
  return name.length !== known.length || name.length > 8 || letters(name) === letters(known);
}

/** The crawler that `written` is a misspelling of, where it could also be an unknown crawler's real name. */
export function crawlerOneSlipFrom(written: string): Crawler | undefined {
  if (written.length > LONGEST_NAME || findCrawler(written)) return undefined;
  const name = squeezed(written);
  byInitial ??= indexCrawlers();
  if (name.length < SHORTEST_NAME) return undefined;
  // Another first letter makes another word, as with Pingbot and bingbot.
  return byInitial.get(name.charAt(0))?.find(([known]) => isSlipOf(name, known))?.[1];
}
