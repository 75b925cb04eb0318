import type { Profile } from '../crawlers/agent.ts';
import type { RequestRate, TimeWindow } from '../syntax/record-values.ts';
import { recordsOfType } from '../syntax/records.ts';
import { notesOn } from './notes.ts';
import type { Reading } from './reading.ts';
import type { RuleLine } from './rule.ts';
import type { RuleSet } from './rule-set.ts';
import { pathOf, plainPathStart, type Scope } from './scope.ts';

export type { RuleLine };

export type Reason =
  /** A rule decided. */
  | 'rule'
  /** The agent has a group, but no rule in it matches. */
  | 'no-rule'
  /** No group applies to the agent. */
  | 'no-group'
  /** The URL is `/robots.txt`, which RFC 9309 always allows. */
  | 'robots-txt'
  /** The agent disregards the whole file, for its size. */
  | 'void';

export interface Verdict {
  readonly allowed: boolean;
  readonly reason: Reason;
  /** The name that chose the group; `null` if there is no group. */
  readonly token: string | null;
  readonly rule?: RuleLine;
  /** What a person must know about this verdict; usually nothing. */
  readonly notes: string[];
}

/** What one file says to one crawler, compiled. It does not keep the file in memory. */
export class Policy {
  private readonly scope: Scope;
  // Also in `reading`, but one step nearer for `isAllowed`.
  private readonly rules: RuleSet;
  private readonly profile: Profile;
  private readonly reading: Reading;

  /** @internal */
  constructor(reading: Reading, profile: Profile, scope: Scope) {
    this.scope = scope;
    this.rules = reading.rules;
    this.profile = profile;
    this.reading = reading;
  }

  /** Takes an absolute URL or a path. Throws a `UrlError` for one that it cannot judge. */
  isAllowed(url: string | URL): boolean {
    const { rules, scope } = this;
    let text = typeof url === 'string' ? url : String(url);
    let start = plainPathStart(text, scope);
    if (start < 0) {
      text = pathOf(text, scope, this.profile.dialect);
      start = 0;
    }
    return rules.isAllowed(text, start);
  }

  /** The verdict of `isAllowed`, and why. */
  explain(url: string | URL): Verdict {
    const { rules, reading, profile } = this;
    const path = pathOf(String(url), this.scope, profile.dialect);
    const rank = rules.winner(path, 0);
    const allowed = rules.allows(rank);
    const { token } = reading;
    const notes = notesOn(reading, profile, path, rank);
    if (rules.lineOf(rank) > 0)
      return { allowed, reason: 'rule', token, rule: rules.ruleLineOf(rank), notes };
    if (rank < rules.size) return { allowed, reason: 'robots-txt', token, notes };
    if (reading.obstacle === 'oversize') return { allowed, reason: 'void', token, notes };
    return { allowed, reason: token === null ? 'no-group' : 'no-rule', token, notes };
  }

  /** The name that chose the crawler's group; `null` if it has none. */
  get token(): string | null {
    return this.reading.token;
  }

  /** The seconds between fetches that the file asks for, whether or not the crawler heeds that. */
  get crawlDelay(): number | undefined {
    return this.reading.crawlDelay;
  }

  get requestRates(): RequestRate[] {
    return recordsOfType(this.reading.records, 'request-rate').map(
      ({ requests, seconds, window }) =>
        window ? { requests, seconds, window } : { requests, seconds },
    );
  }

  get visitTimes(): TimeWindow[] {
    const windows = recordsOfType(this.reading.records, 'visit-time');
    return windows.map(({ from, to }) => ({ from, to }));
  }

  /** The addresses of the RSL licences of the crawler's group, or else of the whole file. */
  get licenses(): string[] {
    return this.reading.licenses.map(({ value }) => value);
  }
}
