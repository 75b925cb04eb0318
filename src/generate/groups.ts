import { Budget } from '../analysis/budget.ts';
import { compareRules } from '../analysis/comparison.ts';
import { groupBy } from '../common/group-by.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import { findCrawler } from '../crawlers/registry.ts';
import { RuleSet } from '../match/rule-set.ts';
import {
  type CommentedPath,
  ConfigError,
  type Placed,
  placedEach,
  type RobotsConfig,
  type RuleConfig,
  type RuleOrder,
} from './config.ts';
import { PRESETS } from './presets.ts';
import { commentLines, groupRecordLines, type OutputLine, signalLines } from './record-lines.ts';
import { orderRules, type RuleLine, rulesMeant } from './rule-order.ts';
import { refuseOversize } from './size-limit.ts';
import { agentValue, patternValue } from './values.ts';

/** A group as it will be written. No agent is in two. */
export interface PlannedGroup {
  readonly comments: readonly OutputLine[];
  readonly agents: readonly Placed[];
  /** Allow and Disallow, in the order in which they are written. */
  readonly rules: readonly RuleLine[];
  readonly records: readonly OutputLine[];
  /** If the config states one. */
  readonly order?: RuleOrder | undefined;
}

interface Entry extends PlannedGroup {
  readonly inherit: boolean | undefined;
  readonly place: string;
}

const MAX_PATHS_LISTED = 10;

/** The groups that `preset` and `rules` ask for, `*` first. */
export function planGroups(config: RobotsConfig, site: string | undefined): PlannedGroup[] {
  const preset = { ...PRESETS[config.preset ?? 'open'], userAgent: '*' };
  const entries = [
    readEntry({ value: preset, place: 'preset' }, site, 'preset'),
    ...placedEach(config.rules, 'rules').map((rule) => readEntry(rule, site)),
  ];
  const [star, ...named] = mergeByAgent(entries);
  if (!star) return [];
  if (config.preset === 'closed') refuseReopening(star);
  const shared = signalLines(config, '', site);
  const closesSomething = star.rules.some(({ key }) => key === 'Disallow');
  const rulesOfStar =
    closesSomething && named.length > 0 ? compile(star.rules, dialects.google) : undefined;
  const budget = new Budget();
  let size = 0;
  return [star, ...named].map((group) => {
    const inherits = group !== star && !group.agents.some(({ value }) => value === '*');
    if (inherits && rulesOfStar && group.inherit === undefined)
      refuseSilentLoss(group, rulesOfStar);
    const lender = inherits && group.inherit ? star : { rules: [], records: [] };
    const rules = distinctRules(withDefaults(group.rules, lender.rules, ({ value }) => value));
    // Inheriting multiplies the rules, so this cannot wait for the whole text.
    for (const { key, value } of rules) size += key.length + value.length;
    refuseOversize(size);
    const byKey = ({ key }: OutputLine) => key.toLowerCase();
    const records = withDefaults(withDefaults(group.records, lender.records, byKey), shared, byKey);
    return { ...group, rules: orderRules(rules, group.order, budget), records: distinct(records) };
  });
}

function readEntry(
  { value: rule, place }: Placed<RuleConfig>,
  site: string | undefined,
  shownPlace?: string,
): Entry {
  const agents = placedEach(rule.userAgent ?? (place === 'rules' ? '*' : []), `${place}.userAgent`);
  if (agents.length === 0)
    throw new ConfigError(place, 'say whom it is for, with "userAgent"; "*" is everyone.');
  const linesOf = (key: string, setting: 'allow' | 'disallow') =>
    placedEach(rule[setting], `${place}.${setting}`)
      .map(({ value, place }) => ruleLine(key, { value, place: shownPlace ?? place }, site))
      // Beside other rules an empty Disallow would cancel `Disallow: /` for Yandex.
      .filter(({ value }) => value !== '');
  return {
    place,
    inherit: rule.inherit,
    order: rule.order,
    comments: commentLines(rule.comment, `${place}.comment`),
    agents: agents.map((agent) => ({ ...agent, value: agentValue(agent) })),
    rules: [...linesOf('Allow', 'allow'), ...linesOf('Disallow', 'disallow')],
    records: groupRecordLines(rule, `${place}.`, site),
  };
}

function ruleLine(
  key: string,
  { value, place }: Placed<string | CommentedPath>,
  site: string | undefined,
): RuleLine {
  if (typeof value === 'string') return { key, value: patternValue({ value, place }, site), place };
  const comments = commentLines(value.comment, `${place}.comment`);
  return { ...ruleLine(key, { value: value.path, place }, site), comments };
}

/** Crawlers join the groups that name them, so each agent gets one, shared with any that is alike. */
function mergeByAgent(entries: readonly Entry[]): Entry[] {
  const byAgent = new Map<string, { agent: Placed; entries: Set<Entry> }>();
  for (const entry of entries) {
    for (const agent of entry.agents) {
      const known = byAgent.get(agent.value.toLowerCase()) ?? { agent, entries: new Set() };
      known.entries.add(entry);
      byAgent.set(agent.value.toLowerCase(), known);
    }
  }
  const lots = new Map<string, { agents: Placed[]; entries: Entry[] }>();
  for (const { agent, entries: own } of byAgent.values()) {
    const key = [...own].map(({ place }) => place).join();
    const lot = lots.get(key) ?? { agents: [], entries: [...own] };
    lot.agents.push(agent);
    lots.set(key, lot);
  }
  return [...lots.values()].map(({ agents, entries: own }) => {
    const [deciding = own[0], ...others] = own.filter(({ inherit }) => inherit !== undefined);
    const contrary = others.find(({ inherit }) => inherit !== deciding?.inherit);
    if (contrary)
      throw new ConfigError(
        `${contrary.place}.inherit`,
        `it contradicts ${deciding?.place}, for the same crawler.`,
      );
    return {
      agents,
      place: deciding?.place ?? '',
      inherit: deciding?.inherit,
      order: own.find(({ order }) => order)?.order,
      comments: own.flatMap(({ comments }) => comments),
      rules: own.flatMap(({ rules }) => rules),
      records: own.flatMap(({ records }) => records),
    };
  });
}

/** Most Next.js configs have `allow: '/'`, which would win the tie and leave a staging site open. */
function refuseReopening({ rules }: Entry): void {
  const opening = rules.find(({ key, value }) => key === 'Allow' && /^\/?\**$/.test(value));
  if (!opening) return;
  throw new ConfigError(
    opening.place,
    'it allows everything, which undoes the preset "closed". Remove one of the two.',
  );
}

function refuseSilentLoss({ agents, rules, place }: Entry, rulesOfStar: RuleSet): void {
  const losers = agents.filter(({ value }) => findCrawler(value)?.wildcard !== false);
  if (losers.length === 0) return;
  const own = compile(rules, dialects.google);
  const { changes } = compareRules(rulesOfStar, own, dialects.google, {
    limit: 5 * MAX_PATHS_LISTED,
  });
  const opened = changes.filter(({ after }) => own.allows(after));
  const paths = [...new Set(opened.map(({ before }) => rulesOfStar.writtenOf(before)))];
  if (paths.length === 0) return;
  const list =
    paths.slice(0, MAX_PATHS_LISTED).join(', ') +
    (paths.length > MAX_PATHS_LISTED ? ' and more' : '');
  throw new ConfigError(
    place,
    `a crawler with a group of its own ignores the rules for *, so ${losers[0]?.value} could crawl ${list}. Add "inherit: true" to give it those rules too, or "inherit: false" if that is meant.`,
  );
}

export const compile = (lines: readonly OutputLine[], dialect: Dialect): RuleSet =>
  new RuleSet(rulesMeant(lines, dialect));

/** The group's own lines, and the defaults for which it has no line of the same kind. */
function withDefaults<Line extends OutputLine>(
  own: readonly Line[],
  defaults: readonly Line[],
  kindOf: (line: Line) => string,
): Line[] {
  const taken = new Set(own.map(kindOf));
  return own.concat(defaults.filter((line) => !taken.has(kindOf(line))));
}

export function distinct(lines: readonly OutputLine[]): OutputLine[] {
  const seen = new Set<string>();
  return lines.filter(({ key, value }) => seen.size < seen.add(`${key}:${value}`).size);
}

/** Of a rule that is given twice, one line stays, with the comments of both. */
function distinctRules(rules: readonly RuleLine[]): RuleLine[] {
  return [...groupBy(rules, ({ key, value }) => `${key}:${value}`).values()].flatMap((copies) => {
    const comments = copies.flatMap((copy) => copy.comments ?? []);
    return copies.slice(0, 1).map((first) => (copies.length > 1 ? { ...first, comments } : first));
  });
}
