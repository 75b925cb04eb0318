import { replace, unsafeFix } from '../../edits.ts';
import { atKey, type LintRule } from '../../rule.ts';
import { isKnownKey, properKey } from './known-keys.ts';
import { judged } from './slips.ts';

export const misspeltKey: LintRule = {
  name: 'misspelt-key',
  summary: 'A key is misspelt in a way that only some crawlers forgive.',
  why: 'Google accepts `Disalow`, `User agent` and a few other slips. Yandex does not, and Bing is not known to. It is an error if that changes what is blocked. The fix is unsafe because those crawlers then start to obey the line.',
  example: 'User-agent: *\nDisalow: /admin/\n',
  check: judged(function* (context) {
    for (const line of context.document.lines) {
      if (!('key' in line) || isKnownKey(line.key.text)) continue;
      const proper = properKey(line.key.text);
      if (!proper) continue;
      yield {
        ...atKey(line),
        code: 'misspelt-key',
        values: { key: line.key.text, meant: proper },
        fix: unsafeFix(`Write ${proper}`, [replace(line.key, proper)]),
      };
    }
  }),
};
