import { replace } from '../../edits.ts';
import { type LintRule, quoted } from '../../rule.ts';
import { contentOf, matchesIn, oddLines } from '../lines/byte-text.ts';
import { judgeSlips, type Slip } from '../lines/slips.ts';

import { rulesWithoutAgent } from './whole-file.ts';

// The bytes of a two- or three-byte character, each encoded as if it were a Latin-1 character.
const ENCODED_TWICE =
  /\xc3[\x82-\x85\x8e-\x91\x97-\x99]\xc2[\x80-\xbf]|\xc3[\xa0-\xaf](?:\xc2[\x80-\xbf]){2}/g;
const GARBLED_MARK = '\xc3\xaf\xc2\xbb\xc2\xbf';

export const doubleEncoding: LintRule = {
  name: 'double-encoding',
  summary: 'The file was converted to UTF-8 twice.',
  why: 'A program read UTF-8 as Latin-1 and saved it again, so `é` became `Ã©` and a byte-order mark became `ï»¿`. Paths with such characters match nothing, and `ï»¿` hides the first line. It is an error if that changes what is blocked.',
  example: 'ï»¿User-agent: *\nDisallow: /admin/\n',
  check(context) {
    const { document } = context;
    const slips = oddLines(context).flatMap((line): Slip[] => {
      const found = matchesIn(document, contentOf(line), ENCODED_TWICE);
      const [first] = found;
      if (!first) return [];
      const what =
        first.text === GARBLED_MARK
          ? 'a garbled byte-order mark, which crawlers read as part of the line'
          : 'a garbled character';
      return [
        {
          line: line.number,
          span: first,
          message: `${quoted(document.textOf(first))} is ${what}: the file was converted to UTF-8 twice.`,
          repair: found.map((span) =>
            replace(
              span,
              span.text === GARBLED_MARK
                ? ''
                : Uint8Array.from(document.textOf(span), (character) => character.charCodeAt(0)),
            ),
          ),
        },
      ];
    });
    const judged = judgeSlips(context, slips);
    const worst = judged.find(({ severity }) => severity === 'error') ?? judged[0];
    if (!worst) return [];
    const edits = slips.flatMap(({ repair = [] }) => repair);
    const hidden = worst.line === 1 ? rulesWithoutAgent(context) : [];
    return [
      {
        ...worst,
        explains: [...slips.map(({ line }) => line), ...hidden],
        fix: { title: 'Restore the characters', isSafe: false, edits },
      },
    ];
  },
};
