import { type Diff, diffParsed } from '../analysis/diff.ts';
import type { RobotsFile } from '../check/robots-file.ts';
import { reachOf } from '../report/diff-reach.ts';
import { describeRecord } from '../report/diff-view.ts';
import { detail } from './messages.ts';

/** These name the host, so they rightly differ between one site's addresses. */
const HOST_RECORDS = new Set(['sitemap', 'host']);

/** Each change from `base` to `other`, in words. */
export function differencesIn(
  { changes, records }: Pick<Diff, 'changes' | 'records'>,
  base: RobotsFile,
  other: RobotsFile,
) {
  return [
    ...changes.map((change) => {
      const { agents, after, dialect } = change;
      const { subject } = reachOf(change, [base.robots, other.robots]);
      return { agents, words: detail('verdict-differs', { ...after, subject, agents, dialect }) };
    }),
    ...records.map((record) => {
      const { key, agents = [], dialect } = record;
      const { change } = describeRecord(record);
      return { agents, words: detail('record-differs', { key, change, agents, dialect }) };
    }),
  ];
}

/** What another copy of the file tells crawlers that `base` does not, by proof and in words. */
export function differenceOf(base: RobotsFile, other: RobotsFile, agents?: readonly string[]) {
  const { changes, records, complete } = diffParsed(base.robots, other.robots, { agents }).diff;
  const shared = records.filter(({ key }) => !HOST_RECORDS.has(key));
  return {
    differences: differencesIn({ changes, records: shared }, base, other),
    isProved: complete,
  };
}
