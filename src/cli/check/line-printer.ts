import type { CheckRow } from '../../check/rows.ts';
import { shortened } from '../../common/words.ts';
import { type CheckPrinter, cachedByVerdict } from '../../report/check-printer.ts';
import { describeReason } from '../../report/check-row.ts';
import { printable } from '../../report/safe-text.ts';
import { styled } from '../output.ts';

const MAX_AGENT_WIDTH = 30;
const MAX_URL_WIDTH = 60;

function verdictWord(allowed: CheckRow['allowed']): string {
  if (allowed === null) return styled('yellow', 'unknown');
  return allowed ? styled('green', 'allowed') : styled('red', 'blocked');
}

/** One line for each URL and crawler, with its notes under it. */
export function linePrinter(agents: readonly string[]): CheckPrinter {
  const agentWidth = Math.min(Math.max(...agents.map(({ length }) => length)), MAX_AGENT_WIDTH);
  const beforeUrl = cachedByVerdict(({ allowed, agent }) => {
    return `${verdictWord(allowed)}  ${printable(shortened(agent, agentWidth)).padEnd(agentWidth)}  `;
  });
  const afterUrl = cachedByVerdict((row) => {
    const notes = row.allowed === null ? [] : row.notes;
    const noteLines = notes.map(
      (note) => `         ${styled('yellow', 'note:')} ${printable(note)}\n`,
    );
    return `  ${styled('dim', printable(describeReason(row)))}\n${noteLines.join('')}`;
  });
  let urlWidth = 0;
  return {
    // The more URLs it sees before it prints, the better they line up.
    rowsAtOnce: Number.POSITIVE_INFINITY,
    print(rows) {
      for (const { url } of rows)
        if (url.length <= MAX_URL_WIDTH) urlWidth = Math.max(urlWidth, url.length);
      let text = '';
      for (const row of rows)
        text += beforeUrl(row) + printable(row.url).padEnd(urlWidth) + afterUrl(row);
      return text;
    },
    end: () => '',
  };
}
