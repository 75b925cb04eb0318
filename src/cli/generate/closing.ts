import { siteClosureOf } from '../../analysis/access.ts';
import { groupBy } from '../../common/group-by.ts';
import { listed } from '../../common/words.ts';
import { profileOf } from '../../crawlers/agent.ts';
import { rulesFor } from '../../match/internal.ts';
import type { Robots } from '../../match/robots.ts';
import { warn } from '../messages.ts';

const BAR = '!'.repeat(72);
const MAX_EXCEPTIONS = 5;

/** It comes last, where a build log is read. */
export function announceIfClosed(robots: Robots): void {
  const agents = groupBy(['Googlebot', 'bingbot', '*'], (agent) => exceptionsFor(robots, agent));
  const lines = [...agents].flatMap(([exceptions, names]) => {
    if (exceptions === undefined) return [];
    const whom = names.join(', ').replace('*', 'every crawler that it does not name');
    return `THIS FILE CLOSES THE WHOLE SITE to ${whom}${exceptions && `, except for ${exceptions}`}.`;
  });
  if (lines.length === 0) return;
  warn([BAR, ...lines, 'Do not deploy it to a site that should be found.', BAR].join('\n'));
}

/** What stays open on a site that is closed to the agent, perhaps nothing. Undefined if it is not closed. */
function exceptionsFor(robots: Robots, agent: string): string | undefined {
  const rules = rulesFor(robots, profileOf(agent));
  const exceptions = siteClosureOf(rules)?.exceptions.map(({ written }) => written);
  return exceptions && listed(exceptions, MAX_EXCEPTIONS);
}
