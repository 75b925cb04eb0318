import { MAX_FILE_BYTES, Source } from '../../../syntax/source.ts';
import { utf8Encoder } from '../../../syntax/text.ts';
import type { LintContext } from '../../context.ts';
import { Document, type KeyLine } from '../../document.ts';
import type { LintRule } from '../../rule.ts';
import { aboutFile, blockIfReadable } from './whole-file.ts';

const NEARLY_FULL = MAX_FILE_BYTES * 0.9;

export const fileSize: LintRule = {
  name: 'file-size',
  summary: 'The file is over 500 KiB, or close to it.',
  why: 'Google reads the first 500 KiB and drops the rest. Yandex ignores a larger file altogether and crawls everything. It is an error if a rule is lost that would block something. Replace lists of single pages with folders or wildcards.',
  *check(context) {
    const { document, robots } = context;
    if (!robots.truncated) {
      if (document.isUtf16 || document.bytes.length < NEARLY_FULL) return;
      const values = { bytes: document.bytes.length };
      yield { ...aboutFile, severity: 'warning', code: 'near-size-limit', values };
      return;
    }
    const verdict = blockIfReadable(context, ['YandexBot']);

    yield {
      ...aboutFile,
      line: Math.max(1, document.lines.length),
      severity: verdict ? 'error' : 'warning',
      code: 'over-size-limit',
      values: { lost: firstLostRule(context), verdict },
    };
  },
};

function firstLostRule({ input, document }: LintContext) {
  if (document.isUtf16) return undefined;
  const bytes =
    typeof input === 'string' ? utf8Encoder.encode(input.slice(0, 2 * MAX_FILE_BYTES)) : input;
  const { lines } = new Document(Source.of(bytes.subarray(document.bytes.length)));
  const rule = lines.find(
    (line): line is KeyLine => line.kind === 'allow' || line.kind === 'disallow',
  );
  return (
    rule && {
      text: `${rule.key.text}: ${rule.value.text}`,
      line: document.lines.length + rule.number,
    }
  );
}
