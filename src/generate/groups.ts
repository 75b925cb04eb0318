import { Budget } from '../analysis/budget.ts';
import { compareRules } from '../analysis/comparison.ts';
import { groupBy } from '../common/group-by.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import { findCrawler } from '../crawlers/registry.ts';
import { compileRules, type Rules } from '../match/internal.ts';
import { MAX_FILE_BYTES } from '../syntax/source.ts';
import {
  type CommentedPath,
  type Place,
  type Placed,
  placedEach,
  type RobotsConfig,
  type RuleConfig,
  type RuleOrder,
} from './config.ts';
import { refuse } from './findings.ts';
import { PRESETS } from './presets.ts';
import { commentLines, groupRecordLines, type OutputLine, signalLines } from './record-lines.ts';
import { orderRules, rulesMeant } from './rule-order.ts';
import { agentValue, patternValue } from './values.ts';

/** A group as it will be written. No agent is in two. */
export interface PlannedGroup {
  readonly comments: readonly OutputLine[];
  readonly agents: readonly Placed[];
  /** Allow and Disallow, in the order in which they are written. */
  readonly rules: readonly OutputLine[];
  readonly records: readonly OutputLine[];
  /** If the config states one. */
  readonly order?: RuleOrder | undefined;
}

/** A group as the config states it, before it inherits anything. */
interface StatedGroup extends PlannedGroup {
  readonly inherit: boolean | undefined;
  readonly place: Place;
}

const MAX_OPENED_PATHS_SOUGHT = 50;

/** The groups that `preset` and `rules` ask for, `*` first. */
export function planGroups(config: RobotsConfig, site: string | undefined): PlannedGroup[] {
  const preset = { ...PRESETS[config.preset ?? 'open'], userAgent: '*' };
  const entries = [
    readGroup({ value: preset, place: ['preset'] }, site),
    ...placedEach(config.rules, ['rules']).map((rule) => readGroup(rule, site)),
  ];
  const [star, ...named] = mergeByAgent(entries);
  if (!star) return [];
  if (config.preset === 'closed') refuseReopening(star);
  const shared = signalLines(config, [], site);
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
    const rules = distinct(withDefaults(group.rules, lender.rules, ({ value }) => value));
    // Inheriting multiplies the rules, so this cannot wait for the whole text.
    for (const { key, value } of rules) size += key.length + value.length;
    refuseOversize(size);
    const byKey = ({ key }: OutputLine) => key.toLowerCase();
    const records = withDefaults(withDefaults(group.records, lender.records, byKey), shared, byKey);
    return { ...group, rules: orderRules(rules, group.order, budget), records: distinct(records) };
  });
}

function readGroup(
  { value: rule, place }: Placed<RuleConfig>,
  site: string | undefined,
): StatedGroup {
  const isInList = place.length > 1;
  const agents = placedEach(rule.userAgent ?? (isInList ? [] : '*'), [...place, 'userAgent']);
  if (agents.length === 0) refuse(place, 'no-user-agent');
  const linesOf = (key: string, setting: 'allow' | 'disallow') =>
    placedEach(rule[setting], [...place, setting])
      .map((each) => ruleLine(key, place[0] === 'preset' ? { ...each, place } : each, site))
      // Beside other rules an empty Disallow would cancel `Disallow: /` for Yandex.
      .filter(({ value }) => value !== '');
  return {
    place,
    inherit: rule.inherit,
    order: rule.order,
    comments: commentLines(rule.comment, [...place, 'comment']),
    agents: agents.map((agent) => ({ ...agent, value: agentValue(agent) })),
    rules: [...linesOf('Allow', 'allow'), ...linesOf('Disallow', 'disallow')],
    records: groupRecordLines(rule, place, site),
  };
}

function ruleLine(
  key: string,
  { value, place }: Placed<string | CommentedPath>,
  site: string | undefined,
): OutputLine {
  if (typeof value === 'string') return { key, value: patternValue({ value, place }, site), place };
  const comments = commentLines(value.comment, [...place, 'comment']);
  return { ...ruleLine(key, { value: value.path, place }, site), comments };
}

/** A crawler merges all groups that name it, so each gets one. Those named by the same groups share it. */
function mergeByAgent(entries: readonly StatedGroup[]): StatedGroup[] {
  const mentions = groupBy(
    entries.flatMap((entry) => entry.agents.map((agent) => ({ agent, entry }))),
    ({ agent }) => agent.value.toLowerCase(),
  );
  const agents = [...mentions.values()].map((all) => ({
    agent: all[0].agent,
    own: [...new Set(all.map(({ entry }) => entry))],
  }));
  const alike = groupBy(agents, ({ own }) => own.map(({ place }) => place).join());
  return [...alike.values()].map((members) => {
    const [{ own }] = members;
    const [deciding = own[0], ...others] = own.filter(({ inherit }) => inherit !== undefined);
    const contrary = others.find(({ inherit }) => inherit !== deciding?.inherit);
    const place = deciding?.place ?? [];
    if (contrary) refuse([...contrary.place, 'inherit'], 'inherit-contradicts', { other: place });
    return {
      agents: members.map(({ agent }) => agent),
      place,
      inherit: deciding?.inherit,
      order: own.find(({ order }) => order)?.order,
      comments: own.flatMap(({ comments }) => comments),
      rules: own.flatMap(({ rules }) => rules),
      records: own.flatMap(({ records }) => records),
    };
  });
}

/** Most Next.js configs have `allow: '/'`, which would win the tie and leave a staging site open. */
function refuseReopening({ rules }: StatedGroup): void {
  const opening = rules.find(({ key, value }) => key === 'Allow' && /^\/?\**$/.test(value));
  if (opening) refuse(opening.place, 'undoes-closed');
}

function refuseSilentLoss({ agents, rules, place }: StatedGroup, rulesOfStar: Rules): void {
  const loser = agents.find(({ value }) => findCrawler(value)?.wildcard !== false);
  if (!loser) return;
  const own = compile(rules, dialects.google);
  const { changes } = compareRules(rulesOfStar, own, dialects.google, {
    limit: MAX_OPENED_PATHS_SOUGHT,
  });
  const opened = changes.filter(({ after }) => after.allow);
  const paths = [...new Set(opened.map(({ before }) => before.written))];
  if (paths.length > 0) refuse(place, 'inherit-missing', { name: loser.value, paths });
}

/** `size` is that of the output in bytes, or of a part of it. */
export function refuseOversize(size: number): void {
  if (size > MAX_FILE_BYTES) refuse(['rules'], 'file-too-large', { kib: MAX_FILE_BYTES / 1024 });
}

export const compile = (lines: readonly OutputLine[], dialect: Dialect): Rules =>
  compileRules(rulesMeant(lines, dialect));

/** The group's own lines, and the defaults for which it has no line of the same kind. */
function withDefaults(
  own: readonly OutputLine[],
  defaults: readonly OutputLine[],
  kindOf: (line: OutputLine) => string,
): OutputLine[] {
  const taken = new Set(own.map(kindOf));
  return own.concat(defaults.filter((line) => !taken.has(kindOf(line))));
}

/** Of a line that is given twice, one stays, with the comments of both. */
export function distinct(lines: readonly OutputLine[]): OutputLine[] {
  return [...groupBy(lines, ({ key, value }) => `${key}:${value}`).values()].map((copies) =>
    copies.length > 1
      ? { ...copies[0], comments: copies.flatMap(({ comments = [] }) => comments) }
      : copies[0],
  );
}
