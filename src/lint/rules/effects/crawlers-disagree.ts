import { compareRules } from '../../../analysis/comparison.ts';
import { type Dialect, dialects } from '../../../crawlers/dialects.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { isForEveryone } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import type { Finding, LintRule } from '../../rule.ts';
import type { Disagreement } from './messages.ts';
import { type MixedRules, mixedRulesIn } from './mixed-rules.ts';

export const crawlersDisagree: LintRule = {
  name: 'crawlers-disagree',
  summary: 'Crawlers that read the same rules reach different verdicts.',
  why: 'Google and Bing take the longest pattern. Yandex does not count `*` and `$` in the length, and reads an empty Disallow as `Allow: /`. Google alone lets `Allow: /a/index.html` open `/a/`. Older crawlers take the first match, which is only info. Make the rule that should win clearly longer, and put it first.',
  example: 'User-agent: *\nDisallow: /page\nAllow: /pag*\n',
  *check(context) {
    for (const mixed of mixedRulesIn(context)) {
      if (!mixed.groups.some(isForEveryone)) continue;
      const lines = mixed.groups.flatMap(({ rules }) => rules);
      const has = (shape: RegExp) => lines.some(({ value }) => shape.test(value.text));
      const readsStar = (name: string) => readerNamed(context, name).token === '*';
      if (has(/\/index\.htm/) && readsStar('bingbot')) yield* compare(context, mixed, BING);
      if (has(/[*$]|^$/) && readsStar('YandexBot')) yield* compare(context, mixed, YANDEX);
      if (mayDependOnOrder(lines)) yield* compare(context, mixed, FIRST_MATCH);
    }
  },
};

interface OtherRanking {
  readonly dialect: Dialect;
  readonly name?: string;
  readonly cause: Disagreement['cause'];
}

const BING: OtherRanking = { dialect: dialects.bing, name: 'bingbot', cause: 'index-page' };
const YANDEX: OtherRanking = {
  dialect: dialects.yandex,
  name: 'YandexBot',
  cause: 'wildcard-length',
};
const FIRST_MATCH: OtherRanking = { dialect: dialects['first-match'], cause: 'first-match' };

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

/** One finding for each other way of ranking rules, since one habit of writing causes all its cases. */
function* compare(
  context: LintContext,
  mixed: MixedRules,
  other: OtherRanking,
): Generator<Finding> {
  const { reader } = mixed;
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
    const cause = after.written === '' ? 'empty-disallow' : other.cause;
    const verdict = { crawler: reader.name, path: example, isAllowed: allowed };
    // A URL that has to be pieced together from two wildcard rules may well not exist.
    const isWholeRule = [before.pattern, after.pattern].some(
      (pattern) => pattern.replace(/\*$|\n/g, '') === example,
    );
    yield {
      severity: other !== FIRST_MATCH && isWholeRule ? 'warning' : 'info',
      line,
      code: 'crawlers-disagree',
      values: { verdict, other: name, line: theirLine, cause },
    };
    return;
  }
}
