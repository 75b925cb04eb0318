import type { RuledDecision } from '../check/changed-urls.ts';
import { codeSpan } from '../common/code-span.ts';
import { listed, shortened } from '../common/words.ts';
import type { DialectName } from '../crawlers/dialects.ts';
import { printable } from './safe-text.ts';

export const MAX_TEXT = 100;
const MAX_NAMES = 6;

/** How many of each thing a view shows. */
export const SHORT = {
  sections: 12,
  changesOfSection: 10,
  records: 20,
  crawlers: 8,
  rules: 10,
  values: 3,
};
export type Limits = typeof SHORT;
/** For a report that is read with no other at hand. Its headings stay short, since `agents` has all names. */
export const WHOLE: Limits = {
  sections: 1000,
  changesOfSection: 1000,
  records: 1000,
  crawlers: 100,
  rules: 1000,
  values: 1000,
};

/** Text of the user's inside a sentence, safe in a terminal and in Markdown. */
export const inert = (text: string) => codeSpan(printable(shortened(text, MAX_TEXT)));

const WAYS_OF_READING: Record<DialectName, string> = {
  rfc: 'reads files as RFC 9309 says',
  google: 'reads files as Googlebot does',
  bing: 'reads files as bingbot does',
  yandex: 'reads files as YandexBot does',
  'first-match': 'takes the first matching rule',
};

/** With a `dialect`, the agents are the tokens of crawlers that the registry does not have. */
export function describeAudience(agents: readonly string[], dialect?: DialectName): string {
  if (dialect) {
    const tokens = listed(
      agents.map((token) => shortened(token, 40)),
      MAX_NAMES,
    );
    return `any crawler that ${WAYS_OF_READING[dialect]} and obeys the group for ${tokens}`;
  }
  const names = agents.filter((name) => name !== '*').map((name) => shortened(name, 40));
  if (names.length === agents.length) return listed(names, MAX_NAMES);
  return names.length > 0
    ? `${listed(names, MAX_NAMES)}, and any unknown crawler`
    : 'any unknown crawler';
}

export const verdictOf = (allowed: boolean): string => (allowed ? 'allowed' : 'blocked');

export function describeRule({ line, rule = '' }: RuledDecision): string {
  return line === undefined ? 'no rule' : `line ${line}: ${shortened(rule, MAX_TEXT)}`;
}
