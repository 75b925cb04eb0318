import { memoized } from '../../common/memoized.ts';
import type { Dialect } from '../../crawlers/dialects.ts';
import type { Rules } from '../../match/internal.ts';
import { END, printPattern } from '../../match/pattern.ts';
import type { Budget } from '../budget.ts';
import { deadRules } from '../dead-rules.ts';
import { Examples } from '../examples.ts';
import { instancesOf, overlap } from '../instances.ts';
import { escapeSeparators } from '../joined-paths.ts';
import { RuleSpace } from '../rule-space.ts';
import { entryOf, patternsOf } from './entry.ts';
import { ExpectationError } from './mistakes.ts';
import type { EntryValue } from './shape.ts';

/** Some URLs, as an entry is written and as the pattern that it stands for. */
export interface Urls {
  readonly entry: EntryValue;
  readonly pattern: string;
}

/** One thing that is true of a list of rules. */
export interface Statement extends Urls {
  readonly verdict: 'allowed' | 'blocked';
  readonly except: readonly Urls[];
}

// Excepting every Disallow from each Allow would repeat the file, so past this a few URLs stand in.
const MAX_EXCEPTIONS_TO_ALLOW = 20;
const LAST_CHARACTER = /(?:%[C-F][\dA-F](?:%[89AB][\dA-F]){1,3}|%[\dA-F]{2}|.)$/;

/**
 * Gives a function that describes lists of rules in one dialect: what each rule decides, and a URL
 * just outside each Disallow. The search for dead rules only shortens the result, so it may run out.
 */
export function describerFor(dialect: Dialect, budget: Budget, forDeadRules: Budget) {
  const plainEntryFor = memoized((pattern: string) => exactEntryFor(pattern, dialect));

  return function* describe(rules: Rules): Generator<Statement> {
    const space = RuleSpace.of(rules);
    const examples = new Examples(dialect, () => space.patterns.join(''));
    const dead = deadRules(rules, forDeadRules);
    const isLive = (rank: number) => !dead.has(rank) && space.ruleAt(rank).line > 0;
    const isOpen = (path: string) => rules.isAllowed(path);
    const inFileOrder = (a: number, b: number) => space.ruleAt(a).line - space.ruleAt(b).line;
    const urlsOf = memoized((rank: number): Urls => {
      const { pattern, written } = space.ruleAt(rank);
      return { pattern, entry: plainEntryFor(pattern) ?? { rule: written } };
    });

    /** The rules that overrule this one somewhere; only one more than `most` are looked for. */
    function rivalsOf(rank: number, most: number): number[] {
      const pattern = space.patternOf(rank);
      const rivals: number[] = [];
      for (const rival of space.overlapping(pattern, !space.allows(rank), rank, budget)) {
        // Dead rules can only go all together.
        const counts = isLive(rival) || dead.has(rank);
        if (counts && overlap(pattern, space.patternOf(rival), budget)) rivals.push(rival);
        if (rivals.length > most) break;
      }
      return rivals.sort(inFileOrder);
    }

    /** An Allow that beats a Disallow everywhere is dead with it, yet is all that keeps its URLs open. */
    function holdsOffDeadRule(rank: number): boolean {
      if (!space.allows(rank) || dead.get(rank) !== 'redundant') return false;
      const pattern = space.patternOf(rank);
      for (const other of space.overlapping(pattern, false, rules.size, budget)) {
        const isBeaten = other > rank && dead.has(other);
        if (isBeaten && overlap(pattern, space.patternOf(other), budget)) return true;
      }
      return false;
    }

    function* stayOpen(path: string | undefined): Generator<Statement> {
      const entry = path && plainEntryFor(path + END);
      if (!entry) return;
      const bare = entry.replace(/(?<!\$)\$$/, '');
      yield { verdict: 'allowed', entry: bare, pattern: path + END, except: [] };
    }

    yield* stayOpen(examples.find(instancesOf('/')[0] ?? '/', isOpen));
    if (rivalsOf(rules.size, 0).length === 0) {
      yield { verdict: 'allowed', ...urlsOf(rules.size), except: [] };
    }
    const ranks = [...space.patterns.keys()].filter(
      (rank) => isLive(rank) || holdsOffDeadRule(rank),
    );
    for (const rank of ranks.sort(inFileOrder)) {
      const urls = urlsOf(rank);
      if (!space.allows(rank)) {
        yield { verdict: 'blocked', ...urls, except: rivalsOf(rank, rules.size).map(urlsOf) };
        const [outside] = instancesOf(loosened(urls.pattern));
        yield* stayOpen(outside && examples.find(outside, isOpen));
        continue;
      }
      const rivals = rivalsOf(rank, MAX_EXCEPTIONS_TO_ALLOW);
      if (rivals.length <= MAX_EXCEPTIONS_TO_ALLOW) {
        yield { verdict: 'allowed', ...urls, except: rivals.map(urlsOf) };
        continue;
      }
      for (const instance of instancesOf(urls.pattern)) {
        const shortest = examples.find(instance, isOpen);
        yield* stayOpen(shortest);
        yield* stayOpen(examples.find(instance, (path) => path !== shortest && isOpen(path)));
      }
    }
  };
}

/** URLs that a rule would take in if it lost its `$`, or else its last character. */
function loosened(pattern: string): string {
  if (pattern.endsWith(END) && !pattern.endsWith(`*${END}`)) return pattern.slice(0, -1);
  const end = [...pattern].findLastIndex((character) => character !== '*' && character !== END);
  return (pattern.slice(0, end + 1).replace(LAST_CHARACTER, '') || '/') + END;
}

/** Not every rule can be a plain entry: Google's `/*{` misses `/%7B`, which that entry covers. */
function exactEntryFor(pattern: string, dialect: Dialect): string | undefined {
  const closed = /[*\n]$/.test(pattern) ? pattern : `${pattern}*`;
  const text = escapeSeparators(printPattern(closed).replace(/(?:%[89A-F][\dA-F])+/g, asLetters));
  try {
    const patterns = patternsOf(entryOf({ value: text, keys: [] }), dialect);
    return patterns.length === 1 && patterns[0] === closed ? text : undefined;
  } catch (error) {
    if (error instanceof ExpectationError) return undefined;
    throw error;
  }
}

/** `%C3%A9` reads better as `é`. What is not letters, or not UTF-8, stays escaped. */
function asLetters(escapes: string): string {
  try {
    const text = decodeURIComponent(escapes);
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escapes;
  } catch {
    return escapes;
  }
}
