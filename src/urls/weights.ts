import { UrlListError } from './list-error.ts';
import { type DecimalMark, type Readings, readingsOf } from './numbers.ts';
import type { ListedUrl, ReaderOptions } from './row-reader.ts';
import { isCount } from './weight-column.ts';

/** How many rows may wait for a cell that shows the column's decimal mark. */
const MOST_ROWS_HELD = 10_000;

interface NumberCell {
  readonly row: number;
  readonly text: string;
}

/**
 * Gives rows their weights, reading every cell of the column with the same decimal mark. `1,234`
 * does not show which that is, so from such a cell on, rows wait for one that does, such as `1,5`.
 */
export class Weights {
  private readonly column: string;
  private readonly onBadWeight: ReaderOptions['onBadWeight'];
  private decided: (NumberCell & { mark: DecimalMark }) | undefined;
  private undecided: (NumberCell & Readings & { listed: ListedUrl })[] = [];
  private held: ListedUrl[] = [];

  constructor(column: string, onBadWeight: ReaderOptions['onBadWeight']) {
    this.column = column;
    this.onBadWeight = onBadWeight;
  }

  weigh(listed: ListedUrl, text: string): void {
    const { column } = this;
    const { row } = listed;
    if (this.undecided[0] && row - this.undecided[0].row > MOST_ROWS_HELD) this.decideByHeader();
    const { point, comma } = readingsOf(text);
    if (point === undefined && comma === undefined) {
      this.onBadWeight(new UrlListError('bad-weight', { column, row, text }));
      return;
    }
    if (point === undefined || comma === undefined) {
      if (!this.decided) this.decide({ row, text, mark: point === undefined ? 'comma' : 'point' });
    } else if (point !== comma && !this.decided) {
      this.undecided.push({ listed, row, text, point, comma });
      return;
    }
    const weight = this.decided?.mark === 'comma' ? comma : point;
    if (weight === undefined) {
      throw new UrlListError('mixed-numbers', {
        column,
        cells: [this.decided as NumberCell, { row, text }],
      });
    }
    listed.weight = weight;
  }

  /** Takes each batch after its rows were weighed, and gives back the rows that need not wait. */
  release(batch: ListedUrl[], isLast: boolean): ListedUrl[] {
    if (isLast || this.held.length > MOST_ROWS_HELD) this.decideByHeader();
    if (this.undecided.length === 0)
      return this.held.length > 0 ? this.held.splice(0).concat(batch) : batch;
    for (const listed of batch) this.held.push(listed);
    return [];
  }

  private decide(decided: NumberCell & { mark: DecimalMark }): void {
    this.decided = decided;
    for (const cell of this.undecided.splice(0)) cell.listed.weight = cell[decided.mark];
  }

  /** Clicks and the like are whole numbers, so their one separator must be that of thousands. */
  private decideByHeader(): void {
    const { column, undecided } = this;
    const [first] = undecided;
    if (!first) return;
    if (!isCount(column) || undecided.every(({ text }) => /\p{L}/u.test(text))) {
      throw new UrlListError('ambiguous-numbers', { column, row: first.row, text: first.text });
    }
    const markOf = ({ point = 0, comma = 0 }: Readings) => (point > comma ? 'point' : 'comma');
    const other = undecided.find((cell) => markOf(cell) !== markOf(first));
    if (other) throw new UrlListError('mixed-numbers', { column, cells: [first, other] });
    this.decide({ row: first.row, text: first.text, mark: markOf(first) });
  }
}
