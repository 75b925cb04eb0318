import { PackedNumbers, PackedTexts } from '../common/packed.ts';
import type { ListedUrl, ListTable } from '../urls/row-reader.ts';

// JSON with one byte between cells in place of three. It has no tab of its own. Plain JSON takes
// 12 MB more for a million rows of six columns, which is half of what is left below 300 MB.
const pack = (cells: string[]) => JSON.stringify(cells).slice(2, -2).replaceAll('","', '\t');
const unpack = (row: string): string[] => JSON.parse(`["${row.replaceAll('\t', '","')}"]`);

/** The cells of numbered URLs: for each URL, its first row in each list. */
export class KeptCells {
  private readonly tables: ListTable[] = [];
  /** Each is the list's number, the address of the URL's row in an earlier list or 0, and the cells. */
  private readonly rows = new PackedTexts();
  private readonly latestRows = new PackedNumbers(Uint32Array);
  /** The address of the current list's first kept row. Addresses only grow. */
  private startOfList = Infinity;

  /** A row that is not wanted still adds its list's columns, so that they do not depend on the result. */
  add(id: number, { table, cells }: ListedUrl, isWanted: boolean): void {
    if (!table || !cells) return;
    if (this.tables.at(-1) !== table) {
      this.tables.push(table);
      this.startOfList = Infinity;
    }
    const earlier = this.latestRows.at(id);
    if (!isWanted || earlier >= this.startOfList) return;
    const address = this.rows.add(pack([`${this.tables.length - 1}`, `${earlier}`, ...cells]));
    this.latestRows.set(id, address);
    this.startOfList = Math.min(this.startOfList, address);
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
        const [list, earlier, ...cells] = unpack(this.rows.at(address));
        places[Number(list)]?.forEach((place, index) => {
          merged[place] = cells[index] || (merged[place] ?? '');
        });
        address = Number(earlier);
      }
      return merged;
    };
    return { names, cellsOf };
  }
}

/** Numbers a name that an earlier one has in any case, as in "Title (2)", so that no cell is lost. */
function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let distinct = name;
    for (let n = 2; taken.has(distinct.toLowerCase()); n++) distinct = `${name} (${n})`;
    taken.add(distinct.toLowerCase());
    return distinct;
  });
}
