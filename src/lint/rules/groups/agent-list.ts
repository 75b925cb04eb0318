import { dialects } from '../../../crawlers/dialects.ts';
import { findCrawler } from '../../../crawlers/registry.ts';
import { namesInValue } from '../../../match/agent-names.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { blocks, groupsIn } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { openDespite } from './missed-rules.ts';

export const agentList: LintRule = {
  name: 'agent-list',
  summary: 'One User-agent line lists several names.',
  why: 'RFC 9309 has one name on a line. Google reads only the first, and Yandex none. It is an error when one of their crawlers misses its rules. Give each name its own line.',
  example: 'User-agent: GPTBot, CCBot\nDisallow: /\n',
  *check(context) {
    for (const { agents, rules } of groupsIn(context)) {
      let disallows: typeof rules | undefined;
      for (const agent of agents) {
        const { text } = agent.value;
        // A comma in brackets belongs to a whole User-Agent header.
        if (!text.includes(',') || text.includes('(')) continue;
        const names = text.split(',').flatMap((name) => name.trim() || []);
        // Pasted lists of bad bots have commas inside their long names.
        if (
          names.length < 2 ||
          !names.every((name) => /^[\w*.-]+$/.test(name) || findCrawler(name))
        )
          continue;
        const [token] = namesInValue(text, dialects.google);
        const left = names
          .filter((name) => findCrawler(name))
          .map((name) => readerNamed(context, name))
          .find((reader) => reader.crawler && !reader.heeds(agent));
        disallows ??= rules.filter(blocks);
        const verdict = left && openDespite(left, disallows);
        const lines = names.join(`${context.document.lineEnd}User-agent: `);
        yield {
          severity: verdict ? 'error' : 'warning',
          ...atValue(agent),
          code: 'agent-list',
          values: { token, verdict },
          fix: unsafeFix('Put each name on a line', [replace(agent.value, lines)]),
        };
      }
    }
  },
};
