import { insertAt, unsafeFix } from '../../edits.ts';
import { findExample } from '../../facts/example-paths.ts';
import { blocks } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { allowed, type LintRule } from '../../rule.ts';

export const ruleOutsideGroup: LintRule = {
  name: 'rule-outside-group',
  summary: 'Allow or Disallow comes before any User-agent line.',
  why: 'Crawlers ignore rules that belong to no group, and Lighthouse and Yandex’s validator reject them. It is an error if Googlebot may crawl what they disallow. Put `User-agent: *` above them.',
  example: 'Disallow: /admin/\n',
  *check(context) {
    const firstAgent = context.agentLines[0]?.number ?? Number.POSITIVE_INFINITY;
    const [first] = context.ruleLines;
    if (!first || first.number > firstAgent) return;
    const orphans = context.ruleLines.filter(({ number }) => number < firstAgent);
    const reader = readerNamed(context, 'Googlebot');
    const shown = findExample(reader, orphans.filter(blocks), ({ allowed }) => allowed);
    const edits = [insertAt(first.start, `User-agent: *${context.document.lineEnd}`)];
    yield {
      severity: shown ? 'error' : 'warning',
      line: first.number,
      code: 'rule-outside-group',
      values: { count: orphans.length, verdict: shown && allowed('Googlebot', shown.example) },
      explains: orphans.map(({ number }) => number),
      fix: unsafeFix('Add `User-agent: *`', edits),
    };
  },
};
