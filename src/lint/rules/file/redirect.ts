import type { LintRule } from '../../rule.ts';
import { absoluteUrl } from '../records/addresses.ts';
import { aboutFile, blockIfRead, foreignContentOf } from './whole-file.ts';

const MAX_REDIRECTS = 5;

const siteOf = ({ hostname }: URL) => hostname.replace(/^www\./, '');

export const redirect: LintRule = {
  name: 'redirect',
  summary: 'The file is reached through too many redirects, or they lead somewhere odd.',
  why: "Crawlers need follow only five redirects; after that, Google takes the site to have no rules. A redirect to an ordinary page, often the home page, leaves the site without rules too. A redirect to another host works, but that host's rules then apply to this one.",
  *check(context) {
    const { redirects = [], url = '' } = context.options.response ?? {};
    const [from, to] = [absoluteUrl(redirects[0] ?? ''), absoluteUrl(url)];
    if (redirects.length > MAX_REDIRECTS) {
      const verdict = blockIfRead(context, ['Googlebot']);
      yield {
        ...aboutFile,
        severity: verdict ? 'error' : 'warning',
        code: 'long-redirect-chain',
        values: { count: redirects.length, limit: MAX_REDIRECTS, verdict },
      };
      return;
    }
    if (!from || !to) return;
    const found = { ...aboutFile, values: { url } };
    const isRobotsTxt = to.pathname === '/robots.txt';
    if (foreignContentOf(context)) {
      if (isRobotsTxt) return;
      yield {
        ...found,
        severity: 'error',
        code: 'redirect-to-page',
        example: '/',
        explains: 'all',
      };
    } else if (!isRobotsTxt) {
      yield { ...found, severity: 'warning', code: 'redirect-to-other-path' };
    } else if (siteOf(from) !== siteOf(to)) {
      const values = { from: from.host, to: to.host };
      yield { ...aboutFile, severity: 'info', code: 'redirect-to-other-host', values };
    }
  },
};
