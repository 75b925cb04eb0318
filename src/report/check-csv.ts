import type { CheckRow } from '../check/rows.ts';
import { type CheckPrinter, cachedByVerdict } from './check-printer.ts';
import { csvLine, csvUrlCell } from './csv.ts';

const HEADER = ['url', 'agent', 'allowed', 'reason', 'token', 'type', 'pattern', 'line', 'notes'];

/** `listColumns` are the headers of the user's own columns, which follow those of the verdict. */
export function csvPrinter(showsFetch: boolean, listColumns: readonly string[] = []): CheckPrinter {
  const hasColumns = listColumns.length > 0;
  const afterUrl = cachedByVerdict(({ agent, allowed, reason, token, rule, notes, fetch }) => {
    const cells = [agent, allowed, reason, token, rule?.type, rule?.pattern, rule?.line];
    const verdict = csvLine([...cells, notes.join(' '), ...(showsFetch ? [fetch?.message] : [])]);
    return `,${verdict}${hasColumns ? ',' : '\n'}`;
  });
  const listCellsOf = ({ columns = {} }: CheckRow) =>
    `${csvLine(listColumns.map((name) => (Object.hasOwn(columns, name) ? columns[name] : '')))}\n`;
  const own = showsFetch ? [...HEADER, 'fetch'] : HEADER;
  const theirs = listColumns.map((name) =>
    own.includes(name.toLowerCase()) ? `${name} (list)` : name,
  );
  let header = `${csvLine([...own, ...theirs])}\n`;
  return {
    print(rows) {
      let text = header;
      header = '';
      const firstAgent = rows[0]?.agent;
      let urlCell = '';
      let listCells = '';
      for (const row of rows) {
        // Each URL has a row for every agent, in the same order.
        if (row.agent === firstAgent) {
          urlCell = csvUrlCell(row.url);
          if (hasColumns) listCells = listCellsOf(row);
        }
        text += urlCell + afterUrl(row);
        if (hasColumns) text += listCells;
      }
      return text;
    },
    end: () => header,
  };
}
