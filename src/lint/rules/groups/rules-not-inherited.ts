import { dialects } from '../../../crawlers/dialects.ts';
import { MAIN_CRAWLERS } from '../../../crawlers/main-crawlers.ts';
import { recordsFor } from '../../../match/internal.ts';
import { matches, patternOfText } from '../../../match/pattern.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import { likelyAssets } from '../../facts/assets.ts';
import { findExample } from '../../facts/example-paths.ts';
import {
  blocks,
  closesSite,
  coversAll,
  type GroupLines,
  generalRules,
  groupsIn,
  isForEveryone,
} from '../../facts/group-lines.ts';
import { type BudgetedReader, crawlsWholeSites, readersOnce } from '../../facts/readers.ts';
import { atValue, type Finding, type Fix, type LintRule } from '../../rule.ts';
import { missedRuleOf } from './missed-rules.ts';

export const rulesNotInherited: LintRule = {
  name: 'rules-not-inherited',
  summary: 'A crawler’s own group lacks the Disallow rules for `*`.',
  why: 'A crawler obeys one group only, and takes nothing from `*`. It is a warning when a search or AI crawler’s group was written for something else, such as a Crawl-delay or one Allow, and blocks nothing; or when a main crawler’s group keeps none of the rules for `*`. It is info when the group keeps some, or plainly says that all is allowed, with only `Allow: /` or an empty `Disallow:`. Copy the rules that should apply. The fix leaves out those that would block scripts or styles.',
  example: 'User-agent: *\nDisallow: /admin/\n\nUser-agent: bingbot\nDisallow: /search\n',
  *check(context) {
    const groups = groupsIn(context);
    if (groups.length < 2) return;
    const general = generalRules(context);
    // Where all others are shut out, a group of its own is how a crawler is let in.
    if (!general.some(blocks) || general.some(closesSite)) return;
    const newReadersOf = readersOnce(context);
    for (const group of groups) {
      const { agents, rules } = group;
      if (!rules[0] || rules.some(closesSite) || isForEveryone(group)) continue;
      const losses = newReadersOf(agents)
        .filter(({ reader }) => crawlsWholeSites(reader))
        .flatMap(({ agent, reader }) => lossOf(context, group, agent, reader) ?? []);
      // Each crawler gets its warning, but one info speaks for a group, and one fix mends it.
      const warnings = losses.filter(({ severity }) => severity === 'warning');
      const [first, ...others] = warnings.length > 0 ? warnings : losses.slice(0, 1);
      if (!first) continue;
      const isMeant = first.severity === 'info' && rules.every(allowsAll);
      yield { ...first, fix: isMeant ? undefined : copy(context, group, rules[0]) };
      yield* others;
    }
  },
};

const allowsAll = (rule: KeyLine): boolean =>
  rule.kind === 'allow' ? coversAll(rule) : rule.value.text === '';

/** The rules for `*` that a group does not repeat. */
function missingFrom(context: LintContext, { rules }: GroupLines): KeyLine[] {
  const general = generalRules(context);
  if (!context.budget.spend((general.length + rules.length) * 8)) return [];
  const own = new Set(rules.map(({ value }) => value.text));
  return general.filter((rule) => !own.has(rule.value.text) && !coversAll(rule));
}

function lossOf(
  context: LintContext,
  group: GroupLines,
  agent: KeyLine,
  reader: BudgetedReader,
): Finding | undefined {
  const missing = missingFrom(context, group).filter(blocks);
  const shown = findExample(reader, missing, ({ allowed, line }) => {
    const decider = context.document.line(line);
    const isException = decider?.kind === 'allow' && !coversAll(decider);
    return allowed && !isException;
  });
  if (!shown) return undefined;
  return {
    severity: isOversight(context, group, reader, missing) ? 'warning' : 'info',
    ...atValue(agent),
    code: 'rules-not-inherited',
    values: missedRuleOf(reader, shown),
  };
}

/** Whether the group reads as if its author took it to add to the one for `*`. */
function isOversight(
  context: LintContext,
  { rules }: GroupLines,
  reader: BudgetedReader,
  missing: readonly KeyLine[],
): boolean {
  if (rules.every(allowsAll)) {
    // Beside a delay, `Allow: /` is there only to end the group.
    return recordsFor(context.robots, reader.profile).records.some(
      ({ type }) => type === 'crawl-delay',
    );
  }
  if (!rules.some(blocks)) return true;
  const isMain = MAIN_CRAWLERS.includes(reader.name) || reader.name === 'Yandex';
  const repeatsNone = missing.length === generalRules(context).filter(blocks).length;
  return isMain && repeatsNone && !findExample(reader, missing, ({ allowed }) => !allowed);
}

/** Above the group's own rules, so that crawlers that take the first match reach the copies. */
function copy(context: LintContext, group: GroupLines, before: KeyLine): Fix | undefined {
  const { document, budget } = context;
  const assets = likelyAssets(context);
  const missing = missingFrom(context, group).filter(({ value }) => value.text !== '');
  const size = missing.reduce((sum, { start, end }) => sum + end - start, 0);
  if (!budget.spend(size + missing.length * assets.length * 8)) return undefined;
  const blocksAsset = (rule: KeyLine) => {
    const pattern = patternOfText(rule.value.text, dialects.google);
    return blocks(rule) && assets.some(({ path }) => matches(pattern, path));
  };
  const lines = missing.filter((rule) => !blocksAsset(rule));
  if (!lines.some(blocks)) return undefined;
  const edits = lines.flatMap(({ key, value }) => [
    insertAt(before.start, document.bytes.subarray(key.start, value.end)),
    insertAt(before.start, document.lineEnd),
  ]);
  return unsafeFix('Copy the rules for `*`', edits);
}
