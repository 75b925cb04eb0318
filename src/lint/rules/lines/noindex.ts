import { atKey, type LintRule } from '../../rule.ts';
import { recordsNamed } from '../records/placed-records.ts';

export const noindex: LintRule = {
  name: 'noindex',
  summary: '`Noindex` does nothing in robots.txt.',
  why: 'Google stopped reading it in 2019, and no other search engine is known to. To keep a page out of results, let it be crawled and give it a `noindex` meta tag or an `X-Robots-Tag` header.',
  example: 'User-agent: *\nNoindex: /drafts/\n',
  *check(context) {
    const [first, ...rest] = recordsNamed(context, 'Noindex');
    if (!first) return;

    yield {
      severity: 'warning',
      ...atKey(first),
      explains: rest.map(({ number }) => number),
      code: 'noindex',
      values: { moreLines: rest.length },
    };
  },
};
