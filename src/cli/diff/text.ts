import { formatNumber } from '../../common/words.ts';
import type { DiffView } from '../../report/diff-view.ts';
import { printable } from '../../report/safe-text.ts';
import { styled, wrapped } from '../output.ts';

export function diffText({ headline, sections, records, caveats }: DiffView): string {
  const parts = [wrapped(headline, '')];
  for (const { allowed, audience, changes, more } of sections) {
    const title = allowed
      ? styled(['bold', 'green'], 'Now allowed')
      : styled(['bold', 'red'], 'Now blocked');
    let text = `${title} for ${printable(audience)}\n`;
    for (const { example, was, now, urls } of changes) {
      text += `  ${printable(example)}\n`;
      for (const [label, value] of Object.entries({ was, now, yours: urls })) {
        if (value) text += `    ${styled('dim', label.padEnd(5))} ${printable(value)}\n`;
      }
    }
    parts.push(more > 0 ? `${text}  … and ${formatNumber(more)} more\n` : text);
  }
  if (records.length > 0) {
    const lines = records.map(({ key, audience, change }) => {
      const forWhom = audience ? `    ${styled('dim', 'for')} ${printable(audience)}\n` : '';
      return `  ${key}: ${printable(change)}\n${forWhom}`;
    });
    parts.push(`${styled('bold', 'Other changes')}\n${lines.join('')}`);
  }
  if (caveats.length > 0) parts.push(caveats.map((caveat) => wrapped(caveat, '')).join(''));
  return parts.join('\n');
}
