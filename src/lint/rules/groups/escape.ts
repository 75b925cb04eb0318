import type { KeyLine } from '../../document.ts';
import type { Reader } from '../../facts/readers.ts';
import { allowed } from '../../rule.ts';
import type { Escape } from './messages.ts';

/** The values of a finding about a crawler that may crawl `example` although `rule` is for `*`. */
export function escapeOf(
  { crawler, name, token }: Reader,
  { example, rule }: { example: string; rule: KeyLine },
): Escape {
  const isUnconfirmed =
    token !== null && token !== name && crawler?.unconfirmedSteps.includes(token);
  const unconfirmedToken = isUnconfirmed ? token : undefined;
  return { verdict: allowed(name, example), line: rule.number, unconfirmedToken };
}
