import { groupBy } from '../../common/group-by.ts';
import { isMapping } from '../../common/is-mapping.ts';
import { audienceOf } from '../audience.ts';

/** Every known crawler that obeys this group unless it has one of its own. */
export interface Fallback {
  readonly fallsBackTo: string;
}

export const isFallback = (value: unknown): value is Fallback =>
  isMapping(value) &&
  Object.keys(value).join() === 'fallsBackTo' &&
  typeof value.fallsBackTo === 'string';

let byToken: Map<string, { name: string }[]> | undefined;

/** The names that a `Fallback` stands for. They include the crawler that the group is named after. */
export function crawlersFallingBackTo(token: string): string[] {
  byToken ??= groupBy(
    audienceOf([])
      .filter(({ profile }) => profile.crawler?.tokens.length !== 0)
      .flatMap(({ name, profile }) => profile.chain.map((group) => ({ name, group }))),
    ({ group }) => group.toLowerCase(),
  );
  return byToken.get(token.trim().toLowerCase())?.map(({ name }) => name) ?? [];
}
