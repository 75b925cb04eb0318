import { type Profile, profileOf } from '../crawlers/agent.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import { ESSENTIAL_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { groupsFor, type Rules, tokenFor } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { pathOf } from '../match/scope.ts';
import { type Budget, STEPS_TO_COMPILE_LINE } from './budget.ts';
import { MAX_EXAMPLE_LENGTH } from './examples.ts';

export interface LineVerdict {
  readonly allowed: boolean;
  /** 0 if no rule matches. */
  readonly line: number;
}

/** What a file says to one agent, paid for from a budget. Once that is spent, it answers `undefined`. */
export class BudgetedAgent {
  readonly robots: Robots;
  readonly profile: Profile;
  readonly dialect: Dialect;
  /** The name that chooses its groups; `null` if it has none. */
  readonly token: string | null;
  private readonly budget: Budget;
  private compiled: Rules | undefined;

  constructor(robots: Robots, profile: Profile, budget: Budget) {
    this.robots = robots;
    this.profile = profile;
    this.dialect = profile.dialect;
    this.token = tokenFor(robots, profile);
    this.budget = budget;
  }

  get rules(): Rules | undefined {
    if (this.compiled) return this.compiled;
    // Whether the site is closed to these is too grave to depend on what other questions have spent.
    const isExempt = ESSENTIAL_CRAWLERS.includes(this.profile.crawler?.name ?? '');
    if (this.budget.isSpent && !isExempt) return undefined;
    const groups = groupsFor(this.robots, this.profile);
    if (this.budget.spend(groups.lineCount * STEPS_TO_COMPILE_LINE) || isExempt) {
      this.compiled = groups.compile();
    }
    return this.compiled;
  }

  /** Whether any Allow or Disallow with a value applies to it. */
  get hasRules(): boolean {
    return (this.rules?.size ?? 0) > Number(this.dialect.exemptsRobotsTxt);
  }

  /** The rules for its token, as another dialect reads them. */
  rulesIn(dialect: Dialect): Rules | undefined {
    if (dialect === this.dialect) return this.rules;
    const profile = profileOf({
      tokens: [this.token ?? '*'],
      dialect: dialect.name,
      wildcard: false,
    });
    return new BudgetedAgent(this.robots, profile, this.budget).rules;
  }

  decide(path: string): LineVerdict | undefined {
    const { rules } = this;
    if (!rules || path.length > MAX_EXAMPLE_LENGTH) return undefined;
    if (!this.budget.spend(path.length + (rules.size >> 3))) return undefined;
    const { allow: allowed, line } = rules.decide(pathOf(path, '', this.dialect));
    return { allowed, line };
  }
}
