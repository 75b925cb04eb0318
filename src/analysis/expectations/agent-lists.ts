import { findCrawler } from '../../crawlers/registry.ts';
import { crawlersFallingBackTo, doubtAbout } from './agents.ts';
import type { AgentValue } from './shape.ts';

/** Whom an expectation is about. */
export interface AgentLists {
  readonly agents: AgentValue[];
  readonly exceptAgents?: AgentValue[];
}

/**
 * The shortest way to write just these crawlers. `everyone` is all whom the expectations speak of,
 * and `tokens` are the names on the file's User-agent lines.
 */
export function agentListsFor(
  names: readonly string[],
  everyone: readonly string[],
  tokens: readonly string[],
): AgentLists {
  const plain = { agents: compactList(names, tokens) };
  const included = new Set(names);
  if (!included.has('*')) return plain;
  const underStar = new Set(crawlersFallingBackTo('*'));
  // Names that the registry lacks are excepted too, since a later release may know them.
  const excepted = everyone.filter(
    (name) => !included.has(name) && (underStar.has(name) || !findCrawler(name)),
  );
  const others = names.filter((name) => !underStar.has(name));
  const agents = [{ fallsBackTo: '*' }, ...compactList(others, tokens)];
  const exceptAgents = compactList(excepted, tokens, (name) => !included.has(name));
  if (agents.length + exceptAgents.length >= plain.agents.length) return plain;
  return exceptAgents.length > 0 ? { agents, exceptAgents } : { agents };
}

/** A group that several crawlers obey stands for them, and so also for those that a later release adds. */
function compactList(
  names: readonly string[],
  tokens: readonly string[],
  mayCover?: (name: string) => boolean,
): AgentValue[] {
  const wanted = new Set(names);
  const left = new Set(names);
  const groups: AgentValue[] = [];
  for (const token of tokens) {
    const followers = crawlersFallingBackTo(token);
    const fits = followers.every((name) => wanted.has(name) || mayCover?.(name));
    if (!fits || followers.filter((name) => left.has(name)).length < 2) continue;
    groups.push({ fallsBackTo: token });
    for (const name of followers) left.delete(name);
  }
  return groups.concat([...left].map((name) => (doubtAbout(name) ? { token: name } : name)));
}
