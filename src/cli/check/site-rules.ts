import { failureVerdict } from '../../check/crawler-failure.ts';
import { profileOf } from '../../crawlers/agent.ts';
import type { Policy } from '../../match/policy.ts';
import { parse } from '../../match/robots.ts';
import type { CheckRow } from '../../report/check-row.ts';
import { doubtAbout } from '../file-warnings.ts';
import type { RobotsFile } from '../source.ts';

type Failure = Pick<CheckRow, 'allowed' | 'reason' | 'token' | 'rule' | 'notes'>;

const DOUBT = 'Not checked: no robots.txt file was seen, and the real one may say otherwise.';

/** What each of the chosen crawlers does on one site: obeys its file, or copes with having none. */
export class SiteRules {
  private readonly fetch: RobotsFile['fetch'];
  private readonly isDoubtful: boolean;
  private readonly readers: { agent: string; policy: Policy; failure: Failure | undefined }[];

  constructor(file: RobotsFile, site: string | undefined, agents: readonly string[]) {
    const robots = parse(file.bytes, { url: site });
    this.fetch = file.fetch;
    this.isDoubtful = file.fetch?.result !== 'unreachable' && doubtAbout(file) !== undefined;
    this.readers = agents.map((agent) => ({
      agent,
      policy: robots.for(agent),
      failure: failureOf(file, agent),
    }));
  }

  /** Appends a row for each crawler. Throws a `UrlError` before it appends any. */
  judge(url: string, rows: CheckRow[]): void {
    const { fetch } = this;
    for (const { agent, policy, failure } of this.readers) {
      const verdict = policy.explain(url);
      const { allowed, reason, token, rule, notes } = failure ?? verdict;
      const all = this.isDoubtful ? [...notes, DOUBT] : notes;
      rows.push({ url, agent, allowed, reason, token, rule, notes: all, fetch });
    }
  }
}

/** What the crawler does instead of obeying, if the site gave no file. */
export function failureOf({ fetch }: RobotsFile, agent: string): Failure | undefined {
  if (!fetch || fetch.result === 'fetched') return undefined;
  if (fetch.cause !== 'redirect-refused') return failureVerdict(fetch, profileOf(agent));
  // The refusal was ours, so it says nothing about crawlers.
  const notes = [`robots.txt redirects to a private address; --allow-private-network follows it.`];
  return { allowed: null, reason: 'private-address', token: null, notes };
}
