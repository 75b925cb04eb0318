import { insertAt, unsafeFix } from '../../edits.ts';
import { blocks, rulesWithoutGroup } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import type { LintRule } from '../../rule.ts';
import { openDespite } from './missed-rules.ts';

export const ruleOutsideGroup: LintRule = {
  name: 'rule-outside-group',
  summary: 'Allow or Disallow comes before any User-agent line.',
  why: 'Crawlers ignore rules that belong to no group, and Lighthouse and Yandex’s validator reject them. It is an error if Googlebot may crawl what they disallow. Put `User-agent: *` above them.',
  example: 'Disallow: /admin/\n',
  *check(context) {
    const orphans = rulesWithoutGroup(context);
    const [first] = orphans;
    if (!first) return;
    const verdict = openDespite(readerNamed(context, 'Googlebot'), orphans.filter(blocks));
    const edits = [insertAt(first.start, `User-agent: *${context.document.lineEnd}`)];
    yield {
      severity: verdict ? 'error' : 'warning',
      line: first.number,
      code: 'rule-outside-group',
      values: { count: orphans.length, verdict },
      explains: orphans.map(({ number }) => number),
      fix: unsafeFix('Add `User-agent: *`', edits),
    };
  },
};
