import { audienceOf, type Reader, readerOf } from '../analysis/audience.ts';
import { Budget } from '../analysis/budget.ts';
import { Comparison, compareRules } from '../analysis/comparison.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import type { Robots } from '../match/robots.ts';
import { byRank, type Rule } from '../match/rule.ts';
import { RuleSet } from '../match/rule-set.ts';
import type { Place } from './config.ts';
import { ConfigError, type Finding, findingAt } from './findings.ts';
import type { PlannedGroup } from './groups.ts';
import type { Misreading } from './messages.ts';
import { rulesMeant } from './rule-order.ts';

const RESERVE_STEPS = 2_000_000;

/** Crawlers for which the config means one group, and which read the same rules in the output. */
interface Cohort {
  readonly readers: Reader[];
  readonly meant: PlannedGroup | undefined;
  readonly rules: readonly Rule[];
  /** A User-agent line that they take for theirs, though it has another name. */
  readonly mistakenLine: number | undefined;
}

/**
 * Proves, for all URLs, that each crawler reads the output as the config means it. A difference is
 * an error for Google, unless no way of writing the rule would avoid it, and otherwise a warning.
 */
export function checkReadings(
  robots: Robots,
  groups: readonly PlannedGroup[],
  placeOfLine: (line: number) => Place | undefined,
): Finding[] {
  const warnings = new Map<string, Finding>();
  const unproved = new Set<string>();
  const budget = new Budget();
  const reserve = new Budget(RESERVE_STEPS);
  for (const { readers, meant, rules, mistakenLine } of cohortsOf(robots, groups)) {
    const [first] = readers;
    if (!first) continue;
    const { dialect } = first.profile;
    const wanted = rulesMeant(meant?.rules ?? [], dialect);
    if (rankAlike(wanted, rules)) continue;
    const [intended, read] = [new RuleSet(wanted), new RuleSet(rules)];
    let comparison = compareRules(intended, read, dialect, { budget });
    if (comparison.outcome === 'unknown') {
      comparison = new Comparison(intended, read, dialect, reserve, 1);
      comparison.tryRuleByRule();
    }
    const [change] = comparison.changes;
    if (comparison.outcome === 'unknown') unproved.add(dialect.name);
    if (!change) continue;

    const line = mistakenLine ?? read.lineOf(change.after);
    const place = placeOfLine(line) ??
      meant?.rules[intended.lineOf(change.before) - 1]?.place ?? ['rules'];
    const isIndexPage =
      dialect.indexPageAllowsFolder &&
      read.allows(change.after) &&
      read.writtenOf(change.after).includes('/index.htm');
    const isFirstMatch = dialect.name === 'first-match';
    const finding = findingAt(place, 'misread', {
      agent: isFirstMatch ? undefined : first.name,
      allowed: read.allows(change.after),
      example: change.example,
      cause:
        meant?.order && isFirstMatch && mistakenLine === undefined
          ? { order: meant.order }
          : causeOf(dialect, mistakenLine !== undefined, isIndexPage),
    });
    if (dialect.name === 'google' && (mistakenLine || !isIndexPage)) throw new ConfigError(finding);
    warnings.set(`${place} ${finding.message}`, finding);
  }
  const gaps = [...unproved].map((dialect) => findingAt(['rules'], 'unproved', { dialect }));
  return [...warnings.values(), ...gaps];
}

/** The same rules in the same order need no proof, and no index. That is the usual case. */
function rankAlike(some: readonly Rule[], others: readonly Rule[]): boolean {
  if (some.length !== others.length) return false;
  const ranked = others.toSorted(byRank);
  return some
    .toSorted(byRank)
    .every(({ pattern, allow }, i) => pattern === ranked[i]?.pattern && allow === ranked[i]?.allow);
}

function causeOf(
  { priority }: Dialect,
  isNameMistaken: boolean,
  isIndexPage: boolean,
): Misreading['cause'] {
  if (isNameMistaken) return 'name-start';
  if (isIndexPage) return 'index-page';
  return priority === 'literal-length' ? priority : 'own-ranking';
}

function cohortsOf({ readings }: Robots, groups: readonly PlannedGroup[]): Cohort[] {
  const groupOf = new Map(
    groups.flatMap((group) =>
      group.agents.map(({ value }) => [value.toLowerCase(), group] as const),
    ),
  );
  const known = audienceOf([]);
  const ownNames = groups.flatMap(({ agents }) => agents[0]?.value ?? []);
  const readers = known.concat(
    ownNames.map((name) => readerOf({ tokens: [name] })),
    ownNames.map((name) => readerOf({ tokens: [name], dialect: 'first-match' })),
  );
  const cohorts = new Map<string, Map<PlannedGroup | undefined, Cohort>>();
  for (const [i, reader] of readers.entries()) {
    const view = readings.in(reader.profile.dialect);
    const selection = view.groups.select(reader.profile);
    // A name such as `Foo/1.0` is no crawler's token; the warning about names covers it.
    if (i >= known.length && selection.token !== reader.name) continue;
    const chosen = view.groups.groupsOf(selection.agents);
    const key = `${reader.profile.dialect.name} ${chosen}`;
    const meant = groupOf.get(
      reader.profile.lowerCaseChain.find((name) => groupOf.has(name)) ?? '',
    );
    const alike = cohorts.get(key) ?? new Map<PlannedGroup | undefined, Cohort>();
    const mistaken = selection.agents
      .map((agent) => view.groups.agentLines[agent] ?? 0)
      .find(
        (line) => view.groups.valueOfLine(line).toLowerCase() !== selection.token?.toLowerCase(),
      );
    const mistakenLine = mistaken === undefined ? undefined : mistaken + 1;
    const cohort = alike.get(meant) ?? {
      readers: [],
      meant,
      rules: view.groups.rulesOf(chosen),
      mistakenLine,
    };
    cohort.readers.push(reader);
    cohorts.set(key, alike.set(meant, cohort));
  }
  return [...cohorts.values()].flatMap((alike) => [...alike.values()]);
}
