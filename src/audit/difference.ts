import { diffParsed } from '../analysis/diff.ts';
import type { RobotsFile } from '../check/robots-file.ts';
import { detail } from './messages.ts';

/** These name the host, so they rightly differ between one site's addresses. */
const HOST_RECORDS = new Set(['sitemap', 'host']);

/** What `other` tells crawlers that `base` does not, by proof and in words. */
export function differenceOf(base: RobotsFile, other: RobotsFile, agents?: readonly string[]) {
  const { changes, records, complete } = diffParsed(base.robots, other.robots, { agents }).diff;
  const differences = [
    ...changes.map(({ agents, example, after, dialect }) => ({
      agents,
      words: detail('verdict-differs', { ...after, example, agents, dialect }),
    })),
    ...records
      .filter(({ key }) => !HOST_RECORDS.has(key))
      .map(({ key, agents = ['*'], dialect }) => ({
        agents,
        words: detail('record-differs', { key, agents, dialect }),
      })),
  ];
  return { differences, isProved: complete };
}
