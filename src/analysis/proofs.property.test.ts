import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as any from '../../test/arbitraries.js';
import { oracleFor, oracleMatches } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { profileOf } from '../crawlers/agent.ts';
import { parse } from '../index.ts';
import { rulesFor } from '../match/internal.ts';
import { patternOfText } from '../match/pattern.ts';
import { accessOf } from './access.ts';
import { Budget } from './budget.ts';
import { proveClaim } from './claim.ts';
import { deadRules } from './dead-rules.ts';
import { diff } from './diff.ts';

// Small enough that every path which could tell two lists apart is tried; `x` is in no pattern.
const pattern = fc
  .tuple(
    fc.constantFrom('/', '/', '/', '*'),
    fc.string({ unit: fc.constantFrom('a', 'b', '/', '*', '*'), maxLength: 3 }),
    fc.constantFrom('', '', '$'),
  )
  .map((parts) => parts.join(''));
const rule = fc
  .tuple(fc.constantFrom('Allow', 'Disallow'), pattern)
  .map((parts) => parts.join(': '));
const rules = fc.array(rule, { maxLength: 5 });

const PATHS = ['/'];
for (const path of PATHS)
  if (path.length < 6) PATHS.push(...[...'ab/x'].map((next) => path + next));

const fileOf = (lines) => ['User-agent: *', ...lines].join('\n');
const agentIn = (dialect) => ({ tokens: [], dialect });

function verdictsOf(lines, dialect) {
  const policy = parse(fileOf(lines)).for(agentIn(dialect));
  return PATHS.map((path) => policy.explain(path));
}

const compiled = (lines, dialect) => rulesFor(parse(fileOf(lines)), profileOf(agentIn(dialect)));

/** A list, and the same with a few rules added, dropped or moved, which often changes nothing. */
const revision = fc.tuple(rules, fc.array(rule, { maxLength: 2 })).chain(([old, added]) => {
  const pool = [...old, ...added];
  const kept = { minLength: Math.max(pool.length - 2, 0) };
  return fc.tuple(
    fc.constant(old),
    fc.oneof(fc.subarray(pool, kept), fc.shuffledSubarray(pool, kept)),
  );
});

describe('against brute force, in every dialect', { timeout: PROPERTY_TIMEOUT }, () => {
  test('diff misses no class of URLs, and is never unknown', () => {
    const outcomes = new Set();
    checkProperty(1000, [revision, any.dialect], ([old, current], dialect) => {
      const result = diff(fileOf(old), fileOf(current), { agents: [agentIn(dialect)] });
      const listed = new Set(
        result.changes.map(({ before, after }) => `${before.line} ${after.line}`),
      );
      const [was, is] = [verdictsOf(old, dialect), verdictsOf(current, dialect)];
      const missed = PATHS.filter(
        (_, i) =>
          was[i].allowed !== is[i].allowed &&
          !listed.has(`${was[i].rule?.line} ${is[i].rule?.line}`),
      );
      expect([missed, result.complete]).toEqual([[], true]);
      outcomes.add(result.outcome);
    });
    expect([...outcomes].sort()).toEqual(['different', 'same']);
  });

  test('on files with odd characters, every example is real and no "same" is false', () => {
    const file = any.singleGroupFile(any.pattern, 0, 4);
    const paths = fc.array(any.path, { minLength: 30, maxLength: 30 });
    checkProperty(1500, [file, file, any.dialect, paths], (old, current, dialect, sample) => {
      const agent = agentIn(dialect);
      const [was, is] = [oracleFor(old, agent), oracleFor(current, agent)];
      const { outcome, changes } = diff(old, current, { agents: [agent] });
      for (const { example, before, after } of changes) {
        expect([was(example), is(example)]).toMatchObject([before, after]);
        expect(before.allowed).not.toBe(after.allowed);
      }
      if (outcome !== 'same') return;
      expect(sample.filter((path) => was(path).allowed !== is(path).allowed)).toEqual([]);
    });
  });

  test('the dead rules can all go together, and none of the rest can', () => {
    checkProperty(600, [rules, any.dialect], (lines, dialect) => {
      const index = compiled(lines, dialect);
      const dead = new Set(
        [...deadRules(index, new Budget()).keys()].map((rank) => index.list()[rank].line),
      );
      const kept = lines.filter((_, i) => !dead.has(i + 2));
      const allowed = (list) => verdictsOf(list, dialect).map((verdict) => verdict.allowed);
      expect(allowed(kept)).toEqual(allowed(lines));
      if (dead.size > 0) return;
      for (const i of lines.keys()) {
        const without = fileOf(lines.toSpliced(i, 1));
        expect(diff(fileOf(lines), without, { agents: [agentIn(dialect)] }).outcome).toBe(
          'different',
        );
      }
    });
  });

  test('a claim holds just when no URL refutes it', () => {
    const exceptions = fc.array(pattern, { maxLength: 2 });
    const inputs = [rules, any.dialect, pattern, exceptions, fc.boolean()];
    checkProperty(600, inputs, (lines, name, covered, except, allowed) => {
      const { dialect } = profileOf(agentIn(name));
      const normal = (text) => patternOfText(text, dialect);
      const claim = { pattern: normal(covered), except: except.map(normal), allowed };
      const result = proveClaim(compiled(lines, name), dialect, claim);
      const policy = parse(fileOf(lines)).for(agentIn(name));
      const refutes = (path) =>
        policy.isAllowed(path) !== allowed &&
        oracleMatches(covered, path) &&
        !except.some((exception) => oracleMatches(exception, path));
      if (result.outcome === 'fails') expect(refutes(result.example)).toBe(true);
      else expect([result.outcome, PATHS.filter(refutes)]).toEqual(['holds', []]);
    });
  });

  test('shut out and free mean every URL', () => {
    checkProperty(400, [rules, any.dialect], (lines, dialect) => {
      const seen = new Set(verdictsOf(lines, dialect).map(({ allowed }) => allowed));
      const access = seen.size > 1 ? 'limited' : seen.has(true) ? 'free' : 'shut-out';
      const found = accessOf(compiled(lines, dialect)).access;
      expect(found === 'mostly-closed' ? 'limited' : found).toBe(access);
    });
  });
});
