import { dialects } from '../../../crawlers/dialects.ts';
import { crawlersMeantBy } from '../../../crawlers/hints.ts';
import { findCrawler } from '../../../crawlers/registry.ts';
import { namesInValue } from '../../../match/agent-names.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { hasOwnGroup } from '../../facts/readers.ts';
import { atValue, type LintRule } from '../../rule.ts';

const LONGEST_NAME = 40;

export const productName: LintRule = {
  name: 'product-name',
  summary: 'A User-agent line names a product or company, not its crawler.',
  why: 'A crawler looks for its own exact name. `Google`, `Google-Image`, `Bing` and `ChatGPT` name nobody, so the crawlers that were meant take their rules from another group. It is only info when the file names one of them too.',
  example: 'User-agent: ChatGPT\nDisallow: /\n',
  *check(context) {
    for (const agent of context.agentLines) {
      const { text } = agent.value;
      const meant = text.length > LONGEST_NAME ? [] : namesMissedBy(text);
      // A value that begins with a crawler's name does name that crawler.
      if (meant.length === 0 || namesInValue(text, dialects.google).some(findCrawler)) continue;
      const missed = meant.filter((name) => !hasOwnGroup(context, name));
      if (missed.length === 0) continue;
      const names = missed.join(', ');
      const isLost = missed.length === meant.length;
      const lines = missed.join(`${context.document.lineEnd}User-agent: `);
      yield {
        severity: isLost ? 'warning' : 'info',
        ...atValue(agent),
        code: 'product-name',
        values: { text, missed },
        fix: isLost ? unsafeFix(`Name ${names}`, [replace(agent.value, lines)]) : undefined,
      };
    }
  },
};

/** Leaves out crawlers that would not obey anyway, and `Linguee Bot`, whose name proper is `Linguee`. */
function namesMissedBy(text: string): string[] {
  return crawlersMeantBy(text)
    .filter(({ obeys }) => obeys !== 'no')
    .map(({ name }) => name)
    .filter((name) => name.split(' ')[0]?.toLowerCase() !== text.toLowerCase());
}
