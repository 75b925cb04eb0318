import { readSeconds } from '../../../syntax/record-values.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

export const invalidCrawlDelay: LintRule = {
  name: 'invalid-crawl-delay',
  summary: 'A `Crawl-delay` is not a number.',
  why: 'The value is a plain number of seconds, such as `5` or `0.5`, with no unit. Crawlers may ignore anything else.',
  example: 'User-agent: *\nCrawl-delay: 10s\n',
  *check(context) {
    for (const line of recordsNamed(context, 'Crawl-delay')) {
      const { value } = line;
      if (readSeconds(value.text) !== undefined) continue;
      const meant = /^["[]?(\d+(?:[.,]\d\d?)?) ?(?:s|secs?|seconds?)?["\];]?$/i
        .exec(value.text)?.[1]
        ?.replace(',', '.');
      const fix = meant ? unsafeFix(`Write ${meant}`, [replace(value, meant)]) : undefined;
      yield {
        severity: 'warning',
        ...atValue(line),
        code: 'invalid-crawl-delay',
        values: { meant },
        fix,
      };
    }
  },
};
