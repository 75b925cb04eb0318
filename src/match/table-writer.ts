import { utf8Encoder } from '../syntax/text.ts';
import { ROBOTS_TXT_RULE, type Rule } from './rule.ts';
import {
  BELOW,
  FIRST_RULE,
  FORKS,
  HAS_SPELLING,
  IS_MISFIT,
  LINE,
  NEXT,
  NONE,
  patternStart,
  RuleTable,
  ruleAfter,
  STOP,
  STRENGTH,
} from './rule-table.ts';

/** The most that a row takes beside its pattern and spelling: cells, two stops, padding and a bucket. */
const BYTES_OF_ROW = 40;

const ROW_OF_NONE: Rule = {
  pattern: '',
  priority: -(2 ** 29),
  allow: true,
  line: 0,
  written: undefined,
};

function viewsOf(buffer: ArrayBuffer) {
  return {
    cells: new Int32Array(buffer),
    bytes: new Uint8Array(buffer),
    words: new DataView(buffer),
  };
}

// Nearly every file fits. Memory that had to grow is not kept.
const usualMemory = viewsOf(new ArrayBuffer(512 * 1024));

/** Collects the rules of one table after another, in memory that it uses again. */
class TableWriter extends RuleTable {
  /** A caller puts the next rule's text here or in `bytes`, from `patternStart(end)` on, and calls `addRow`. */
  words = usualMemory.words;
  /** The latest rule that can match. Through `NEXT` it leads to all the others. */
  lastFitting = NONE;
  count = 0;
  hasMisfits = false;

  constructor() {
    super(usualMemory.cells, usualMemory.bytes, 0);
    this.add(ROW_OF_NONE, false);
    this.add(ROBOTS_TXT_RULE, false);
  }

  /** Starts a table. Its first two rows stay in place. */
  begin(): this {
    if (this.cells !== usualMemory.cells) this.#use(usualMemory);
    this.end = FIRST_RULE;
    this.lastFitting = NONE;
    this.count = 0;
    this.hasMisfits = false;
    return this;
  }

  /** Makes room for this many more rules, with this many bytes of text between them. */
  reserve(rules: number, bytes: number): void {
    const needed = (this.end + this.count) * 4 + (rules + 1) * BYTES_OF_ROW + bytes;
    if (needed <= this.bytes.length) return;
    const memory = viewsOf(new ArrayBuffer((needed >> 1) * 4));
    memory.cells.set(this.cells.subarray(0, this.end));
    this.#use(memory);
  }

  /** Adds the rule whose last `STOP` is at `stop`. `flags` are those of the `LINE` cell. */
  addRow(stop: number, priority: number, allow: boolean, line: number, flags: number): void {
    const { cells } = this;
    const rule = this.end;
    cells[rule + LINE] = (line << 2) | flags;
    cells[rule + STRENGTH] = (priority << 1) | (allow ? 1 : 0);
    cells[rule + NEXT] = this.lastFitting;
    cells[rule + FORKS] = 0;
    cells[rule + BELOW] = NONE;
    if ((flags & IS_MISFIT) === 0) this.lastFitting = rule;
    else this.hasMisfits = true;
    this.end = ruleAfter(stop);
    this.count++;
  }

  add({ pattern, priority, allow, line, written }: Rule, fits: boolean): void {
    this.reserve(1, pattern.length + (written?.length ?? 0) * 3);
    const { bytes } = this;
    let stop = patternStart(this.end);
    for (let at = 0; at < pattern.length; at++) bytes[stop++] = pattern.charCodeAt(at);
    bytes[stop] = STOP;
    if (written !== undefined) {
      stop += 1 + utf8Encoder.encodeInto(written, bytes.subarray(stop + 1)).written;
      bytes[stop] = STOP;
    }
    const flags = (written === undefined ? 0 : HAS_SPELLING) | (fits ? 0 : IS_MISFIT);
    this.addRow(stop, priority, allow, line, flags);
  }

  #use({ cells, bytes, words }: ReturnType<typeof viewsOf>): void {
    this.cells = cells;
    this.bytes = bytes;
    this.words = words;
  }
}

export type { TableWriter };

const writer = new TableWriter();

export const beginTable = (): TableWriter => writer.begin();
