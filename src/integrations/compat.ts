import { profileOf } from '../crawlers/agent.ts';
import { parse, type Robots } from '../match/robots.ts';
import { plainOriginLength, UrlError } from '../match/url.ts';
import { recordsOfType } from '../syntax/records.ts';

/** A parsed file, with the methods and return conventions of robots-parser. */
export interface Robot {
  /** `undefined` for a URL that is invalid, or that this file does not cover. */
  isAllowed(url: string | URL, ua?: string): boolean | undefined;
  /** The opposite of `isAllowed`, and so `true` where that is `undefined`. */
  isDisallowed(url: string | URL, ua?: string): boolean;
  /** Like `isDisallowed`, but only a group that names the agent counts. */
  isExplicitlyDisallowed(url: string | URL, ua?: string): boolean | undefined;
  /** The line of the rule that decides, from 1; -1 if there is none. */
  getMatchingLineNumber(url: string | URL, ua?: string): number;
  getCrawlDelay(ua?: string): number | undefined;
  /** As written, in file order, repeats included. */
  getSitemaps(): string[];
  /** The last Host line's value, in lower case. */
  getPreferredHost(): string | null;
}

/** Relative URLs all belong to this site, so they are covered only by a relative robots.txt URL. */
const RELATIVE_BASE = 'http://relative.invalid/';

/** `site` is like `https://example.com/`. Any scheme will do, as it does for robots-parser. */
function resolve(url: string): { site: string; path: string } | undefined {
  try {
    const { protocol, host, href } = new URL(url, RELATIVE_BASE);
    // `pathname + search` would lose the `?` of an empty query.
    return { site: `${protocol}//${host}/`, path: href.replace(/^[^/]*\/\/[^/?#]*\/?/, '/') };
  } catch {
    return undefined;
  }
}

/** A URL of this site that cannot be judged, such as an over-long one, counts as blocked. */
function blockedBy(error: unknown): false {
  if (error instanceof UrlError) return false;
  throw error;
}

class CompatibleRobot implements Robot {
  private readonly site: string | undefined;
  /** The site, if the engine can read its URLs as they are. */
  private readonly scope: string | undefined;
  private readonly robots: Robots;

  constructor(url: string, contents: string | Uint8Array) {
    const plainLength = plainOriginLength(url);
    this.site = plainLength > 0 ? url.slice(0, plainLength + 1) : resolve(url)?.site;
    this.scope = plainLength > 0 || /^https?:/.test(this.site ?? '') ? this.site : undefined;
    // `coveredPath` hands over bare paths, so that the site is checked only once.
    this.robots = parse(contents);
  }

  isAllowed(url: string | URL, ua?: string): boolean | undefined {
    const target = this.coveredPath(url);
    if (target === undefined) return undefined;
    try {
      return this.robots.isAllowed(target, ua || '*');
    } catch (error) {
      return blockedBy(error);
    }
  }

  isDisallowed(url: string | URL, ua?: string): boolean {
    return !this.isAllowed(url, ua);
  }

  isExplicitlyDisallowed(url: string | URL, ua?: string): boolean | undefined {
    const allowed = this.isAllowed(url, ua);
    if (allowed === undefined) return undefined;
    const agent = ua || '*';
    const { token } = this.robots.for(agent);
    return !allowed && token !== null && (token !== '*' || profileOf(agent).chain[0] === '*');
  }

  getMatchingLineNumber(url: string | URL, ua?: string): number {
    const target = this.coveredPath(url);
    if (target === undefined) return -1;
    try {
      return this.robots.explain(target, ua || '*').rule?.line ?? -1;
    } catch (error) {
      return blockedBy(error) || -1;
    }
  }

  getCrawlDelay(ua?: string): number | undefined {
    return this.robots.for(ua || '*').crawlDelay;
  }

  getSitemaps(): string[] {
    return recordsOfType(this.robots.records, 'sitemap').map(({ value }) => value);
  }

  getPreferredHost(): string | null {
    return recordsOfType(this.robots.records, 'host').at(-1)?.value.toLowerCase() ?? null;
  }

  /** The path to ask the engine about, if this file covers the URL. */
  private coveredPath(url: string | URL): string | undefined {
    const text = typeof url === 'string' ? url : String(url);
    // `indexOf` is several times faster than `startsWith`.
    if (this.scope !== undefined && text.indexOf(this.scope) === 0) {
      return text.slice(this.scope.length - 1);
    }
    const resolved = resolve(text);
    return resolved?.site === this.site ? resolved?.path : undefined;
  }
}

/** Reads `contents`, the robots.txt file that was found at `url`. */
function robotsParser(url: string | URL, contents?: string | Uint8Array | null): Robot {
  return new CompatibleRobot(String(url), contents || '');
}

type RobotType = Robot;

// `require` gives the function alone, so CommonJS code finds the type on it.
declare namespace robotsParser {
  export type Robot = RobotType;
}

// Without `esModuleInterop`, TypeScript turns a default import into `require(…).default`.
robotsParser.default = robotsParser;

export default robotsParser;
