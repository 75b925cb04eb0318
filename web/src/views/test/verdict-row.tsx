import { useMemo } from 'preact/hooks';
import { shortened } from '../../../../src/common/words.ts';
import { printable } from '../../../../src/report/safe-text.ts';
import { type Grid, UNTESTED, urlAt, type Verdict, verdictAt } from './grid.ts';

interface Props {
  readonly grid: Grid;
  readonly row: number;
  /** Among the rows that pass the filter. */
  readonly position: number;
  readonly site: string | undefined;
  readonly chosenColumn: number | undefined;
}

export const ROW_HEIGHT = 32;

const PROBLEMS: Partial<Record<Verdict['reason'], string>> = {
  'out-of-scope': 'On another site',
  'invalid-url': 'Not a URL or a path',
  'url-too-long': 'Too long',
};

/** A row that was not tested has one cell. */
export const idOfCell = (grid: Grid, row: number, column: number): string =>
  `cell-${row}-${grid.outcomes[row] === UNTESTED ? 0 : column}`;

/** Kept between frames, so that scrolling costs only the rows that come into sight. */
export function VerdictRow(props: Props) {
  return useMemo(() => drawRow(props), Object.values(props));
}

function drawRow({ grid, row, position, site, chosenColumn }: Props) {
  const url = printable(shortened(urlAt(grid, row), 500));
  const isOnSite = site !== undefined && url.startsWith(`${site}/`);
  const chosenId = chosenColumn === undefined ? undefined : idOfCell(grid, row, chosenColumn);

  function cellAt(column: number) {
    const { allowed, reason, rule, notes } = verdictAt(grid, row, column);
    const id = idOfCell(grid, row, column);
    const shared = { id, role: 'gridcell', 'aria-selected': id === chosenId } as const;
    if (allowed === null) {
      return (
        <td {...shared} class="untested" colSpan={grid.agents.length}>
          Not tested · {PROBLEMS[reason] ?? 'Unreadable row'}
        </td>
      );
    }
    const word = allowed ? 'allowed' : 'blocked';
    const hasNote = notes.length > 0;
    const label = `${word}${rule ? ` by line ${rule.line}` : ''}${hasNote ? ', with a note' : ''}`;
    return (
      <td {...shared} class={hasNote ? `${word} noted` : word} aria-label={label} title={label}>
        {allowed ? '✓' : '✕'}
      </td>
    );
  }

  return (
    <tr
      data-row={row}
      aria-rowindex={position + 2}
      class={chosenId ? 'chosen' : ''}
      style={{ top: `${position * ROW_HEIGHT}px` }}
    >
      <th scope="row" title={url}>
        {isOnSite ? url.slice(site.length) : url || '(empty)'}
      </th>
      {grid.outcomes[row] === UNTESTED ? cellAt(0) : grid.agents.map((_, column) => cellAt(column))}
    </tr>
  );
}
