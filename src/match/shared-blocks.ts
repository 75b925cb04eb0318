// Allocating memory costs a tenth of reading and compiling a usual file, so small tables share
// blocks, as Node's buffers do. A block lasts as long as any table in it, and so is small itself.
const CELLS_OF_BLOCK = 1024;
const MAX_SHARING_CELLS = 512;

let block = new ArrayBuffer(0);
let used = CELLS_OF_BLOCK;

/** A copy of the first `length` cells, which may share its buffer with others. */
export function sharedCopyOf(cells: Int32Array, length: number): Int32Array {
  if (length > MAX_SHARING_CELLS) return cells.slice(0, length);
  if (used + length > CELLS_OF_BLOCK) {
    block = new ArrayBuffer(CELLS_OF_BLOCK * 4);
    used = 0;
  }
  const copy = new Int32Array(block, used * 4, length);
  copy.set(cells.subarray(0, length));
  used += length;
  return copy;
}
