import { lineText } from '../analysis/line-text.ts';
import { detached } from '../common/detached.ts';
import { profileOf } from '../crawlers/agent.ts';
import { ruleLineOf, rulesFor } from '../match/internal.ts';
import type { RuleLine } from '../match/policy.ts';
import type { Robots } from '../match/robots.ts';
import type { RuleUsage } from './report.ts';

interface Use extends RuleLine {
  text: string;
  agents: string[];
  urls: number;
  example?: string;
}

/** How many URLs each line decides. */
export class RuleTally {
  private readonly uses = new Map<number, Use>();

  constructor(robots: Robots, agents: readonly string[]) {
    for (const agent of agents) {
      for (const rule of rulesFor(robots, profileOf(agent)).list()) {
        const { line, written } = rule;
        if (line === 0 || written === '') continue;
        const use: Use = this.uses.get(line) ?? {
          ...ruleLineOf(rule),
          text: lineText(line, robots),
          agents: [],
          urls: 0,
        };
        if (use.agents.at(-1) !== agent) use.agents.push(agent);
        this.uses.set(line, use);
      }
    }
  }

  count(url: string, rows: readonly { rule?: RuleLine | undefined }[]): void {
    const counted: Use[] = [];
    for (const { rule } of rows) {
      const use = rule && this.uses.get(rule.line);
      if (!use || counted.includes(use)) continue;
      counted.push(use);
      use.urls++;
      use.example ??= detached(url);
    }
  }

  get all(): RuleUsage[] {
    return [...this.uses.values()].sort((a, b) => a.line - b.line);
  }
}
