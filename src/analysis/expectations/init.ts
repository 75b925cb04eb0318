import { groupBy } from '../../common/group-by.ts';
import { memoized } from '../../common/memoized.ts';
import { formatNumber } from '../../common/words.ts';
import { type Dialect, dialects } from '../../crawlers/dialects.ts';
import { namesByLine, tokenFor } from '../../match/internal.ts';
import type { Robots } from '../../match/robots.ts';
import { audienceOf, type Reader, readsRobotsTxt } from '../audience.ts';
import { Budget, DEFAULT_STEPS } from '../budget.ts';
import { cohortsOf, ruleCountOf } from '../cohorts.ts';
import { RuleSpace } from '../rule-space.ts';
import { type AgentLists, agentListsFor } from './agent-lists.ts';
import { MAX_COMPILED_RULES } from './prover.ts';
import type { Expectation } from './shape.ts';
import { describerFor, type Statement, type Urls } from './statements.ts';

// Each item repeats its agents. Past this many names, items are joined where that loses nothing.
const MAX_REPEATED_NAMES = 20_000;
// More could not fit in a file of expectations.
const MAX_VALUES = 500_000;

/**
 * Expectations that the file meets, for every known crawler and each that it names. All that it
 * blocks must stay blocked. Its home page, what it allows by name, and a URL just outside each
 * Disallow must stay allowed. A new Disallow elsewhere breaks none.
 */
export function expectationsFrom(robots: Robots): Expectation[] {
  const cohorts = cohortsToDescribe(robots);
  const [budget, forDeadRules] = [new Budget(5 * DEFAULT_STEPS), new Budget()];
  const describerOf = memoized((dialect: Dialect) => describerFor(dialect, budget, forDeadRules));
  const statementsByKey = new Map<string, { statement: Statement; cohortIndexes: number[] }>();
  for (const [index, { groups, isIgnored }] of cohorts.entries()) {
    for (const statement of describerOf(groups.dialect)(groups.compile())) {
      if (isIgnored && statement.entry !== '/') continue;
      const key = JSON.stringify([statement.verdict, statement.entry, entriesOf(statement.except)]);
      budget.spend(key.length);
      if (budget.isSpent) break;
      const known = statementsByKey.get(key) ?? { statement, cohortIndexes: [] as number[] };
      if (known.cohortIndexes.at(-1) !== index) known.cohortIndexes.push(index);
      statementsByKey.set(key, known);
    }
    if (budget.isSpent) throw new Error('The rules are too intricate to write expectations for.');
  }

  const room = new Budget(MAX_VALUES);
  const everyone = cohorts.flatMap(({ names }) => names);
  const tokens = [...new Set(namesByLine(robots, dialects.rfc).flat())];
  const byCohorts = groupBy(statementsByKey.values(), ({ cohortIndexes }) => cohortIndexes.join());
  return [...byCohorts.values()].flatMap((alike) => {
    const names = alike[0].cohortIndexes.flatMap((index) => cohorts[index]?.names ?? []);
    const lists = agentListsFor(names, everyone, tokens);
    const listed = lists.agents.length + (lists.exceptAgents?.length ?? 0);
    const statements = alike.map(({ statement }) => statement);
    return itemsOf(statements, listed).map((item) => {
      const expectation = expectationOf(item, lists);
      if (room.spend(listed + item.length + (expectation.except?.length ?? 0))) return expectation;
      throw new Error(
        `The expectations would list over ${formatNumber(MAX_VALUES)} names and entries. Write the main ones yourself.`,
      );
    });
  });
}

const entriesOf = (list: readonly Urls[]) => list.map(({ entry }) => entry);

function exceptionsOf(statements: readonly Statement[]): Urls[] {
  const all = statements.flatMap(({ except }) => except);
  return [...new Map(all.map((urls) => [urls.pattern, urls])).values()];
}

function expectationOf(item: readonly Statement[], lists: AgentLists) {
  const [allowed = [], blocked = []] = ['allowed', 'blocked'].map((wanted) =>
    entriesOf(item.filter(({ verdict }) => verdict === wanted)),
  );
  const except = entriesOf(exceptionsOf(item));
  return {
    ...lists,
    ...(allowed.length > 0 && { allowed }),
    ...(blocked.length > 0 && { blocked }),
    ...(except.length > 0 && { except }),
  };
}

/** Statements with the same exceptions make one item. */
function itemsOf(statements: readonly Statement[], agentCount: number): Statement[][] {
  const byExceptions = (list: readonly Statement[]) => [
    ...groupBy(list, ({ except }) => JSON.stringify(entriesOf(except))).values(),
  ];
  const items = byExceptions(statements);
  if (items.length * agentCount <= MAX_REPEATED_NAMES) return items;
  const budget = new Budget();
  return [...groupBy(statements, ({ verdict }) => verdict).values()].flatMap((ofVerdict) => {
    const space = RuleSpace.ofPatterns(exceptionsOf(ofVerdict).map(({ pattern }) => pattern));
    const canShareExceptions = ({ pattern, except }: Statement) => {
      const own = new Set(except.map((urls) => urls.pattern));
      return !space.overlapsAny(pattern, budget, own) && !budget.isSpent;
    };
    const sorted = groupBy(ofVerdict, canShareExceptions);
    const shared = sorted.get(true);
    return [...(shared ? [shared] : []), ...byExceptions(sorted.get(false) ?? [])];
  });
}

/**
 * The crawlers that obey the same groups. Those that the file ignores, such as AdsBot-Google beside
 * a group for `*`, are only held to the home page, so that a first Disallow for them passes.
 */
function cohortsToDescribe(robots: Robots) {
  const everyone = audienceOf([robots]).filter(readsRobotsTxt);
  const cohorts = [...cohortsOf(everyone, robots)]
    .map(([groups, readers]) => {
      const main = new Set(namesWorthListing(readers, robots));
      const known = readers.filter(({ profile }) => profile.crawler).map(({ name }) => name);
      return { groups, names: [...new Set([...main, ...known])], isIgnored: main.size === 0 };
    })
    .filter(({ names }) => names.length > 0);
  if (cohorts.reduce((sum, { groups }) => sum + ruleCountOf(groups), 0) > MAX_COMPILED_RULES) {
    throw new Error(
      `Its crawlers combine the file's groups in so many ways that they have over ${formatNumber(MAX_COMPILED_RULES)} rules in all. Write the main expectations yourself.`,
    );
  }
  return cohorts;
}

/** One crawler for each dialect, and anyone else. */
const ALWAYS_LISTED = new Set(['*', 'Googlebot', 'bingbot', 'YandexBot']);

/** Those that the file names, and the main ones; failing that, one that has a group by another name. */
function namesWorthListing(readers: readonly Reader[], robots: Robots): string[] {
  const tokenOf = ({ profile }: Reader) => tokenFor(robots, profile)?.toLowerCase();
  const listed = readers.filter(
    (reader) => ALWAYS_LISTED.has(reader.name) || tokenOf(reader) === reader.name.toLowerCase(),
  );
  const standIns = readers.filter((reader) => tokenOf(reader) !== undefined).slice(0, 1);
  return (listed.length > 0 ? listed : standIns).map(({ name }) => name);
}
