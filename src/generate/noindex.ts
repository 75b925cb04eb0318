import { FILLER, instancesOf } from '../analysis/instances.ts';
import { profileOf } from '../crawlers/agent.ts';
import { patternOfText } from '../match/pattern.ts';
import type { Robots } from '../match/robots.ts';
import { type Place, type Placed, placedEach, type RobotsConfig } from './config.ts';
import { refuse } from './findings.ts';
import { patternValue } from './values.ts';

/** The config's `noindex` patterns, encoded as rules are. */
export function noindexPatterns(config: RobotsConfig, site: string | undefined): Placed[] {
  return placedEach(config.noindex, ['noindex']).map((each) => {
    const value = patternValue(each, site);
    if (value === '') refuse(each.place, 'empty');
    return { value, place: each.place };
  });
}

/** A crawler never sees the noindex of a page that it may not fetch, so the page can stay listed. */
export function checkNoindex(
  patterns: readonly Placed[],
  robots: Robots,
  placeOfLine: (line: number) => Place | undefined,
): void {
  for (const agent of patterns.length > 0 ? ['Googlebot', 'bingbot'] : []) {
    const profile = profileOf(agent);
    const { rules } = robots.readings.of(profile);
    for (const { value, place } of patterns) {
      for (const instance of instancesOf(patternOfText(value, profile.dialect))) {
        const pageItself = instance.endsWith(FILLER) ? instance.slice(0, -1) : instance;
        const ranks = [instance, pageItself].map((path) => rules.winner(path, 0));
        const rank = ranks.find((each) => !rules.allows(each));
        if (rank === undefined) continue;
        const by = placeOfLine(rules.lineOf(rank)) ?? ['rules'];
        refuse(place, 'noindex-disallowed', { pattern: value, by, agent });
      }
    }
  }
}
