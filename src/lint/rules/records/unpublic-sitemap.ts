import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { absoluteUrl, isUnpublicHost, mayBeDeveloperSite } from './addresses.ts';
import { recordsNamed } from './placed-records.ts';

export const unpublicSitemap: LintRule = {
  name: 'unpublic-sitemap',
  summary: 'A sitemap is on `localhost`, a private address or a staging host.',
  why: 'The address is usually left over from development. Search engines cannot reach it, or find the staging site’s pages in place of the real ones. It is not reported when the site itself is known to be on such a host, or is meant to be closed. A host that only starts with `dev.` may be a public site for developers, so it is info unless the site is known to be another.',
  example: 'Sitemap: http://localhost:3000/sitemap.xml\n',
  *check(context) {
    const site = absoluteUrl(context.options.url ?? '');
    if (context.options.expectClosed || (site && isUnpublicHost(site.hostname))) return;
    for (const { number, value } of recordsNamed(context, 'Sitemap')) {
      const sitemap = absoluteUrl(value.text);
      if (!sitemap || !isUnpublicHost(sitemap.hostname)) continue;
      const meant = site && site.origin + sitemap.pathname + sitemap.search;
      yield {
        severity: !site && mayBeDeveloperSite(sitemap.hostname) ? 'info' : 'warning',
        line: number,
        span: value,
        code: 'unpublic-sitemap',
        values: { host: sitemap.host, meant },
        fix: meant ? unsafeFix('Use the site’s address', [replace(value, meant)]) : undefined,
      };
    }
  },
};
