import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { byteText, contentOf } from './byte-text.ts';
import { hasColon, isKnownKey, properKey } from './known-keys.ts';
import { judged } from './slips.ts';

const KEY_AND_GAP = /^([\t ]*)([a-z-]+)[\t ;=]*/i;
// These keep a sentence that starts with such a word from counting.
const AGENT_VALUE = /^[\w*][^\s:]*(?: [^\s:]+)?$/;
const OTHER_VALUE = /^(?:[/*\d]|https?:|\S+=|$)/i;

export const missingColon: LintRule = {
  name: 'missing-colon',
  summary: 'A key has no colon after it.',
  why: 'Google accepts a line of exactly two words without a colon; Yandex does not. It is an error if that changes what is blocked.',
  example: 'User-agent: *\nDisallow /admin/\n',
  check: judged(function* (context) {
    const { document } = context;
    for (const line of document.lines) {
      if (line.kind === 'blank') continue;
      if (
        'key' in line &&
        (line.kind !== 'record' || isKnownKey(line.key.text)) &&
        hasColon(document, line)
      )
        continue;
      const text = byteText(document, contentOf(line));
      const [head, indent = '', key = ''] = KEY_AND_GAP.exec(text) ?? [];
      const proper = properKey(key);
      if (!head || !proper) continue;
      const value = text.slice(head.length).trim();
      if (!(proper === 'User-agent' ? AGENT_VALUE : OTHER_VALUE).test(value)) continue;
      const start = line.start + indent.length;
      const edit = replace(
        { start, end: line.start + head.length },
        `${isKnownKey(key) ? key : proper}: `,
      );
      yield {
        line: line.number,
        span: { start, end: start + key.length },
        code: 'missing-colon',
        values: { key },
        fix: unsafeFix('Add the colon', [edit]),
      };
    }
  }),
};
