import { codeSpan } from '../common/code-span.ts';
import { formatNumber, shortened } from '../common/words.ts';
import type { TrafficSection } from './diff-traffic.ts';
import type { DiffView } from './diff-view.ts';
import { MAX_TEXT } from './diff-words.ts';
import { printable } from './safe-text.ts';

/** Only a bar can end a table's cell. */
export const code = (text: string) =>
  codeSpan(printable(text).replace(/\\*\|/g, (bar) => bar.replace(/./g, '\\$&')));

export const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map(tableRow).join('\n');
}

const MARKDOWN_TITLE = '### Effect of this robots.txt change';

function trafficParts({ audience, effects }: TrafficSection): string[] {
  if (effects.length === 0) return [`No change for ${code(audience)}`];
  return effects.flatMap(({ allowed, amount, rules, rest }) => [
    `**${allowed ? 'Opened' : 'Blocked'}** for ${code(audience)}: ${code(amount)}`,
    table(
      [allowed ? 'Was blocked by' : 'Blocked by', 'Your URLs', 'Such as'],
      rules.map(({ line, rule, amount, topUrls: [url = ''] }) =>
        [`line ${line}: ${rule}`, amount, shortened(url, MAX_TEXT)].map(code),
      ),
    ),
    ...(rest ? [`… and ${code(rest)}`] : []),
  ]);
}

/** For a comment on a pull request. */
export function diffMarkdown({
  headline,
  yourUrls,
  traffic,
  sections,
  records,
  caveats,
}: DiffView): string {
  const parts = [MARKDOWN_TITLE, headline];
  if (traffic.length > 0) {
    parts.push(
      `#### Your ${code(yourUrls ?? '')}`,
      ...traffic.flatMap(trafficParts),
      '#### All possible URLs',
    );
  }
  for (const { allowed, audience, changes, more } of sections) {
    const header = ['URLs', 'Was', 'Now', ...(changes[0]?.urls ? ['Your URLs'] : [])];
    const rows = changes.map(({ subject, invented, was, now, urls }) =>
      [
        invented ? `${subject}, such as ${invented}` : subject,
        was,
        now,
        ...(urls ? [urls] : []),
      ].map(code),
    );
    parts.push(
      `**Now ${allowed ? 'allowed' : 'blocked'}** for ${code(audience)}`,
      table(header, rows),
    );
    if (more > 0) parts.push(`… and ${formatNumber(more)} more.`);
  }
  if (records.length > 0) {
    const rows = records.map(({ key, audience, change }) => [
      code(key),
      audience ? code(audience) : 'all',
      code(change),
    ]);
    parts.push('**Other changes**', table(['Record', 'For', 'Change'], rows));
  }
  return `${[...parts, ...caveats].join('\n\n')}\n`;
}
