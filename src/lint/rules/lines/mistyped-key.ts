import { memoized } from '../../../common/memoized.ts';
import { kindOfKey } from '../../../syntax/keys.ts';
import { OTHER } from '../../../syntax/scan.ts';
import type { Document, KeyLine } from '../../document.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { atKey, type LintRule } from '../../rule.ts';
import { hasColon, isKnownKey, keyMeantBy, properKey } from './known-keys.ts';
import { judged } from './slips.ts';

export const mistypedKey: LintRule = {
  name: 'mistyped-key',
  summary: 'A key is a slip or two from a known one.',
  why: 'Crawlers ignore a line whose key they do not know. When the key was meant to be `User-agent`, the rules below it join the group above, or belong to none. It is an error if that changes what is blocked.',
  example: 'User-agent: *\nDisallop: /admin/\n',
  check: judged(function* (context) {
    const { document } = context;
    const meaningOf = memoized(keyMeantBy);
    for (const line of context.recordLines) {
      const { key, value, number } = line;
      if (properKey(key.text) || !hasColon(document, line)) continue;
      const meant = meaningOf(key.text);
      if (!meant || (meant.endsWith('llow') && !/^(?:[/*]|$)/.test(value.text))) continue;
      const isReadByGoogle =
        kindOfKey(key.text.toLowerCase(), 'prefix') !== OTHER || /^sitemap/i.test(key.text);
      const orphans =
        meant === 'User-agent' ? rulesBelow(document, number).map((rule) => rule.number) : [];
      yield {
        ...atKey(line),
        explains: meant.endsWith('llow') ? fusedLines(document, number) : orphans,
        code: 'mistyped-key',
        values: { key: key.text, meant, isReadByGoogle, orphans },
        fix: unsafeFix(`Write ${meant}`, [replace(key, meant)]),
      };
    }
  }),
};

/** The run of rules that follows a line. */
function rulesBelow(document: Document, from: number): KeyLine[] {
  const rules: KeyLine[] = [];
  for (let line = document.line(from + 1); line; line = document.line(line.number + 1)) {
    if (line.kind === 'allow' || line.kind === 'disallow') rules.push(line);
    else if (line.kind !== 'blank' && !(line.kind === 'record' && isKnownKey(line.key.text))) break;
  }
  return rules;
}

/** If the lost rule was its group's only one: the next group's first line, and any `Disallow: /`. */
function fusedLines(document: Document, from: number): number[] {
  const neighbour = (step: number) => {
    let line = document.line(from + step);
    while (line?.kind === 'blank') line = document.line(line.number + step);
    return line;
  };
  const below = neighbour(1);
  if (neighbour(-1)?.kind !== 'agent' || below?.kind !== 'agent') return [];
  const closing = rulesBelow(document, below.number).filter(
    ({ kind, value }) => kind === 'disallow' && value.text === '/',
  );
  return [below, ...closing].map(({ number }) => number);
}
