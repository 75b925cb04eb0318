import { replace, safeFix } from '../../edits.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';

export const rawNonAscii: LintRule = {
  name: 'raw-non-ascii',
  summary: 'A pattern has characters outside ASCII that are not percent-encoded.',
  why: 'RFC 9309 and Google read them as their UTF-8 escapes, but Google recommends the encoded form and Yandex requires it.',
  example: 'User-agent: *\nDisallow: /café/\n',
  *check(context) {
    for (const [rule] of rulesLike(context, /\P{ASCII}/u)) {
      const { text } = rule.value;
      // Bytes that are not UTF-8, and invisible characters, have rules of their own.
      if (/[\ufffd\p{C}\p{Z}]/u.test(text)) continue;
      const encoded = text.replace(/\P{ASCII}+/gu, encodeURIComponent);
      const fix = safeFix('Percent-encode the path', [replace(rule.value, encoded)]);
      yield { severity: 'info', ...atValue(rule), code: 'raw-non-ascii', values: { encoded }, fix };
    }
  },
};
