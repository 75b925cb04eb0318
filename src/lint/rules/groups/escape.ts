import type { KeyLine } from '../../document.ts';
import { findExample } from '../../facts/example-paths.ts';
import type { Reader } from '../../facts/readers.ts';
import { allowed } from '../../rule.ts';
import type { Escape } from './messages.ts';

/** A path that one of these Disallow lines matches, and that the crawler may crawl all the same. */
export function openDespite(reader: Reader, disallows: readonly KeyLine[]) {
  const shown = findExample(reader, disallows, (decision) => decision.allowed);
  return shown && allowed(reader.name, shown.example);
}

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
