import { readRequestRate } from '../../../syntax/record-values.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

export const invalidRequestRate: LintRule = {
  name: 'invalid-request-rate',
  summary: 'A `Request-rate` is not well formed.',
  why: 'The value is a number of pages, a slash and a period in `s`, `m`, `h` or `d`, then perhaps hours in UTC: `1/10s 0600-0845`. Few crawlers read it; `Crawl-delay` is better known.',
  example: 'User-agent: *\nRequest-rate: 10\n',
  *check(context) {
    for (const line of recordsNamed(context, 'Request-rate')) {
      if (readRequestRate(line.value.text) === undefined)
        yield { severity: 'warning', ...atValue(line), code: 'invalid-request-rate' };
    }
  },
};
