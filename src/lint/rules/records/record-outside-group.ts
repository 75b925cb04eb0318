import { atKey, type LintRule } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

const GROUP_RECORDS = [
  'Crawl-delay',
  'Request-rate',
  'Visit-time',
  'Content-Signal',
  'Content-Usage',
];

export const recordOutsideGroup: LintRule = {
  name: 'record-outside-group',
  summary: 'A record that belongs in a group is above the first `User-agent` line.',
  why: '`Crawl-delay`, `Request-rate`, `Visit-time`, `Content-Signal` and `Content-Usage` apply to the crawlers named above them. Above all groups they apply to nobody.',
  example: 'Crawl-delay: 5\nUser-agent: *\nDisallow: /admin/\n',
  *check(context) {
    for (const key of GROUP_RECORDS) {
      for (const line of recordsNamed(context, key)) {
        if (line.agents.length > 0) break;
        yield {
          severity: 'warning',
          ...atKey(line),
          code: 'record-outside-group',
          values: { key },
        };
      }
    }
  },
};
