import type { Dialect } from '../crawlers/dialects.ts';
import { pathOf } from '../match/scope.ts';
import { FILLER } from './instances.ts';

/** A longer path is of no use in a message, and costs more to try. */
export const MAX_EXAMPLE_LENGTH = 2000;

// Hex digits come last, since after a lone `%` they would make an escape.
const SPARE_CHARACTERS = 'xzqjkvwyghilmnoprstuXZQJKVWYGHILMNOPRSTU_-~,;!@+=:()0123456789abcdef';

/** Turns instances into real paths. */
export class Examples {
  private readonly dialect: Dialect;
  private readonly patterns: () => string;
  private spare: string | undefined;

  /** `patterns` gives the text of all the patterns in play; it is seldom needed. */
  constructor(dialect: Dialect, patterns = () => '') {
    this.dialect = dialect;
    this.patterns = patterns;
  }

  /** The most readable path of this shape that a crawler would send unchanged and `shows` accepts. */
  find(instance: string, shows: (path: string) => boolean): string | undefined {
    const isOpenEnded = instance.endsWith(FILLER);
    const stem = isOpenEnded ? instance.slice(0, -1) : instance;
    for (const [inner, last] of this.fillers()) {
      const path = stem.replaceAll(FILLER, inner) + (isOpenEnded ? last : '');
      if (this.isSentAsIs(path) && shows(path)) return path;
    }
    return undefined;
  }

  /** What to put for the fillers in mid-path, and for one at the end. */
  private *fillers(): Generator<[inner: string, last: string]> {
    yield ['page', ''];
    yield ['page', 'page'];
    yield ['', ''];
    const text = this.spare === undefined ? this.patterns() : '';
    this.spare ??= [...SPARE_CHARACTERS].find((character) => !text.includes(character)) ?? 'zq7xj';
    const { spare } = this;
    yield [spare, ''];
    yield [spare, spare];
    // Some characters stay raw only in a query: for Google, `/*{` matches just `/?{`.
    yield ['?', ''];
    yield [`${spare}?${spare}`, spare];
    yield [`${spare}[${spare}]`, `[${spare}]`];
  }

  private isSentAsIs(path: string): boolean {
    try {
      return pathOf(path, '', this.dialect) === path;
    } catch {
      // It is over the limit on length.
      return false;
    }
  }
}
