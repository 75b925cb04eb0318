import { type Profile, profileOf } from '../crawlers/agent.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import { type RecordOf, type RobotsRecord, recordsOfType } from '../syntax/records.ts';
import { pathAt } from './path.ts';
import { patternOfText } from './pattern.ts';
import type { Readings } from './reading.ts';
import { RuleIndex } from './rule-index.ts';

/** An ordinary group under this name states a preference on training; `*` never stands in for it. */
export const TRAINING_TOKEN = '__usage_ai-training';

export type Preference =
  | { readonly answer: 'unstated' }
  | {
      readonly answer: 'yes' | 'no';
      readonly source: 'content-signal' | 'content-usage' | 'usage-token';
      readonly line: number;
    };

/** What a site would like done with a page. These are preferences, and change no crawl verdict. */
export interface Usage {
  readonly aiTraining: Preference;
  /** Giving the page to a model while it answers. */
  readonly aiAnswers: Preference;
  readonly search: Preference;
}

/** One source's preference for a normalised path. */
type Lookup = (path: string) => Preference;
type Statement = RecordOf<'content-signal' | 'content-usage'>;

const UNSTATED: Preference = Object.freeze({ answer: 'unstated' });

export function compileUsage(readings: Readings, profile: Profile): (path: string) => Usage {
  const { records, rules } = readings.of(profile);
  const statements = statementsIn(records, profile.dialect);
  const ofToken = trainingToken(readings, profile.dialect);
  return (path) => {
    // The draft gives Content-Usage no say on a path that may not be crawled.
    const crawlable = rules.isAllowed(pathAt(path));
    const stated = (use: keyof Usage) => {
      const { signal, usage } = statements[use];
      return crawlable ? [signal(path), usage(path)] : [signal(path)];
    };
    return {
      aiTraining: strictest([...stated('aiTraining'), ofToken(path)]),
      aiAnswers: strictest(stated('aiAnswers')),
      search: strictest(stated('search')),
    };
  };
}

function strictest(stated: readonly Preference[]): Preference {
  const withAnswer = (wanted: string) => stated.find(({ answer }) => answer === wanted);
  return withAnswer('no') ?? withAnswer('yes') ?? UNSTATED;
}

type Statements = Record<keyof Usage, { readonly signal: Lookup; readonly usage: Lookup }>;

// Agents that are stacked share their list of records, and so its indexes.
const compiled = new WeakMap<readonly RobotsRecord[], Statements>();

function statementsIn(records: readonly RobotsRecord[], dialect: Dialect): Statements {
  const lookups = (signalLabel: string, usageLabel: string) => {
    // A narrower signal overrides only the labels that it has; a narrower usage line, all of them.
    const stating = recordsOfType(records, 'content-signal').filter(
      (signal) => answerOf(signal, signalLabel) !== 'unstated',
    );
    return {
      signal: longestStatement(stating, signalLabel, dialect),
      usage: longestStatement(recordsOfType(records, 'content-usage'), usageLabel, dialect),
    };
  };
  const statements = compiled.get(records) ?? {
    aiTraining: lookups('ai-train', 'train-ai'),
    aiAnswers: lookups('ai-input', 'ai-use'),
    search: lookups('search', 'search'),
  };
  compiled.set(records, statements);
  return statements;
}

function answerOf({ preferences }: Statement, label: string): Preference['answer'] {
  const word = preferences[label];
  return word === 'yes' || word === 'no' ? word : 'unstated';
}

const STRICTNESS = { unstated: 0, yes: 1, no: 2 };

/** The statement with the longest matching path decides; of equals, the strictest. */
function longestStatement(statements: Statement[], label: string, dialect: Dialect): Lookup {
  const byLine = new Map<number, Preference>();
  const rules = statements.map((statement) => {
    const { type: source, line } = statement;
    const answer = answerOf(statement, label);
    if (answer !== 'unstated') byLine.set(line, Object.freeze({ answer, source, line }));
    const pattern = patternOfText(statement.path ?? '', dialect);
    const priority = pattern.length * 3 + STRICTNESS[answer];
    return { pattern, priority, allow: true, line, written: undefined };
  });
  const index = RuleIndex.of(rules);
  return (path) => byLine.get(index.lineOf(index.winner(pathAt(path)))) ?? UNSTATED;
}

function trainingToken(readings: Readings, dialect: Dialect): Lookup {
  const view = readings.in(dialect);
  const selection = view.groups.select(profileOf({ tokens: [TRAINING_TOKEN], wildcard: false }));
  const [firstAgent] = selection.agents;
  if (firstAgent === undefined) return () => UNSTATED;
  const agentLine = view.groups.outline.agentLines[firstAgent]! + 1;
  const rules = view.indexOf(selection.agents);
  return (path) => {
    const rule = rules.winner(pathAt(path));
    const line = rules.lineOf(rule) || agentLine;
    return { answer: rules.allows(rule) ? 'yes' : 'no', source: 'usage-token', line };
  };
}
