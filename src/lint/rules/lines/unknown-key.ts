import { atKey, type LintRule } from '../../rule.ts';
import { isStray, properKey } from './known-keys.ts';

export const unknownKey: LintRule = {
  name: 'unknown-key',
  summary: 'A key is not one that the main crawlers know.',
  why: 'The file is still valid: crawlers skip a line whose key they do not know. Lighthouse reports such a line as an error.',
  example: 'User-agent: *\nDisallow: /admin/\nRevisit-after: 7 days\n',
  *check({ document, recordLines }) {
    const seen = new Set<string>();
    for (const line of recordLines) {
      const key = line.key.text;
      const name = key.toLowerCase();
      if (properKey(name) || seen.has(name) || isStray(document, line)) continue;
      seen.add(name);
      yield { severity: 'info', ...atKey(line), code: 'unknown-key', values: { key } };
    }
  },
};
