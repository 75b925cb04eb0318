import { type CheckPrinter, cachedByVerdict } from './check-printer.ts';
import { csvLine, csvUrlCell } from './csv.ts';

const HEADER = ['url', 'agent', 'allowed', 'reason', 'token', 'type', 'pattern', 'line', 'notes'];

export function csvPrinter(showsFetch: boolean): CheckPrinter {
  const afterUrl = cachedByVerdict(({ agent, allowed, reason, token, rule, notes, fetch }) => {
    const cells = [agent, allowed, reason, token, rule?.type, rule?.pattern, rule?.line];
    return `,${csvLine([...cells, notes.join(' '), ...(showsFetch ? [fetch?.message] : [])])}\n`;
  });
  let header = `${csvLine(showsFetch ? [...HEADER, 'fetch'] : HEADER)}\n`;
  return {
    print(rows) {
      let text = header;
      header = '';
      const firstAgent = rows[0]?.agent;
      let urlCell = '';
      for (const row of rows) {
        // Each URL has a row for every agent, in the same order.
        if (row.agent === firstAgent) urlCell = csvUrlCell(row.url);
        text += urlCell + afterUrl(row);
      }
      return text;
    },
    end: () => header,
  };
}
