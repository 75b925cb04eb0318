import { compareRules } from '../../../analysis/comparison.ts';
import { type Dialect, dialects } from '../../../crawlers/dialects.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { mayCrawl } from '../../facts/example-paths.ts';
import { isForEveryone } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import type { Finding, LintRule } from '../../rule.ts';
import { type Contest, contests } from './contests.ts';

export const crawlersDisagree: LintRule = {
  name: 'crawlers-disagree',
  summary: 'Crawlers that read the same rules reach different verdicts.',
  why: 'Google and Bing take the longest pattern. Yandex does not count `*` and `$` in the length, and reads an empty Disallow as `Allow: /`. Google alone lets `Allow: /a/index.html` open `/a/`. Older crawlers take the first match, which is only info. Make the rule that should win clearly longer, and put it first.',
  example: 'User-agent: *\nDisallow: /page\nAllow: /pag*\n',
  *check(context) {
    for (const contest of contests(context)) {
      if (!contest.groups.some(isForEveryone)) continue;
      const lines = contest.groups.flatMap(({ rules }) => rules);
      const has = (shape: RegExp) => lines.some(({ value }) => shape.test(value.text));
      const readsStar = (name: string) => readerNamed(context, name).token === '*';
      if (has(/\/index\.htm/) && readsStar('bingbot')) yield* compare(context, contest, BING);
      if (has(/[*$]|^$/) && readsStar('YandexBot')) yield* compare(context, contest, YANDEX);
      if (mayDependOnOrder(lines)) yield* compare(context, contest, FIRST_MATCH);
    }
  },
};

interface Dissenter {
  readonly dialect: Dialect;
  readonly name: string;
  readonly reason: string;
}

const BING: Dissenter = {
  dialect: dialects.bing,
  name: 'bingbot',
  reason: 'Only Google lets an Allow for an index page open its folder.',
};
const YANDEX: Dissenter = {
  dialect: dialects.yandex,
  name: 'YandexBot',
  reason: 'Yandex leaves `*` and `$` out when it compares the lengths of rules.',
};
const FIRST_MATCH: Dissenter = {
  dialect: dialects['first-match'],
  name: 'a crawler that takes the first match',
  reason: 'Put the longer rule first.',
};

/** Whether some rule comes after an opposite one that it beats on length. */
function mayDependOnOrder(lines: readonly KeyLine[]): boolean {
  const shortest = { allow: Number.POSITIVE_INFINITY, disallow: Number.POSITIVE_INFINITY };
  return lines.some(({ kind, value: { text } }) => {
    if (text === '') return false;
    const [own, other] =
      kind === 'allow' ? (['allow', 'disallow'] as const) : (['disallow', 'allow'] as const);
    shortest[own] = Math.min(shortest[own], text.length);
    return text.length >= shortest[other];
  });
}

/** One finding for each dissenter, since one habit of writing causes all its cases. */
function* compare(context: LintContext, contest: Contest, other: Dissenter): Generator<Finding> {
  const { reader } = contest;
  const { dialect, name } = other;
  // The nearest dialect that ranks by length, so that only the ranking differs.
  const base = other === FIRST_MATCH ? dialects.rfc : dialects.google;
  const [usual, theirs] = [reader.rulesIn(base), reader.rulesIn(dialect)];
  if (!usual || !theirs || reader.dialect === dialect) return;
  // Both lists have the same rules, so what differs is their order.
  const byOrder = { ...base, priority: 'file-order' } as const;
  const { changes } = compareRules(usual, theirs, byOrder, { budget: context.budget });
  for (const { example, before, after } of changes) {
    const [line, theirLine] = [before.line, after.line];
    const allowed = before.allow;
    // Where one side has no rule, they differ on a line's spelling, which other rules report.
    if (!line || !theirLine || reader.decide(example)?.allowed !== allowed) continue;
    const isEmptyDisallow = after.written === '';
    const reason = isEmptyDisallow ? 'Yandex reads an empty Disallow as `Allow: /`.' : other.reason;
    // A URL that has to be pieced together from two wildcard rules may well not exist.
    const isWholeRule = [before.pattern, after.pattern].some(
      (pattern) => pattern.replace(/\*$|\n/g, '') === example,
    );
    yield {
      severity: other !== FIRST_MATCH && isWholeRule ? 'warning' : 'info',
      line,
      message: `${reader.name} ${mayCrawl(allowed, example)} by this line, but ${name} ${allowed ? 'may not' : 'may'}, by line ${theirLine}. ${reason}`,
      example,
    };
    return;
  }
}
