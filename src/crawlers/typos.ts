import type { Crawler } from './crawler.ts';
import { crawlers, findCrawler } from './registry.ts';

// Shorter names are one letter from too many crawlers that really exist.
const SHORTEST_NAME = 6;
const LONGEST_NAME = 40;

export const withoutSeparators = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

let described: [name: string, Crawler][] | undefined;

/** Little-known names are often alike by chance, so hints name only crawlers that their operators describe. */
export const isDescribed = ({ retired, obeys }: Crawler): boolean =>
  !retired && obeys !== 'unknown';

function listDescribed() {
  return crawlers
    .filter(isDescribed)
    .map((crawler): [string, Crawler] => [withoutSeparators(crawler.name), crawler])
    .filter(([name]) => name.length >= SHORTEST_NAME);
}

/** Whether at most one letter was added, dropped, changed or swapped with its neighbour. */
function isTypoOf(name: string, known: string): boolean {
  let at = 0;
  while (at < name.length && name[at] === known[at]) at++;
  const agreeAfter = (ofName: number, ofKnown: number) =>
    name.slice(at + ofName) === known.slice(at + ofKnown);
  return (
    agreeAfter(1, 0) ||
    agreeAfter(0, 1) ||
    (name[at] === known[at + 1] && name[at + 1] === known[at] && agreeAfter(2, 2)) ||
    // In a short name, a changed letter makes another word: Roverbot is not rogerbot.
    (name.length > 8 && agreeAfter(1, 1))
  );
}

/**
 * The crawler that `written` is a misspelling of. This is stricter than `didYouMean`, because
 * thousands of real crawlers are not in the registry, and their names are not mistakes.
 */
export function crawlerOneTypoFrom(written: string): Crawler | undefined {
  if (written.length > LONGEST_NAME || findCrawler(written)) return undefined;
  const name = withoutSeparators(written);
  described ??= listDescribed();
  if (name.length < SHORTEST_NAME) return undefined;
  // Another first letter makes another word, as with Pingbot and bingbot.
  return described.find(([known]) => known[0] === name[0] && isTypoOf(name, known))?.[1];
}
