import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { findExample } from '../../facts/example-paths.ts';
import { blocks, generalRules, groupsIn } from '../../facts/group-lines.ts';
import { crawlsWholeSites, readersOnce } from '../../facts/readers.ts';
import type { Finding, LintRule } from '../../rule.ts';
import { missedRuleOf } from './missed-rules.ts';

export const groupWithoutRules: LintRule = {
  name: 'group-without-rules',
  summary: 'The last group, or one for Bingbot, has no Allow or Disallow.',
  why: 'A crawler with a group of its own ignores the one for `*`, so this lets it crawl everything, even if the group only sets a Crawl-delay. For Bing that holds anywhere in the file, since a Crawl-delay or Sitemap ends its list of User-agent lines. It is a warning for each search or AI crawler that loses rules, and info for others, such as MJ12bot in Shopify’s stock file. Write the rules, or an empty `Disallow:` if all is allowed.',
  example: 'User-agent: *\nDisallow: /admin/\n\nUser-agent: bingbot\nCrawl-delay: 5\n',
  *check(context) {
    const groups = groupsIn(context);
    const last = groups.at(-1);
    const trailing = last?.rules.length === 0 ? last.agents : [];
    const forBing = groups.flatMap(({ agents }) =>
      agents.slice(0, -1).filter(({ value }) => /^(?:bing|msn)bot(?![\w-])/i.test(value.text)),
    );
    const found = [...lostRules(context, [...forBing, ...trailing])];
    yield* found;
    const [first] = trailing;
    if (first && !found.some(({ line }) => line >= first.number)) {
      yield { severity: 'info', line: first.number, code: 'group-without-rules' };
    }
  },
};

/** Each of these crawlers that has no rule at all, and so misses one for `*`. */
function* lostRules(context: LintContext, agents: readonly KeyLine[]): Generator<Finding> {
  if (agents.length === 0) return;
  const general = generalRules(context).filter(blocks);
  for (const { agent, reader } of readersOnce(context)(agents)) {
    if (!reader.crawler?.wildcard || reader.hasRules) continue;
    const shown = findExample(reader, general, ({ allowed }) => allowed);
    if (!shown) continue;
    yield {
      severity: crawlsWholeSites(reader) ? 'warning' : 'info',
      line: agent.number,
      code: 'empty-group-replaces-star',
      values: missedRuleOf(reader, shown),
    };
  }
}
