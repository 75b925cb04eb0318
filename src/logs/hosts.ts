import { originOf } from '../match/url.ts';
import { excerpt } from './excerpt.ts';
import type { LoggedRequest } from './format.ts';
import { logFinding } from './messages.ts';

const MAX_LISTED = 10;
const MAX_HOST_BYTES = 255;

// Behind a proxy, the logged port is not the one that crawlers used.
const nameOf = (host: string) =>
  excerpt(host.replace(/\.?(?::\d*)?$/, ''), MAX_HOST_BYTES).toLowerCase();

/** A robots.txt file covers one site. This tells that site's lines from the rest. */
export class Hosts {
  readonly others = new Set<string>();
  /** Whether a line was left out only because nothing says what the site is called. */
  needsSite = false;
  private readonly stated: string | undefined;
  private firstSeen: string | undefined;
  private lastCovered: string | undefined;

  constructor(site: string | undefined) {
    this.stated = site === undefined ? undefined : new URL(originOf(site)).hostname;
  }

  covers({ host }: LoggedRequest): boolean {
    if (host === undefined || host === this.lastCovered) return true;
    const name = nameOf(host);
    this.firstSeen ??= name;
    if (name === (this.stated ?? this.firstSeen)) {
      this.lastCovered = host;
      return true;
    }
    if (this.stated !== undefined) return this.leaveOut(name);
    const problem = logFinding('several-hosts', { hosts: [this.firstSeen, name] });
    throw Object.assign(new Error(problem.message), problem);
  }

  /** For a target in absolute form, which is often a probe for an open proxy. */
  coversUrl(url: string, { host }: LoggedRequest): boolean {
    const name = nameOf(/^\w+:\/\/(?:[^/?#]*@)?([^/?#]*)/.exec(url)?.[1] ?? '');
    const own = this.stated ?? (host === undefined ? undefined : this.firstSeen);
    if (own === undefined) this.needsSite = true;
    return name === own || this.leaveOut(name);
  }

  private leaveOut(name: string): false {
    if (this.others.size < MAX_LISTED) this.others.add(name);
    return false;
  }
}
