import type { Dialect } from '../crawlers/dialects.ts';
import type { Groups } from './groups.ts';
import type { Outline } from './outline.ts';
import { RuleIndex } from './rule-index.ts';
import type { RuleReader } from './rule-reader.ts';
import { beginTable } from './table-writer.ts';

// A quarter of real files have no rule for most crawlers.
const EMPTY = RuleIndex.over(beginTable(), false).kept();
const EMPTY_EXEMPTING = EMPTY.exempting(true);

interface Compiled {
  readonly dialect: Dialect;
  readonly reader: RuleReader;
  readonly index: RuleIndex;
  /** The same lines in another dialect. */
  readonly earlier: Compiled | undefined;
}

type Key = number | string;

/** Compiles one file's groups, once for all agents and dialects that read the same lines alike. */
export class Compiler {
  // Most files are compiled for one set of lines only, and need no map.
  #firstKey: Key | undefined;
  #first: Compiled | undefined;
  #others: Map<Key, Compiled> | undefined;

  compile(groups: Groups, chosen: readonly number[]): RuleIndex {
    const { dialect } = groups;
    const key = keyOf(groups.outline, chosen);
    this.#firstKey ??= key;
    const earlier = key === this.#firstKey ? this.#first : this.#others?.get(key);
    let alike: Compiled | undefined;
    for (let each = earlier; each; each = each.earlier) {
      if (each.dialect === dialect) return each.index;
      if (each.reader.holdsFor(groups.source, dialect)) alike = each;
    }
    const reader = alike?.reader ?? groups.read(chosen);
    const index = alike?.index.exempting(dialect.exemptsRobotsTxt) ?? indexOf(reader, dialect);
    const compiled = { dialect, reader, index, earlier };
    if (key === this.#firstKey) this.#first = compiled;
    else this.#others = (this.#others ?? new Map()).set(key, compiled);
    return index;
  }
}

function indexOf({ table }: RuleReader, { exemptsRobotsTxt }: Dialect) {
  if (table.count === 0) return exemptsRobotsTxt ? EMPTY_EXEMPTING : EMPTY;
  return RuleIndex.over(table, exemptsRobotsTxt).kept();
}

/** Dialects may number the groups differently, so the key is their lines. */
function keyOf({ starts }: Outline, chosen: readonly number[]): Key {
  const [only] = chosen;
  // Most are one group of a short file, and making a string would take a tenth of compiling it.
  if (chosen.length === 1 && starts[only! + 1]! < 2 ** 15) {
    return starts[only!]! * 2 ** 15 + starts[only! + 1]!;
  }
  return chosen.map((group) => `${starts[group]}-${starts[group + 1]}`).join();
}
