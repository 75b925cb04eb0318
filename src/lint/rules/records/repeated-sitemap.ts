import { lineRemoval } from '../../edits.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { hasColon, isKnownKey } from '../lines/known-keys.ts';
import { recordsNamed } from './placed-records.ts';

export const repeatedSitemap: LintRule = {
  name: 'repeated-sitemap',
  summary: 'The same sitemap is listed twice.',
  why: 'A `Sitemap` line applies to all crawlers wherever it stands, so once is enough.',
  example: 'Sitemap: https://example.com/sitemap.xml\nSitemap: https://example.com/sitemap.xml\n',
  *check(context) {
    const firstLines = new Map<string, number>();
    for (const line of recordsNamed(context, 'Sitemap')) {
      const first = firstLines.get(line.value.text);
      if (first === undefined) {
        // A line that only some crawlers read does not make a later one needless.
        if (isKnownKey(line.key.text) && hasColon(context.document, line))
          firstLines.set(line.value.text, line.number);
        continue;
      }
      yield {
        severity: 'info',
        ...atValue(line),
        code: 'repeated-sitemap',
        values: { line: first },
        fix: line.mayPartGroups ? undefined : lineRemoval(line),
      };
    }
  },
};
