import { parse } from '../../../match/robots.ts';
import { lostBlock } from '../../facts/witness.ts';
import type { LintRule } from '../../rule.ts';
import { absoluteUrl } from '../records/addresses.ts';
import { aboutFile, foreignContentOf } from './whole-file.ts';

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
      const witness = lostBlock(context.ruleLines, {
        actual: parse(''),
        meant: context.robots,
        crawlers: ['Googlebot'],
      });
      yield {
        ...aboutFile,
        severity: witness ? 'error' : 'warning',
        code: 'long-redirect-chain',
        values: { count: redirects.length, limit: MAX_REDIRECTS, verdict: witness },
      };
    } else if (from && to && foreignContentOf(context)) {
      if (to.pathname === '/robots.txt') return;
      yield {
        ...aboutFile,
        severity: 'error',
        example: '/',
        explains: 'all',
        code: 'redirect-to-page',
        values: { url },
      };
    } else if (from && to && to.pathname !== '/robots.txt') {
      yield { ...aboutFile, severity: 'warning', code: 'redirect-to-other-path', values: { url } };
    } else if (from && to && siteOf(from) !== siteOf(to)) {
      yield {
        ...aboutFile,
        severity: 'info',
        code: 'redirect-to-other-host',
        values: { from: from.host, to: to.host },
      };
    }
  },
};
