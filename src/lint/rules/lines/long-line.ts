import { dialects } from '../../../crawlers/dialects.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { properKey } from './known-keys.ts';

const YANDEX_MAX_CHARACTERS = 1024;

export const longLine: LintRule = {
  name: 'long-line',
  summary: 'A line is longer than a crawler accepts.',
  why: "Google reads only the first 16,663 bytes of a line, so a longer rule covers more than it says. Yandex's validator rejects a rule of more than 1,024 characters. The start of the path is usually enough.",
  *check({ document }) {
    for (const line of document.lines) {
      if (!('key' in line) || line.end - line.start <= YANDEX_MAX_CHARACTERS) continue;
      const { value, kind, key, start } = line;
      const isRule = kind === 'allow' || kind === 'disallow';
      if (value.end - start > dialects.google.maxLineBytes && properKey(key.text)) {
        yield { severity: 'warning', ...atValue(line), code: 'too-long-for-google' };
      } else if (isRule && value.text.length > YANDEX_MAX_CHARACTERS) {
        const values = { length: value.text.length, limit: YANDEX_MAX_CHARACTERS };
        yield { severity: 'warning', ...atValue(line), code: 'too-long-for-yandex', values };
      }
    }
  },
};
