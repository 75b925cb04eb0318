import { codeSpan } from '../common/code-span.ts';
import { formatNumber } from '../common/words.ts';
import type { DiffView } from './diff-view.ts';
import { printable } from './safe-text.ts';

/** Only a bar can end a table's cell. */
const code = (text: string) =>
  codeSpan(printable(text).replace(/\\*\|/g, (bar) => bar.replace(/./g, '\\$&')));

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

/** For a comment on a pull request. */
export function diffMarkdown({ headline, sections, records, caveats }: DiffView): string {
  const parts = ['### Effect of this robots.txt change', headline];
  for (const { allowed, audience, changes, more } of sections) {
    const header = ['URLs like', 'Was', 'Now', ...(changes[0]?.urls ? ['Your URLs'] : [])];
    const rows = changes.map(({ example, was, now, urls }) =>
      [example, was, now, ...(urls ? [urls] : [])].map(code),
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
