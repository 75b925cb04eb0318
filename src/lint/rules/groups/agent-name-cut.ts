import { dialects } from '../../../crawlers/dialects.ts';
import { findCrawler } from '../../../crawlers/registry.ts';
import { namesInValue } from '../../../match/agent-names.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { findExample } from '../../facts/example-paths.ts';
import { blocks, groupsIn } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { quoted } from '../../phrases.ts';
import { atValue, type Finding, type LintRule } from '../../rule.ts';

export const agentNameCut: LintRule = {
  name: 'agent-name-cut',
  summary: 'A crawler’s name has a space, digit, version, `*` or other stray character.',
  why: 'A name is letters, `-` and `_`, and Google stops reading at anything else. So `Googlebot Image` names Googlebot itself, which is an error if it blocks a page, and `*bot` names nobody. Names that crawlers really have, such as `MJ12bot`, are not reported.',
  example: 'User-agent: Googlebot Image\nDisallow: /\n',
  *check(context) {
    for (const { agents, rules } of groupsIn(context)) {
      const odd = agents.filter(
        ({ value }) => !/^(?:\*|[a-z_-]*)$/i.test(value.text) && !findCrawler(value.text),
      );
      const disallows = odd.length > 0 ? rules.filter(blocks) : [];
      for (const agent of odd) yield judge(context, agent, disallows);
    }
  },
};

function judge(context: LintContext, agent: KeyLine, disallows: KeyLine[]): Finding {
  const { text } = agent.value;
  const [token] = namesInValue(text, dialects.google);
  const place = atValue(agent);
  if (token === '*')
    return { severity: 'warning', ...place, code: 'text-after-star', values: { text } };
  if (token === undefined) {
    return text.includes('*')
      ? { severity: 'warning', ...place, code: 'wildcard-in-name', values: { text } }
      : { severity: 'info', ...place, code: 'unreadable-name', values: { text } };
  }
  const reader = findCrawler(token) && readerNamed(context, token);
  const unspaced = ['-', '']
    .map((gap) => findCrawler(text.replace(/ +/g, gap))?.name)
    .find(Boolean);

  const isOtherName = /^ +[a-z]/i.test(text.slice(token.length));
  const meant = isOtherName || !reader ? unspaced : token;
  const fix = meant
    ? unsafeFix(`Write ${quoted(meant)}`, [replace(agent.value, meant)])
    : undefined;
  const values = { text, token, meant };
  const cut = { ...place, code: 'agent-name-cut', values, fix } as const;
  if (!reader?.crawler) {
    // Pasted lists of site copiers spell each name in several ways.
    const isMissed = unspaced !== undefined && findCrawler(unspaced)?.obeys === 'yes';
    return { ...cut, severity: isMissed ? 'warning' : 'info' };
  }
  if (!reader.heeds(agent)) {
    return {
      ...cut,
      severity: 'warning',
      code: 'name-ignored',
      values: { ...values, crawler: reader.name },
    };
  }
  // Many harmless names are a crawler's own and a word such as "spider".
  const isSearchEngine = /^(?:googlebot|bingbot)$/i.test(token);
  const shown =
    isOtherName &&
    isSearchEngine &&
    findExample(reader, disallows, ({ line }, rule) => line === rule.number);
  if (!shown) return { ...cut, severity: isOtherName && isSearchEngine ? 'warning' : 'info' };
  return {
    ...cut,
    severity: 'error',
    code: 'name-cut-blocks-crawler',
    values: { ...values, verdict: shown.verdict },
    explains: [shown.rule.number],
  };
}
