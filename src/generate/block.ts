import { accessOf } from '../analysis/access.ts';
import { groupBy } from '../common/group-by.ts';
import type { Crawler, Purpose } from '../crawlers/crawler.ts';
import { dialects } from '../crawlers/dialects.ts';
import { agentHint, unknownCrawler } from '../crawlers/hints.ts';
import { crawlersFor, hasOwnToken, purposeCalled } from '../crawlers/purposes.ts';
import { crawlers, findCrawler } from '../crawlers/registry.ts';
import { TRAINING_TOKEN } from '../match/usage.ts';
import { ConfigError, type Placed, placedEach, type Remarks, type RobotsConfig } from './config.ts';
import { compile, type PlannedGroup } from './groups.ts';
import { agentValue } from './values.ts';

/** One group for each purpose in `block`, and one for its names. `named` are the groups of `rules`. */
export function planBlocks(
  config: RobotsConfig,
  named: readonly PlannedGroup[],
  { warnings, notes }: Remarks,
): PlannedGroup[] {
  const entries = placedEach(config.block, 'block');
  const blocked = new Set(entries.map(({ value }) => purposeCalled(value)));
  const excepted = exceptionsOf(config, blocked);
  const groupOfName = new Map(
    named.flatMap((group) => group.agents.map(({ value }) => [value.toLowerCase(), group])),
  );
  const seen = new Set<string>();
  const shutOut: (Placed & { heading: string })[] = [];
  const conflicts: Conflict[] = [];

  for (const entry of entries) {
    const purpose = purposeCalled(entry.value);
    const names = purpose ? namesFor(purpose, blocked, excepted, notes) : [nameOf(entry, warnings)];
    const heading = purpose ? `Blocked: ${purpose}` : 'Blocked by name';
    for (const name of names) {
      if (seen.size === seen.add(name.toLowerCase()).size) continue;
      const group = groupOfName.get(name.toLowerCase());
      if (!group) shutOut.push({ value: name, place: entry.place, heading });
      else if (!isShutOutBy(group)) conflicts.push({ name, entry, group });
    }
  }
  refuseConflicts(conflicts);

  const added = new Set(shutOut.map(({ value }) => value.toLowerCase()));
  warnOfFollowers(added, new Set(groupOfName.keys()), warnings);
  notes.push(...limitsOfBlocking([...seen].flatMap((name) => findCrawler(name) ?? [])));
  return [...groupBy(shutOut, ({ heading }) => heading)].map(([heading, agents]) => {
    const place = agents[0]?.place ?? 'block';
    const comments = [{ key: '#', value: heading, place }];
    return { comments, agents, rules: [{ key: 'Disallow', value: '/', place }], records: [] };
  });
}

const isShutOutBy = ({ rules }: PlannedGroup): boolean =>
  accessOf(compile(rules, dialects.google)).access === 'shut-out';

/** An entry of `block` covers a crawler that its own group lets in. */
interface Conflict {
  readonly name: string;
  readonly entry: Placed;
  readonly group: PlannedGroup;
}

function refuseConflicts(conflicts: readonly Conflict[]): void {
  const [first] = conflicts;
  if (!first) return;
  const described = conflicts.map(({ name, group }) => {
    const agent = group.agents.find(({ value }) => value.toLowerCase() === name.toLowerCase());
    return `${name} (${agent?.place})`;
  });
  const byPurpose = conflicts.filter(
    ({ name, entry }) => purposeCalled(entry.value) && findCrawler(name),
  );
  const byName = conflicts.filter(({ entry }) => !purposeCalled(entry.value));
  const waysToKeep = [
    ...(byPurpose.length > 0 ? [`add ${namesOf(byPurpose)} to "except"`] : []),
    ...(byName.length > 0 ? [`take ${namesOf(byName)} out of "block"`] : []),
  ];
  const keeping = waysToKeep.length > 0 ? ` To keep the rules, ${waysToKeep.join(' and ')}.` : '';
  throw new ConfigError(
    conflicts.every(({ entry }) => entry === first.entry) ? first.entry.place : 'block',
    `it shuts out crawlers that their own rules let in: ${described.join(', ')}. To shut them out, remove those rules.${keeping}`,
  );
}

function namesFor(
  purpose: Purpose,
  blocked: ReadonlySet<Purpose | undefined>,
  excepted: ReadonlySet<Crawler>,
  notes: string[],
): string[] {
  const { members, spared: needed } = crawlersFor(purpose, blocked);
  const spared = needed.filter((crawler) => !excepted.has(crawler));
  if (spared.length > 0) {
    notes.push(
      `block: ${purpose} leaves out ${namesOf(spared)}, which also serve search. Name them to block them.`,
    );
  }
  const names = members.filter((crawler) => !excepted.has(crawler)).map(({ name }) => name);
  // The shared token speaks to every trainer, so it would overrule an exception.
  const isForAll =
    purpose === 'ai-training' && ![...members, ...needed].some((crawler) => excepted.has(crawler));
  return isForAll ? [...names, TRAINING_TOKEN] : names;
}

function nameOf(entry: Placed, warnings: string[]): string {
  const name = agentValue(entry);
  const crawler = findCrawler(name);
  if (crawler && !hasOwnToken(crawler)) {
    throw new ConfigError(
      entry.place,
      `${crawler.name} reads no group of its own, so robots.txt cannot single it out.`,
    );
  }
  if (crawler) return crawler.name;
  if (name === '*')
    throw new ConfigError(entry.place, 'to shut everyone out, use the preset "closed".');
  // Unknown crawlers are often blocked, and real names such as JoobleBot are two slips from known ones.
  const hint = agentHint(name, 1);
  if (hint) {
    throw new ConfigError(
      entry.place,
      `${name} is no purpose or known crawler; ${hint} If it is a crawler, give it an entry in "rules".`,
    );
  }
  warnings.push(
    `${entry.place}: ${name} is no purpose or known crawler, so it is blocked as a name, as written.`,
  );
  return name;
}

function exceptionsOf(
  config: RobotsConfig,
  blocked: ReadonlySet<Purpose | undefined>,
): Set<Crawler> {
  const byName = new Set(
    placedEach(config.block, '').map(({ value }) => findCrawler(value.trim())),
  );
  return new Set(
    placedEach(config.except, 'except').map(({ value, place }) => {
      const crawler = findCrawler(value.trim());
      if (!crawler) throw new ConfigError(place, unknownCrawler(value));
      if (byName.has(crawler)) throw new ConfigError(place, `${crawler.name} is in "block" too.`);
      if (crawler.purposes.some((purpose) => blocked.has(purpose))) return crawler;
      throw new ConfigError(
        place,
        `no purpose in "block" covers ${crawler.name}, which is for ${crawler.purposes.join(' and ')}.`,
      );
    }),
  );
}

/** A crawler with no group of its own may obey another's, as Applebot does Googlebot's. */
function warnOfFollowers(
  blocked: ReadonlySet<string>,
  withRules: ReadonlySet<string>,
  warnings: string[],
): void {
  const followersOf = groupBy(crawlers, ({ name, tokens }) => {
    const leader = tokens.find((token) =>
      [blocked, withRules].some((names) => names.has(token.toLowerCase())),
    );
    return leader === name ? undefined : leader;
  });
  for (const [leader, followers] of followersOf) {
    if (leader === undefined || !blocked.has(leader.toLowerCase())) continue;
    const remedy = followers.some(hasOwnToken) ? ' An entry in "rules" lets one back in.' : '';
    warnings.push(
      `block: the group for ${leader} is obeyed by others, so it also shuts out ${namesOf(followers)}.${remedy}`,
    );
  }
}

function limitsOfBlocking(blocked: readonly Crawler[]): string[] {
  const notes: string[] = [];
  if (blocked.some(({ name }) => name === 'Google-Extended')) {
    notes.push(
      "block: Google-Extended governs more than training. Blocking it also keeps the site out of Gemini's answers, though not out of Google Search.",
    );
  }
  const ignoring = blocked.filter(({ obeys }) => obeys === 'no');
  const wavering = blocked.filter(({ obeys }) => obeys === 'not-always');
  if (ignoring.length > 0)
    notes.push(
      `block: these are known to ignore robots.txt, so only a firewall stops them: ${namesOf(ignoring)}.`,
    );
  if (wavering.length > 0) notes.push(`block: these may ignore robots.txt: ${namesOf(wavering)}.`);
  return notes;
}

const namesOf = (list: readonly { name: string }[]) => list.map(({ name }) => name).join(', ');
