import { detached } from '../common/detached.ts';
import { GRAVITY } from '../lint/lint.ts';
import type { Severity } from '../lint/rule.ts';
import { type KindId, kindOf } from './kinds.ts';
import type { Example, Finding, Gap } from './report.ts';

const MAX_EXAMPLES = 20;
/** So that one rule with thousands of cases leaves room for the others. */
const EXAMPLES_OF_ONE_RULE = 5;
const MAX_GAPS = 100;

/** One case of a finding. */
export interface Case extends Example {
  readonly id: KindId | `lint/${string}`;
  readonly severity: Severity;
  readonly agents: readonly string[];
}

export type OnCases = (cases: Case[]) => void | Promise<void>;

interface Pile {
  readonly first: Case;
  readonly agents: Set<string>;
  readonly examples: Example[];
  /** Further examples of the same rules, for any room that is left. */
  readonly spares: Example[];
  readonly examplesByLine: Map<number, number>;
  count: number;
}

/** Gathers cases into findings, and notes what was not checked, in bounded memory. */
export class Findings {
  private readonly piles = new Map<string, Pile>();
  private readonly gaps = new Map<string, Gap>();
  private readonly onCases: OnCases | undefined;
  private unsent: Case[] = [];

  constructor(onCases: OnCases | undefined) {
    this.onCases = onCases;
  }

  add(found: Case): void {
    if (this.onCases) this.unsent.push(found);
    const key = `${found.id} ${found.severity}`;
    let pile = this.piles.get(key);
    if (!pile) {
      pile = {
        first: found,
        agents: new Set(),
        examples: [],
        spares: [],
        examplesByLine: new Map(),
        count: 0,
      };
      this.piles.set(key, pile);
    }
    pile.count++;
    for (const agent of found.agents) pile.agents.add(agent);
    if (pile.examples.length < MAX_EXAMPLES) keepExample(pile, found);
  }

  /** Hands over the cases since the last call. */
  async flush(): Promise<void> {
    const cases = this.unsent;
    this.unsent = [];
    if (cases.length > 0) await this.onCases?.(cases);
  }

  /** Notes something that the audit was not asked or allowed to check. */
  skipped(message: string): void {
    this.addGap({ message, failed: false });
  }

  /** Notes something that the audit tried to check, and could not. */
  failed(message: string): void {
    this.addGap({ message, failed: true });
  }

  get notChecked(): Gap[] {
    return [...this.gaps.values()];
  }

  get worstFirst(): Finding[] {
    const findings = [...this.piles.values()].map(findingOf);
    return findings.sort((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity]);
  }

  private addGap({ message, failed }: Gap): void {
    const said = this.gaps.size < MAX_GAPS ? message : 'More than is listed here.';
    this.gaps.set(said, { message: said, failed: failed || !!this.gaps.get(said)?.failed });
  }
}

function keepExample(pile: Pile, { url, detail, rule, file }: Case): void {
  const seen = rule ? (pile.examplesByLine.get(rule.line) ?? 0) : 0;
  if (rule) pile.examplesByLine.set(rule.line, seen + 1);
  const list = seen < EXAMPLES_OF_ONE_RULE ? pile.examples : pile.spares;
  if (list.length >= MAX_EXAMPLES) return;
  list.push({
    ...(url && { url: detached(url) }),
    ...(detail && { detail }),
    ...(rule && { rule }),
    ...(file && { file }),
  });
}

const isLint = (id: Case['id']): id is `lint/${string}` => id.startsWith('lint/');

function findingOf({ first, agents, examples, spares, count }: Pile): Finding {
  const { id, severity } = first;
  const shown = examples.concat(spares).slice(0, MAX_EXAMPLES);
  const cases = { agents: [...agents], count, examples: shown };
  if (!isLint(id)) {
    const { message, advice } = kindOf(id);
    const isHarmlessBlock = severity === 'info' && id.endsWith('-blocked');
    const said = isHarmlessBlock ? 'If that is meant, there is nothing to do.' : advice;
    return { id, severity, message: message(count), ...(said && { advice: said }), ...cases };
  }
  const message = `robots.txt, ${first.detail}`;
  // A lone case is told in full by the message.
  return { id, severity, message, ...cases, ...(count === 1 && { examples: [] }) };
}
