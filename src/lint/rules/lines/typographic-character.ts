import { replace, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { contentOf, oddLines } from './byte-text.ts';
import { properKey } from './known-keys.ts';
import { judged } from './slips.ts';

const DASHES = /[\u2010-\u2015\u2212]/g;

export const typographicCharacter: LintRule = {
  name: 'typographic-character',
  summary: 'A line has curly quotes, a long dash or a full-width colon.',
  why: 'Word processors and some keyboards put these in place of the plain characters. Crawlers do not know them, so the line is ignored or matches nothing. It is an error if that changes what is blocked. Values need no quotes.',
  example: 'User-agent: *\nDisallow: “/admin/”\n',
  check: judged(function* (context) {
    const { document } = context;
    for (const line of oddLines(context)) {
      const content = contentOf(line);
      const [, key = '', colon, rest = ''] =
        /^([^:：]*)([:：])(.*)$/s.exec(document.textOf(content)) ?? [];
      const plainKey = key.replace(DASHES, '-');
      const value = rest.trim();
      const plainValue = /^[“”„‘’]/.test(value) ? value.replace(/^.|[“”‘’]$/g, '') : value;
      const isPlain = key === plainKey && colon === ':' && value === plainValue;
      if (isPlain || !properKey(plainKey.trim()) || value.includes('\ufffd')) continue;
      const plain = `${plainKey}: ${plainValue}`;
      yield {
        line: line.number,
        span: content,
        code: 'typographic-character',
        values: { meant: plain },
        fix: unsafeFix('Use plain characters', [
          replace(content, line.comment ? `${plain} ` : plain),
        ]),
      };
    }
  }),
};
