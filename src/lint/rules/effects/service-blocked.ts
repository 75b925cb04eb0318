import type { DocumentLine } from '../../document.ts';
import { closesSite } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { siteBlockFor } from '../../facts/site-block.ts';
import { atValue, blocked, type LintRule } from '../../rule.ts';
import { LOSSES } from './messages.ts';

export const serviceBlocked: LintRule = {
  name: 'service-blocked',
  summary: 'The crawler behind ads, shopping, images, video or news is shut out.',
  why: `These names turn up in pasted lists of bad bots, and the loss shows elsewhere than in web search. The rule covers ${Object.keys(LOSSES).join(', ')}, on a site that Googlebot may crawl. It is a warning when the file names the crawler, and info when it is only left to a closed group for \`*\`. If you do not use the service, switch the rule off for that line.`,
  example: 'User-agent: AdsBot-Google\nDisallow: /\n',
  *check(context) {
    if (context.options.expectClosed || !context.ruleLines.some(closesSite)) return;
    if (siteBlockFor(readerNamed(context, 'Googlebot'))) return;
    for (const name of Object.keys(LOSSES)) {
      const reader = readerNamed(context, name);
      const block = siteBlockFor(reader);
      const agent = block && context.agentLines.find((line) => reader.heeds(line));
      if (!block || !agent) continue;
      // A group that opens the images and nothing else is all that the image crawler needs.
      const exceptions = block.exceptions.map((number) => context.document.line(number));
      if (name === 'Googlebot-Image' && exceptions.some(opensImages)) continue;
      yield {
        severity: reader.token === '*' ? 'info' : 'warning',
        ...atValue(agent),
        code: 'service-blocked',
        values: { verdict: blocked(name, block.example), exceptions: block.exceptions },
      };
    }
  },
};

function opensImages(rule: DocumentLine | undefined): boolean {
  const images = /\.(?:jpe?g|png|gif|webp|avif|svg)|image|img|upload/i;
  return rule?.kind === 'allow' && images.test(rule.value.text);
}
