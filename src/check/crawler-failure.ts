import type { Profile } from '../crawlers/agent.ts';
import type { FailurePolicy } from '../crawlers/crawler.ts';
import type { FetchOutcome } from './fetch-outcome.ts';

export interface FailureVerdict {
  readonly allowed: boolean;
  readonly reason: 'unavailable' | 'unreachable';
  readonly token: null;
  /** What the crawler does, where that is more than "there is no file, so there are no rules". */
  readonly notes: string[];
  /** The same without the crawler's name, so that crawlers can be listed by it. */
  readonly behaviour: string | undefined;
}

const BEHAVIOUR: Record<Exclude<FailurePolicy, 'unknown'>, [allowed: boolean, does: string]> = {
  'allow-all': [true, 'takes this as no file, and crawls everything'],
  'block-all': [false, 'crawls nothing while this lasts'],
  'pause-then-cached': [
    false,
    'stops crawling for 12 hours; then it uses its last good copy, or with none crawls everything',
  ],
  'cached-or-allow': [true, 'uses its last good copy, or with none crawls everything'],
};

/** What a real crawler that has no copy of the file does now, when the fetch fails like this. */
export function failureVerdict(outcome: FetchOutcome, { crawler }: Profile): FailureVerdict {
  const reason = outcome.result === 'unavailable' ? 'unavailable' : 'unreachable';
  const verdict = (allowed: boolean, behaviour?: string, subject?: string): FailureVerdict => {
    const notes = behaviour ? [subject ? `${subject} ${behaviour}` : behaviour] : [];
    return { allowed, reason, token: null, notes, behaviour };
  };
  if (crawler?.tokens.length === 0) return verdict(true, 'ignores robots.txt.', crawler.name);

  const serverFault = outcome.status === 429 ? 'tooManyRequests' : 'serverError';
  const policy = crawler?.onFailure[reason === 'unavailable' ? 'clientError' : serverFault];
  if (reason === 'unavailable' && policy !== 'block-all') return verdict(true);
  if (crawler && policy && policy !== 'unknown') {
    const [allowed, does] = BEHAVIOUR[policy];
    return verdict(allowed, `${does}.`, crawler.name);
  }
  return verdict(
    false,
    'Nothing is published for this crawler; RFC 9309 has it crawl nothing while the file is unreachable.',
  );
}
