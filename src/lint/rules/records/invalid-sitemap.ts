import type { Coded } from '../../messages.ts';
import { atValue, type LintRule } from '../../rule.ts';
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
      const mistake = mistakeInAddress(line.value.text);
      if (!mistake) continue;
      const fix = completionFix(line, context.options.url);
      yield { severity: 'warning', ...atValue(line), ...mistake, fix };
    }
  },
};

function mistakeInAddress(text: string): Coded | undefined {
  if (text === '') return { code: 'empty-sitemap' };
  const scheme = absoluteUrl(text)?.protocol;
  if (!scheme) return { code: 'relative-sitemap', values: { text } };
  if (!SCHEMES.includes(scheme)) return { code: 'sitemap-scheme', values: { scheme } };
  if (/^\w+:\/\/https?:?\/\//i.test(text))
    return { code: 'sitemap-scheme-twice', values: { text } };
  return /\s/.test(text) ? { code: 'space-in-sitemap' } : undefined;
}
