import { recognizeAcrossCopies } from '../common/across-copies.ts';
import { type Agent, type Profile, profileOf } from '../crawlers/agent.ts';
import { dialects } from '../crawlers/dialects.ts';
import type { CleanParam } from '../syntax/record-values.ts';
import { type RobotsRecord, recordsOfType } from '../syntax/records.ts';
import { Source } from '../syntax/source.ts';
import { compileCleanParams } from './clean-url.ts';
import { isAllowedDirectly, MAX_DIRECT_PATH } from './direct.ts';
import { type Group, listGroups } from './group-list.ts';
import { Policy, type Verdict } from './policy.ts';
import { Readings } from './reading.ts';
import { pathOf, resolveAddress, type Scope, scopeOf } from './scope.ts';
import { compileUsage, type Usage } from './usage.ts';

export interface ParseOptions {
  /**
   * Where the file was found. With it, relative sitemaps are resolved, and a URL of another scheme,
   * host or port is refused.
   */
  readonly url?: string | URL | undefined;
}

// Building an index costs as much as dozens of direct checks, and many sites get only a few.
export const DIRECT_CHECKS = 8;
// Bounded, because a server may ask about every User-Agent header that it sees.
const MAX_CACHED_AGENTS = 1024;

/**
 * Reads a robots.txt file. It never throws on content. Pass bytes if you have them: a file that is
 * not UTF-8 has already been changed by the time that it is a string.
 *
 * @example parse('User-agent: *\nDisallow: /admin/').isAllowed('/admin/users', 'Googlebot') // false
 */
export function parse(input: string | Uint8Array | ArrayBuffer, options?: ParseOptions): Robots {
  if (!specimen) specimen = makeSpecimen();
  return new Robots(Source.of(input), options?.url);
}

// V8 drops the optimised code for a class when a full collection finds no instance of it, which
// made parsing 2.7 times slower in a program that keeps no file. This one keeps them all alive.
let specimen: Robots | undefined;

function makeSpecimen(): Robots {
  const robots = new Robots(Source.of('User-agent: *\nDisallow: /'), undefined);
  robots.for('*');
  return robots;
}

/** A parsed file. Each method takes an absolute URL or a path, and may throw a `UrlError`. */
export class Robots {
  private lastAgent: string | Profile | undefined;
  private lastPolicy: Policy | undefined;
  private directChecksLeft = DIRECT_CHECKS;
  private policies: Map<Profile, Policy> | undefined;
  private usages: WeakMap<Profile, (path: string) => Usage> | undefined;
  private cleaner: ReturnType<typeof compileCleanParams> | undefined;
  private readonly scope: Scope;
  /** @internal */
  readonly readings: Readings;

  /** @internal */
  constructor(source: Source, url: string | URL | undefined) {
    this.scope = scopeOf(url);
    this.readings = new Readings(source);
  }

  /** @internal The scheme, host and port that the file is for, if that is known. */
  get origin(): string | undefined {
    return this.scope.slice(0, -1) || undefined;
  }

  /** @internal The same file, as found at another address. */
  at(url: string | undefined): Robots {
    return new Robots(this.readings.source, url);
  }

  isAllowed(url: string | URL, agent: Agent = '*'): boolean {
    if (agent === this.lastAgent) return this.lastPolicy!.isAllowed(url);
    if (this.directChecksLeft > 0) {
      this.directChecksLeft--;
      const profile = profileOf(agent);
      const path = pathOf(String(url), this.scope, profile.dialect);
      if (path.length <= MAX_DIRECT_PATH) {
        const { groups } = this.readings.in(profile.dialect);
        return isAllowedDirectly(groups, groups.select(profile), path);
      }
    }
    return this.for(agent).isAllowed(url);
  }

  /** The verdict of `isAllowed`, and why. */
  explain(url: string | URL, agent: Agent = '*'): Verdict {
    return this.for(agent).explain(url);
  }

  /** All that the file says to one crawler. Keep this instead of the file to save memory. */
  for(agent: Agent = '*'): Policy {
    if (agent === this.lastAgent) return this.lastPolicy!;
    const profile = profileOf(agent);
    if (profile === this.lastAgent) return this.lastPolicy!;
    if (!this.policies || this.policies.size >= MAX_CACHED_AGENTS) this.policies = new Map();
    let policy = this.policies.get(profile);
    if (!policy) {
      policy = new Policy(this.readings.of(profile), profile, this.scope);
      this.policies.set(profile, policy);
    }
    // An object is not kept, since its owner may change it.
    this.lastAgent = typeof agent === 'string' ? agent : profile;
    this.lastPolicy = policy;
    return policy;
  }

  /** Whether the site wants the page used for AI training, AI answers and search. */
  usage(url: string | URL, agent: Agent = '*'): Usage {
    const profile = profileOf(agent);
    this.usages ??= new WeakMap();
    const usageOf = this.usages.get(profile) ?? compileUsage(this.readings, profile);
    this.usages.set(profile, usageOf);
    return usageOf(pathOf(String(url), this.scope, profile.dialect));
  }

  /** The URL without the query parameters that Clean-param says make no difference to its page. */
  cleanUrl(url: string | URL): string {
    this.cleaner ??= compileCleanParams(this.cleanParams);
    return this.cleaner(String(url), pathOf(String(url), this.scope, dialects.yandex));
  }

  /** Whether the file is over 512,000 bytes, so that crawlers read only its start. */
  get truncated(): boolean {
    return this.readings.source.truncated;
  }

  /** Every line with a key but User-agent, Allow and Disallow, known or not, in file order. */
  get records(): readonly RobotsRecord[] {
    return this.readings.in(dialects.rfc).records.all;
  }

  /** The groups as RFC 9309 reads them, in file order and not merged. */
  get groups(): Group[] {
    return listGroups(this.readings.in(dialects.rfc).groups);
  }

  /** Each sitemap once, in file order. */
  get sitemaps(): string[] {
    const sitemaps = recordsOfType(this.records, 'sitemap');
    return [...new Set(sitemaps.map(({ value }) => resolveAddress(value, this.scope)))];
  }

  /** The preferred mirror. Of several, Yandex took the first. */
  get host(): string | undefined {
    return this.records.find(({ type }) => type === 'host')?.value;
  }

  get cleanParams(): CleanParam[] {
    return recordsOfType(this.records, 'clean-param').map(({ params, path }) => ({ params, path }));
  }
}
recognizeAcrossCopies(Robots, 'Robots');
