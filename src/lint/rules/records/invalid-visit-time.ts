import { readTimeWindow } from '../../../syntax/record-values.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

export const invalidVisitTime: LintRule = {
  name: 'invalid-visit-time',
  summary: 'A `Visit-time` is not well formed.',
  why: 'The value is two times of day in UTC: `0600-0845`. No crawler is known to read it.',
  example: 'User-agent: *\nVisit-time: 6am-9am\n',
  *check(context) {
    for (const line of recordsNamed(context, 'Visit-time')) {
      if (readTimeWindow(line.value.text) === undefined)
        yield { severity: 'warning', ...atValue(line), code: 'invalid-visit-time' };
    }
  },
};
