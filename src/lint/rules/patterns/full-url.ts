import { rulesLike } from '../../facts/group-lines.ts';
import { readerNamed } from '../../facts/readers.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { escaped, judgeMiss } from './miss.ts';

const ORIGIN = /^(?:https?:\/\/|www\.)[^/?]*/i;

const hostOf = (url: string) =>
  ORIGIN.exec(url)?.[0]
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?/, '');

export const fullUrl: LintRule = {
  name: 'full-url',
  summary: 'A rule holds a whole address instead of a path.',
  why: 'Rules are compared with the path alone, so one that starts with a scheme or host matches nothing. It is an error unless another rule covers the page. Moz’s rogerbot reads such a Disallow as blocking the whole site. Write only the path; another host needs its own robots.txt.',
  example: 'User-agent: *\nDisallow: https://example.com/private/\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, ORIGIN)) {
      const path = rule.value.text.replace(ORIGIN, '');
      const meant = escaped(path.startsWith('/') ? path : `/${path}`);
      const { url } = context.options;
      if (url !== undefined && hostOf(url) !== hostOf(rule.value.text)) {
        yield { severity: 'warning', ...atValue(rule), code: 'full-url-of-other-host' };
        continue;
      }
      const finding = judgeMiss(context, group, rule, meant);
      const rogerbot = finding.severity === 'info' ? readerNamed(context, 'rogerbot') : undefined;
      const shutsMozOut =
        rogerbot?.rules?.fullUrlLine === rule.number && rogerbot.decide('/')?.allowed;
      yield shutsMozOut
        ? { severity: 'warning', ...atValue(rule), code: 'full-url-blocks-moz', fix: finding.fix }
        : { ...finding, code: 'full-url' };
    }
  },
};
