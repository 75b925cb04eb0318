import { diffParsed } from '../analysis/diff.ts';
import type { Robots } from '../match/robots.ts';

/** These name the host, so they rightly differ between one site's addresses. */
const HOST_RECORDS = new Set(['sitemap', 'host']);

const inDialect = (dialect: string | undefined) => (dialect ? ` in the ${dialect} dialect` : '');

/** What `other` tells crawlers that `base` does not, by proof and in words. */
export function differenceOf(base: Robots, other: Robots, agents?: readonly string[]) {
  const { changes, records, complete } = diffParsed(base, other, { agents }).diff;
  const differences = [
    ...changes.map(({ agents, example, after, dialect }) => ({
      agents,
      words: `${example} is ${after.allowed ? 'open' : 'blocked'}${after.line ? ` (line ${after.line})` : ''}${inDialect(dialect)}`,
    })),
    ...records
      .filter(({ key }) => !HOST_RECORDS.has(key))
      .map(({ key, agents = ['*'], dialect }) => ({
        agents,
        words: `${key} differs${inDialect(dialect)}`,
      })),
  ];
  return { differences, isProved: complete };
}
