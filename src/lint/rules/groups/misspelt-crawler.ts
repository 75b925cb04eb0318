import { crawlerOneTypoFrom } from '../../../crawlers/typos.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { quoted } from '../../phrases.ts';
import { atValue, type LintRule } from '../../rule.ts';

export const misspeltCrawler: LintRule = {
  name: 'misspelt-crawler',
  summary: 'A name is one slip away from that of a known crawler.',
  why: 'A crawler looks for its exact name, in any case. `Googlebot-Images` names nobody, so Googlebot-Image takes its rules from another group.',
  example: 'User-agent: Googlebot-Images\nDisallow: /photos/\n',
  *check({ agentLines }) {
    let named: Set<string> | undefined;
    for (const agent of agentLines) {
      const { text } = agent.value;
      if (!/^[\w-]+$/.test(text)) continue;
      const name = crawlerOneTypoFrom(text)?.name;
      if (name === undefined) continue;
      named ??= new Set(agentLines.map((line) => line.value.text.toLowerCase()));
      if (named.has(name.toLowerCase())) continue;
      yield {
        severity: 'warning',
        ...atValue(agent),
        code: 'misspelt-crawler',
        values: { text, meant: name },
        fix: unsafeFix(`Write ${quoted(name)}`, [replace(agent.value, name)]),
      };
    }
  },
};
