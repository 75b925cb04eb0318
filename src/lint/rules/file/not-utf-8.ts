import type { Span } from '../../document.ts';
import type { LintRule } from '../../rule.ts';
import { byteText, contentOf, oddLines, UTF8_CHARACTER } from '../lines/byte-text.ts';

export const notUtf8: LintRule = {
  name: 'not-utf-8',
  summary: 'The file has bytes that are not UTF-8.',
  why: 'Crawlers read the file as UTF-8. A path saved in an older encoding matches only a URL that has the same bytes, which few sites use today. In a comment it does no harm. Save the file as UTF-8.',
  *check(context) {
    const { document } = context;
    const isBroken = (span: Span) =>
      document.textOf(span).includes('\ufffd') &&
      // A lone 0xA0 is a no-break space, which has a rule of its own.
      /[\x80-\x9f\xa1-\xff]/.test(byteText(document, span).replace(UTF8_CHARACTER, ''));
    const broken = oddLines(context).filter(isBroken);
    const spoilt = broken.filter((line) => line.kind !== 'blank' && isBroken(contentOf(line)));
    const first = spoilt[0] ?? broken[0];
    if (!first) return;
    yield {
      severity: spoilt.length > 0 ? 'warning' : 'info',
      line: first.number,
      explains: spoilt.map(({ number }) => number),
      code: 'not-utf-8',
      values: { isHarmless: spoilt.length === 0 },
    };
  },
};
