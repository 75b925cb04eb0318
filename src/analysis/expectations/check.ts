import { dialects } from '../../crawlers/dialects.ts';
import type { RuleLine } from '../../match/policy.ts';
import { parse, type Robots } from '../../match/robots.ts';
import { originOf } from '../../match/url.ts';
import { FOREIGN_KIND_NAMES, foreignKindOf } from '../../syntax/file-kind.ts';
import { startOf } from '../../syntax/scan.ts';
import type { Source } from '../../syntax/source.ts';
import { textOf } from '../../syntax/text.ts';
import { Budget } from '../budget.ts';
import { type Keys, quoted, type Remark } from './mistakes.ts';
import { cohortsOf, proverFor } from './prover.ts';
import { type Expectation, type Item, readExpectations } from './read.ts';

export interface ExpectationOptions {
  /** The site that full URLs must belong to. */
  readonly site?: string | undefined;
}

/** An entry that is not proved for these crawlers. */
export interface Failure {
  readonly outcome: 'fail' | 'unknown';
  readonly keys: Keys;
  readonly entry: string;
  readonly expected: 'allowed' | 'blocked';
  readonly agents: string[];
  /** A path that gets the other verdict. */
  readonly example?: string;
  /** The line that decides the example, if one does. */
  readonly rule?: RuleLine;
}

export interface ExpectationReport {
  /** `unknown` has no failure, but is not proved. */
  readonly outcome: 'pass' | 'fail' | 'unknown';
  /** Why this is no robots.txt file at all, as in "is an HTML page". Then no entry is tried. */
  readonly problem?: string;
  readonly entries: number;
  /** How many entries are proved for all of their crawlers. */
  readonly passed: number;
  readonly failures: Failure[];
  readonly warnings: Remark[];
}

/** Proves that a file does what is expected of it. Throws an `ExpectationError` for a faulty list. */
export function checkExpectations(
  input: string | Uint8Array,
  expectations: readonly Expectation[] | { version: 1; expectations: readonly Expectation[] },
  { site }: ExpectationOptions = {},
): ExpectationReport {
  const origins = site ? [originOf(site)] : [];
  return checkItems(parse(input), readExpectations(expectations, { origins }));
}

export function checkItems(
  robots: Robots,
  items: readonly Item[],
  problem = problemWith(robots),
): ExpectationReport {
  const entries = items.reduce((sum, item) => sum + item.allowed.length + item.blocked.length, 0);
  if (problem) return { outcome: 'fail', problem, entries, passed: 0, failures: [], warnings: [] };
  const reserve = new Budget();
  const byEntry = items.flatMap((item) => failuresOf(robots, item, reserve));
  const failures = byEntry.flat();
  const hasFailed = failures.some(({ outcome }) => outcome === 'fail');
  return {
    outcome: hasFailed ? 'fail' : failures.length > 0 ? 'unknown' : 'pass',
    entries,
    passed: byEntry.filter(({ length }) => length === 0).length,
    failures,
    warnings: items.flatMap((item) => strangersIn(item, robots)),
  };
}

const ownOctets = ({ octets, lines }: Source) => octets.subarray(0, startOf(lines.at(-1) ?? 0));

/** An error page allows everything, which must not look like a healthy pass. */
export function problemWith(robots: Robots): string | undefined {
  const { source } = robots.readings;
  const kind = foreignKindOf(ownOctets(source));
  if (kind) return `is ${FOREIGN_KIND_NAMES[kind]}, not a robots.txt file`;
  if (robots.readings.in(dialects.rfc).groups.agentLines.length > 0) return undefined;
  if (robots.records.some(({ type }) => type !== 'unknown')) return undefined;
  const octets = ownOctets(source.fromUtf16 ?? source);
  const text = textOf(octets, 0, octets.length).replace(/#.*/g, '').trim();
  return text === ''
    ? undefined
    : `has no User-agent line that crawlers can read, and starts ${quoted(text)}`;
}

/** For each entry, its failures, with the crawlers that fail alike together. */
function failuresOf(robots: Robots, item: Item, reserve: Budget): Failure[][] {
  const provers = cohortsOf(robots, item.readers).map((cohort) => {
    return { ...cohort, prove: proverFor(cohort, item.except, reserve) };
  });
  return (['allowed', 'blocked'] as const).flatMap((expected) =>
    item[expected].map((entry) => {
      const alike = new Map<string, Failure>();
      for (const { readers, prove } of provers) {
        const result = prove(entry, expected === 'allowed');
        if (result.outcome === 'holds') continue;
        const example = result.outcome === 'fails' ? result.example : undefined;
        const rule = example && robots.explain(example, readers[0].name).rule;
        const key = JSON.stringify([example, rule]);
        const failure = alike.get(key) ?? {
          outcome: example ? 'fail' : 'unknown',
          keys: entry.keys,
          entry: entry.text,
          expected,
          agents: [],
          ...(example && { example }),
          ...(rule && { rule }),
        };
        for (const { name } of readers) failure.agents.push(name);
        alike.set(key, failure);
      }
      return [...alike.values()];
    }),
  );
}

function strangersIn({ readers, keys }: Item, { readings }: Robots): Remark[] {
  return readers
    .filter(({ profile }) => profile.unknownName && (readings.of(profile).token ?? '*') === '*')
    .map(({ name }) => ({
      keys: [...keys, 'agents'],
      message: `${quoted(name)} is not a known crawler and the file does not name it, so it is tested as "*".`,
    }));
}
