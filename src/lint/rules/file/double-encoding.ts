import { replace, unsafeFix } from '../../edits.ts';
import { rulesWithoutGroup } from '../../facts/group-lines.ts';
import { gravestOf, type LintRule } from '../../rule.ts';
import { contentOf, matchesIn, oddLines } from '../lines/byte-text.ts';
import { judgeSlips, type Slip } from '../lines/slips.ts';

// The bytes of a two- or three-byte character, each encoded as if it were a Latin-1 character.
const ENCODED_TWICE =
  /\xc3[\x82-\x85\x8e-\x91\x97-\x99]\xc2[\x80-\xbf]|\xc3[\xa0-\xaf](?:\xc2[\x80-\xbf]){2}/g;
const GARBLED_MARK = '\xc3\xaf\xc2\xbb\xc2\xbf';

const latin1 = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));

export const doubleEncoding: LintRule = {
  name: 'double-encoding',
  summary: 'The file was converted to UTF-8 twice.',
  why: 'A program read UTF-8 as Latin-1 and saved it again, so `é` became `Ã©` and a byte-order mark became `ï»¿`. Paths with such characters match nothing, and `ï»¿` hides the first line. It is an error if that changes what is blocked.',
  example: 'ï»¿User-agent: *\nDisallow: /admin/\n',
  *check(context) {
    const { document } = context;
    const slips: Slip[] = [];
    for (const line of oddLines(context)) {
      const found = matchesIn(document, contentOf(line), ENCODED_TWICE);
      const [first] = found;
      if (!first) continue;
      slips.push({
        line: line.number,
        span: first,
        code: 'double-encoding',
        values: { text: document.textOf(first), isMark: first.text === GARBLED_MARK },
        repair: found.map((span) =>
          replace(span, span.text === GARBLED_MARK ? '' : latin1(document.textOf(span))),
        ),
      });
    }
    const worst = gravestOf(judgeSlips(context, slips));
    if (!worst) return;
    const edits = slips.flatMap(({ repair = [] }) => repair);
    const hidden = worst.line === 1 ? rulesWithoutGroup(context).map(({ number }) => number) : [];
    const explains = [...slips.map(({ line }) => line), ...hidden];
    yield { ...worst, explains, fix: unsafeFix('Restore the characters', edits) };
  },
};
