import { PackedNumbers, PackedTexts } from '../common/packed.ts';
import type { ListedUrl, ListTable } from '../urls/row-reader.ts';

/** The list's number, the address of the URL's row in an earlier list or 0, and the cells. */
type KeptRow = [list: number, earlier: number, cells: string[]];

/** The cells of numbered URLs: for each URL, its first row in each list. */
export class KeptCells {
  private readonly tables: ListTable[] = [];
  private readonly rows = new PackedTexts();
  private readonly latestRows = new PackedNumbers(Float64Array);
  /** Counted from 1. */
  private readonly latestLists = new PackedNumbers(Int32Array);

  /** A row that is not wanted still adds its list's columns, so that they do not depend on the result. */
  add(id: number, { table, cells }: ListedUrl, isWanted: boolean): void {
    if (!table || !cells) return;
    if (this.tables.at(-1) !== table) this.tables.push(table);
    const list = this.tables.length;
    if (!isWanted || this.latestLists.at(id) === list) return;
    this.latestLists.set(id, list);
    this.latestRows.set(id, this.rows.add(JSON.stringify([list, this.latestRows.at(id), cells])));
  }

  /** All lists' columns, starting with `first`. Lists share those that have one name in any case. */
  columnsAfter(first: readonly string[]) {
    const names = [...first];
    const placeOf = (name: string) => {
      const place = names.findIndex((known) => known.toLowerCase() === name.toLowerCase());
      return place >= 0 ? place : names.push(name) - 1;
    };
    const places = this.tables.map(({ columns }) => distinctNames(columns).map(placeOf));
    const cellsOf = (id: number) => {
      const merged = new Array<string | undefined>(names.length).fill(undefined);
      // From the latest list back, so that the first list to fill a cell wins.
      for (let address = this.latestRows.at(id); address !== 0; ) {
        const [list, earlier, cells]: KeptRow = JSON.parse(this.rows.at(address));
        places[list - 1]?.forEach((place, index) => {
          merged[place] = cells[index] || (merged[place] ?? '');
        });
        address = earlier;
      }
      return merged;
    };
    return { names, cellsOf };
  }
}

/** Numbers a name that an earlier one has in any case, as in "Title (2)", so that no cell is lost. */
export function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let distinct = name;
    for (let n = 2; taken.has(distinct.toLowerCase()); n++) distinct = `${name} (${n})`;
    taken.add(distinct.toLowerCase());
    return distinct;
  });
}
