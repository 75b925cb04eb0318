import { BudgetedAgent } from '../../analysis/budgeted-agent.ts';
import { memoized } from '../../common/memoized.ts';
import { type Agent, profileOf } from '../../crawlers/agent.ts';
import type { Crawler } from '../../crawlers/crawler.ts';
import { dialects } from '../../crawlers/dialects.ts';
import { MAIN_CRAWLERS } from '../../crawlers/main-crawlers.ts';
import { findCrawler } from '../../crawlers/registry.ts';
import { namesInValue } from '../../match/agent-names.ts';
import { agentLinesFor } from '../../match/internal.ts';
import { type LintContext, perFile } from '../context.ts';
import type { KeyLine } from '../document.ts';
import { quoted } from '../phrases.ts';
import { type GroupLines, isStar } from './group-lines.ts';

/** A crawler that lint can name in a message, and what the file says to it. */
export class BudgetedReader extends BudgetedAgent {
  readonly name: string;
  /** Only a known crawler that is still at work can be the subject of an error. */
  readonly crawler: Crawler | undefined;
  private agentLines: Set<number> | undefined;

  constructor({ robots, budget }: LintContext, agent: Agent) {
    super(robots, profileOf(agent), budget);
    const { crawler, chain } = this.profile;
    this.name = crawler?.name ?? quoted(chain[0] ?? '*');
    this.crawler = crawler?.retired || crawler?.obeys === 'no' ? undefined : crawler;
  }

  /** Whether this User-agent line is one that selects its rules. */
  heeds(agent: KeyLine): boolean {
    this.agentLines ??= new Set(agentLinesFor(this.robots, this.profile).map(({ line }) => line));
    return this.agentLines.has(agent.number);
  }
}

const readers = perFile(() => new Map<string, BudgetedReader>());

export function readerNamed(context: LintContext, name: string): BudgetedReader {
  const known = readers(context);
  const key = name.toLowerCase();
  const reader =
    known.get(key) ?? new BudgetedReader(context, findCrawler(name) ? name : { tokens: [name] });
  known.set(key, reader);
  return reader;
}

/** The best-known crawler that a User-agent line speaks to. */
export function readerOfAgent(
  context: LintContext,
  agent: KeyLine,
  forStar = MAIN_CRAWLERS,
): BudgetedReader | undefined {
  const names = isStar(agent) ? forStar : namesInValue(agent.value.text, dialects.rfc);
  for (const name of names) {
    const reader = readerNamed(context, name);
    if (reader.heeds(agent)) return reader;
  }
  return undefined;
}

const groupReaders = perFile((context) =>
  memoized((group: GroupLines) => {
    // A record between two agents cuts the upper one off for Bing, so the last is the surest.
    const agents = group.agents.toReversed();
    const agent =
      agents.find(isStar) ??
      agents.find(({ value }) => /^googlebot$/i.test(value.text)) ??
      agents.find(({ value }) => findCrawler(value.text)?.retired === false) ??
      agents[0];
    return agent && readerOfAgent(context, agent);
  }),
);

/** The best-known crawler that obeys a group. */
export const readerOfGroup = (
  context: LintContext,
  group: GroupLines,
): BudgetedReader | undefined => groupReaders(context)(group);

/** Whether a crawler finds a group under its very name, and falls back on no other. */
export const hasOwnGroup = (context: LintContext, name: string): boolean =>
  readerNamed(context, name).token === name;

/** Search and AI crawlers. Link previews, ad crawlers and tools are commonly let in on purpose. */
export const crawlsWholeSites = ({ crawler }: BudgetedReader): boolean =>
  crawler?.wildcard === true &&
  crawler.purposes.some((purpose) => /^(?:search|ai-search|ai-training)$/.test(purpose));

/** The known crawler, still at work, that takes its rules from a named User-agent line. */
function workingReaderOf(context: LintContext, agent: KeyLine): BudgetedReader | undefined {
  return namesInValue(agent.value.text, dialects.rfc)
    .filter((name) => findCrawler(name))
    .map((name) => readerNamed(context, /^msnbot$/i.test(name) ? 'bingbot' : name))
    .find((reader) => reader.crawler && reader.heeds(agent));
}

/** Gives a function that pairs User-agent lines with their working crawlers, and skips those met before. */
export function readersOnce(context: LintContext) {
  const met = new Set<BudgetedReader>();
  return (agents: readonly KeyLine[]) =>
    agents.flatMap((agent) => {
      const reader = workingReaderOf(context, agent);
      if (!reader || met.has(reader)) return [];
      met.add(reader);
      return [{ agent, reader }];
    });
}
