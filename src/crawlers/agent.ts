import type { Crawler } from './crawler.ts';
import { type Dialect, type DialectName, dialects } from './dialects.ts';
import { findCrawler } from './registry.ts';
import { leadingText, namesInUserAgent } from './user-agent.ts';

interface CustomAgent {
  /** The first of these that has a group is used alone. They are never cut or looked up. */
  readonly tokens: readonly string[];
  /** Default: `rfc`. */
  readonly dialect?: DialectName;
  /** Whether `*` applies when no token has a group. Default: true. */
  readonly wildcard?: boolean;
}

/** A known crawler, your own token, a whole User-Agent header, `*`, or a reading spelt out. */
export type Agent = string | CustomAgent;

/** All that the engine needs to know about an agent. */
export interface Profile {
  /** The names to look for, in order, with `*` last if the agent reads it. */
  readonly chain: readonly string[];
  readonly lowerCaseChain: readonly string[];
  readonly dialect: Dialect;
  readonly crawler: Crawler | undefined;
  /** The name as it was given, if it is neither a known crawler nor part of a custom agent. */
  readonly unknownName: string | undefined;
  /** The other names that an ambiguous header could be declaring. */
  readonly otherNames: readonly string[];
}

// Bounded, because a server may pass in every User-Agent header that it sees.
const MAX_PROFILES = 2048;
const byString = new Map<string, Profile>();
const byCustomKey = new Map<string, Profile>();
let lastCustom: Profile | undefined;

/** Equal agents give the same object, as long as it stays cached. */
export function profileOf(agent: Agent): Profile {
  if (typeof agent === 'string') {
    return byString.get(agent) ?? remember(byString, agent, profileOfString(agent));
  }
  if (!Array.isArray(agent?.tokens)) {
    throw new TypeError('An agent is a string, or an object with a list of tokens.');
  }
  if (lastCustom && describes(agent, lastCustom)) return lastCustom;
  const { tokens, dialect = 'rfc', wildcard = true } = agent;
  if (!Object.hasOwn(dialects, dialect)) {
    const known = Object.keys(dialects).join(', ');
    throw new TypeError(`There is no dialect "${dialect}". Choose one of: ${known}.`);
  }
  const key = JSON.stringify([tokens, dialect, wildcard]);
  lastCustom =
    byCustomKey.get(key) ?? remember(byCustomKey, key, makeProfile({ tokens, dialect, wildcard }));
  return lastCustom;
}

function describes({ tokens, dialect = 'rfc', wildcard = true }: CustomAgent, profile: Profile) {
  const { chain } = profile;
  if (profile.dialect.name !== dialect) return false;
  if (chain.length !== tokens.length + (wildcard ? 1 : 0)) return false;
  for (let i = 0; i < chain.length; i++) if (chain[i] !== (tokens[i] ?? '*')) return false;
  return true;
}

function remember(cache: Map<string, Profile>, key: string, profile: Profile): Profile {
  if (cache.size >= MAX_PROFILES) cache.clear();
  cache.set(key, profile);
  return profile;
}

function profileOfString(agent: string): Profile {
  const [name, ...otherNames] = namesInUserAgent(agent);
  const crawler = name === undefined ? undefined : findCrawler(name);
  if (crawler) return { ...makeProfile(crawler), crawler, otherNames };
  const family = findCrawler(/^(googlebot|baiduspider)-/i.exec(name ?? '')?.[1] ?? '');
  const tokens = [...tokensOf(agent, name, otherNames), ...(family?.tokens ?? [])];
  return { ...makeProfile({ tokens, dialect: family?.dialect }), unknownName: name, otherNames };
}

/** The names under which a file may address an unknown crawler, the most exact first. */
function tokensOf(agent: string, name: string | undefined, otherNames: string[]): string[] {
  const written = leadingText(agent);
  const isWhole = written === agent.trim() && written !== '' && written !== '*';
  if (name === undefined) return isWhole ? [written] : [];
  const words = name.split(' ');
  const tokens = [name, ...otherNames.filter((other) => words.includes(other))];
  // Files name "Download Ninja 2.0" in full. A group for "FooBot 1.0" is FooBot's as it is.
  const isFirstWord = /^[\w.-]*/.exec(written)?.[0] === name;
  const isLonger = written !== name && (isWhole || written.startsWith(name));
  return isLonger && !isFirstWord ? [written, ...tokens] : tokens;
}

function makeProfile({ tokens, wildcard, dialect = 'rfc' }: CustomAgent): Profile {
  const chain = wildcard === false ? [...tokens] : [...tokens, '*'];
  return {
    chain,
    lowerCaseChain: chain.map((token) => token.toLowerCase()),
    dialect: dialects[dialect],
    crawler: undefined,
    unknownName: undefined,
    otherNames: [],
  };
}
