import { isRetryableStatus } from '../../../common/http-status.ts';
import type { Finding, LintRule } from '../../rule.ts';
import { aboutFile } from './whole-file.ts';

export const httpStatus: LintRule = {
  name: 'http-status',
  summary: 'The site does not answer the request for the file with 200.',
  why: 'A 5xx or 429 is an error: Google stops crawling the site, while Yandex crawls all of it. A redirect that leads nowhere is an error too, since the rules are never read. A 401 or 403 does not keep crawlers out; it counts as no file. A 404 is harmless if you have nothing to block.',
  *check({ options: { response } }) {
    if (!response || (response.status >= 200 && response.status < 300)) return;
    yield { ...aboutFile, ...meaningOf(response.status), explains: 'all' };
  },
};

function meaningOf(status: number): Pick<Finding, 'severity' | 'message' | 'example'> {
  if (isRetryableStatus(status) || status < 200) {
    const others =
      status === 429
        ? 'Other crawlers may do either.'
        : 'Crawlers that follow RFC 9309 crawl nothing.';
    return {
      severity: 'error',
      example: '/',
      message: `The site answers ${status}, so Googlebot stops crawling it, even \`/\`, for 12 hours, and then uses its last good copy of the file or none. Yandex crawls everything. ${others}`,
    };
  }
  if (status < 400) {
    return {
      severity: 'error',
      example: '/',
      message: `The redirects end in a ${status} and never reach a file, so Googlebot takes the site to have no rules and may crawl \`/\` and all below it.`,
    };
  }
  if (status === 404 || status === 410) {
    return {
      severity: 'info',
      message: `The site has no robots.txt (${status}), so crawlers may crawl everything.`,
    };
  }
  const advice =
    status === 401 || status === 403
      ? ' Refusing the file does not keep them out; if a firewall does this, let the file through.'
      : '';
  return {
    severity: 'warning',
    message: `The site answers ${status}, so Google and Yandex take it to have no rules and may crawl everything.${advice}`,
  };
}
