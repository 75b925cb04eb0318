import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { absoluteUrl } from './addresses.ts';
import { recordsNamed } from './placed-records.ts';

export const insecureSitemap: LintRule = {
  name: 'insecure-sitemap',
  summary: 'An `https` site lists its sitemap with `http:`.',
  why: 'The address is usually left over from before the move to `https`. It costs a redirect at best, and the sitemap may list the old addresses too. This is checked only when the address of the file is known.',
  *check(context) {
    const site = absoluteUrl(context.options.url ?? '');
    if (site?.protocol !== 'https:') return;
    for (const { number, value } of recordsNamed(context, 'Sitemap')) {
      const sitemap = absoluteUrl(value.text);
      if (sitemap?.protocol !== 'http:' || sitemap.host !== site.host) continue;
      const span = { start: value.start, end: value.start + 'http:'.length };
      const fix = unsafeFix('Use https:', [replace(span, 'https:')]);
      yield { severity: 'info', line: number, span, code: 'insecure-sitemap', fix };
    }
  },
};
