import { type LintRule, quoted } from '../../rule.ts';
import { absoluteUrl, completionFix } from './addresses.ts';
import { recordsNamed } from './placed-records.ts';

const SCHEMES = ['http:', 'https:', 'ftp:'];

export const invalidSitemap: LintRule = {
  name: 'invalid-sitemap',
  summary: 'A sitemap is not given as a full web address.',
  why: 'Search engines need the whole address, with `https://` and the host, and ignore anything else. Give one address on each line.',
  example: 'Sitemap: /sitemap.xml\n',
  *check(context) {
    for (const line of recordsNamed(context, 'Sitemap')) {
      const message = faultOf(line.value.text);
      if (!message) continue;
      yield {
        severity: 'warning',
        line: line.number,
        span: line.value.text ? line.value : line.key,
        message,
        fix: completionFix(line, context.options.url),
      };
    }
  },
};

function faultOf(address: string): string | undefined {
  if (address === '') return '`Sitemap` has no address after it.';
  const scheme = absoluteUrl(address)?.protocol;
  if (!scheme)
    return `${quoted(address)} is not a full address with \`https://\` and a host, so search engines ignore this sitemap.`;
  if (!SCHEMES.includes(scheme))
    return `Search engines cannot fetch a sitemap over ${quoted(scheme)}. Use \`https:\`.`;
  if (/^\w+:\/\/https?:?\/\//i.test(address))
    return `${quoted(address)} has its scheme twice, so search engines cannot fetch this sitemap.`;
  if (/\s/.test(address))
    return 'This address has a space in it. Give one sitemap on each line, and write a space as `%20`.';
  return undefined;
}
