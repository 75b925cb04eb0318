import type { Rule, RuleLine } from './rule.ts';
import { RuleIndex } from './rule-index.ts';
import { RuleSet } from './rule-set.ts';

export interface CompiledRule {
  /** Normalised; see `patternOf`. */
  readonly pattern: string;
  /** The value as the file spells it. */
  readonly written: string;
  readonly allow: boolean;
  /** One-based. 0 for `NO_RULE`, and for a rule that the dialect adds by itself. */
  readonly line: number;
}

/** Decides the paths that no rule matches. */
export const NO_RULE: CompiledRule = { pattern: '/', written: '/', allow: true, line: 0 };

/** A rule as results show it. */
export function ruleLineOf({ allow, written, line }: CompiledRule): RuleLine {
  return { type: allow ? 'allow' : 'disallow', pattern: written, line };
}

/**
 * A compiled list of rules. Paths must be normalised, as by `pathOf`. The object for a rule is made
 * when it is first asked for and then kept, so rules can be compared with `===`.
 */
export class Rules {
  private readonly index: RuleIndex;
  private readonly made: CompiledRule[];

  constructor(index: RuleIndex) {
    this.index = index;
    this.made = new Array(index.size + 1);
    this.made[index.size] = NO_RULE;
  }

  get size(): number {
    return this.index.size;
  }

  /** The line of the first Disallow that is a full URL. It matches nothing, so it is not listed. */
  get fullUrlLine(): number | undefined {
    return this.index instanceof RuleSet ? this.index.fullUrlLine : undefined;
  }

  /** The verdict on the path that begins at `start` in `url`. Quicker than `decide`. */
  isAllowed(url: string, start = 0): boolean {
    return this.index.isAllowed(url, start);
  }

  /** The rule that decides a path. */
  decide(path: string): CompiledRule {
    return this.at(this.index.winner(path, 0));
  }

  /** Every rule. Where two match, the earlier in this list wins. */
  list(): CompiledRule[] {
    const rules: CompiledRule[] = [];
    for (let rank = 0; rank < this.size; rank++) rules.push(this.at(rank));
    return rules;
  }

  private at(rank: number): CompiledRule {
    const { index, made } = this;
    made[rank] ??= {
      pattern: index.patternOf(rank),
      written: index.writtenOf(rank),
      allow: index.allows(rank),
      line: index.lineOf(rank),
    };
    return made[rank];
  }
}

/** For rules that come from no file, such as those that a config means. */
export const compileRules = (rules: readonly Rule[]): Rules => new Rules(new RuleIndex(rules));
