import { formatNumber } from '../../common/words.ts';
import type { TrafficSection } from '../../report/diff-traffic.ts';
import type { DiffView } from '../../report/diff-view.ts';
import { printable } from '../../report/safe-text.ts';
import { styled, wrapped } from '../output.ts';

function trafficText({ audience, effects }: TrafficSection): string {
  let text = `  For ${printable(audience)}${effects.length > 0 ? '' : ': no change'}\n`;
  for (const { allowed, amount, rules, rest } of effects) {
    const title = allowed ? styled('green', 'opened') : styled('red', 'blocked');
    text += `    ${title}: ${printable(amount)}\n`;
    for (const rule of rules) {
      const place = styled('dim', `(${allowed ? 'was ' : ''}line ${rule.line})`);
      text += `      ${printable(rule.rule)} ${place}  ${printable(rule.amount)}\n`;
    }
    if (rest) text += `      … and ${printable(rest)}\n`;
  }
  return text;
}

export function diffText({
  headline,
  yourUrls,
  traffic,
  sections,
  records,
  caveats,
}: DiffView): string {
  const parts = [wrapped(headline, '')];
  if (traffic.length > 0) {
    parts.push(
      `${styled('bold', `Your ${printable(yourUrls ?? '')}`)}\n${traffic.map(trafficText).join('')}`,
    );
  }
  for (const { allowed, audience, changes, more } of sections) {
    const title = allowed
      ? styled(['bold', 'green'], 'Now allowed')
      : styled(['bold', 'red'], 'Now blocked');
    let text = `${title} for ${printable(audience)}\n`;
    for (const { subject, invented, was, now, urls } of changes) {
      text += `  ${printable(subject)}\n`;
      for (const [label, value] of Object.entries({ was, now, yours: urls, like: invented })) {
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
