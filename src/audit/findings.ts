import { detached } from '../common/detached.ts';
import { GRAVITY } from '../lint/lint.ts';
import { type DeclineReason, detail, gap, wordsOfFinding } from './messages.ts';
import type { AuditOptions } from './options.ts';
import type { Case, Example, Finding, Gap } from './report.ts';

const MAX_EXAMPLES = 20;
/** So that one rule with thousands of cases leaves room for the others. */
const EXAMPLES_OF_ONE_RULE = 5;
const MAX_GAPS = 100;

/** With these the audit has done all that it may, so they leave no failure behind. */
const LIMITS_OF_PERMISSION = new Set<DeclineReason['code']>([
  'closed-by-rule',
  'closed-by-outage',
  'private-site',
]);

type Unchecked = Omit<Gap, 'failed'>;

/** The cases of one kind and severity. */
interface CaseGroup {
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
  private readonly groups = new Map<string, CaseGroup>();
  private readonly gaps = new Map<string, Gap>();
  private readonly onCases: AuditOptions['onCases'];
  private unsent: Case[] = [];

  constructor(onCases: AuditOptions['onCases']) {
    this.onCases = onCases;
  }

  add(found: Case): void {
    if (this.onCases) this.unsent.push(found);
    const key = `${found.id} ${found.severity}`;
    let group = this.groups.get(key);
    if (!group) {
      group = {
        first: found,
        agents: new Set(),
        examples: [],
        spares: [],
        examplesByLine: new Map(),
        count: 0,
      };
      this.groups.set(key, group);
    }
    group.count++;
    for (const agent of found.agents) group.agents.add(agent);
    if (group.examples.length < MAX_EXAMPLES) keepExample(group, found);
  }

  /** Hands over the cases since the last call. */
  async flush(): Promise<void> {
    const cases = this.unsent;
    this.unsent = [];
    if (cases.length > 0) await this.onCases?.(cases);
  }

  /** Notes something that the audit was not asked or allowed to check. */
  skipped(unchecked: Unchecked): void {
    this.addGap(unchecked, false);
  }

  /** Notes something that the audit tried to check, and could not. */
  failed(unchecked: Unchecked): void {
    this.addGap(unchecked, true);
  }

  /** Notes that `what` was not checked, and why. */
  declined(
    what: Unchecked,
    cause: DeclineReason,
    failed = !LIMITS_OF_PERMISSION.has(cause.code),
  ): void {
    const values = { what: what.code, ...what.values, ...cause.values };
    this.addGap(
      { code: cause.code, values, message: `${what.message}: ${cause.message}.` },
      failed,
    );
  }

  get notChecked(): Gap[] {
    return [...this.gaps.values()];
  }

  get worstFirst(): Finding[] {
    const findings = [...this.groups.values()].map(findingOf);
    return findings.sort((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity]);
  }

  private addGap(unchecked: Unchecked, failed: boolean): void {
    const kept = this.gaps.size < MAX_GAPS ? unchecked : gap('more-gaps');
    this.gaps.set(kept.message, {
      ...kept,
      failed: failed || !!this.gaps.get(kept.message)?.failed,
    });
  }
}

function keepExample(group: CaseGroup, { url, detail, rule, file }: Case): void {
  const seen = rule ? (group.examplesByLine.get(rule.line) ?? 0) : 0;
  if (rule) group.examplesByLine.set(rule.line, seen + 1);
  const list = seen < EXAMPLES_OF_ONE_RULE ? group.examples : group.spares;
  if (list.length >= MAX_EXAMPLES) return;
  list.push({
    ...(url && { url: detached(url) }),
    ...(detail && { detail }),
    ...(rule && { rule }),
    ...(file && { file }),
  });
}

const isLint = (id: Case['id']): id is `lint/${string}` => id.startsWith('lint/');

function findingOf({ first, agents, examples, spares, count }: CaseGroup): Finding {
  const { id, severity } = first;
  const shown = examples.concat(spares).slice(0, MAX_EXAMPLES);
  const cases = { agents: [...agents], count, counts: [], rules: [], examples: shown };
  if (!isLint(id))
    return { id, severity, ...wordsOfFinding(id, count, severity === 'info'), ...cases };
  const message = detail('first-lint', { first: first.detail });
  // A lone case is told in full by the message.
  return { id, severity, message, ...cases, ...(count === 1 && { examples: [] }) };
}
