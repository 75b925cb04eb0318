import type { LintRule } from '../../rule.ts';
import { aboutFile, foreignContentOf } from './whole-file.ts';

export const notPlainText: LintRule = {
  name: 'not-plain-text',
  summary: 'The file is a web page, a word processor document or an archive.',
  why: 'Crawlers read robots.txt as plain text, line by line, and find no usable rules in HTML, RTF, DOCX or PDF. Save the rules as plain UTF-8 text. If the site has none, answer 404 instead of a page.',
  example: '<!DOCTYPE html>\n<html><body>Page not found</body></html>\n',
  *check(context) {
    const kind = foreignContentOf(context);
    if (!kind) return;
    const verdict = {
      crawler: 'Googlebot',
      path: '/',
      isAllowed: context.robots.isAllowed('/', 'Googlebot'),
    };
    yield {
      ...aboutFile,
      severity: 'error',
      explains: 'all',
      code: 'not-plain-text',
      values: { kind, verdict },
    };
  },
};
