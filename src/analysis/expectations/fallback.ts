import { groupBy } from '../../common/group-by.ts';
import { audienceOf } from '../audience.ts';

let byToken: Map<string, { name: string }[]> | undefined;

/** Every known crawler that obeys this group unless it has its own, and the one that it names. */
export function crawlersFallingBackTo(token: string): string[] {
  byToken ??= groupBy(
    audienceOf([])
      .filter(({ profile }) => profile.crawler?.tokens.length !== 0)
      .flatMap(({ name, profile }) => profile.chain.map((group) => ({ name, group }))),
    ({ group }) => group.toLowerCase(),
  );
  return byToken.get(token.trim().toLowerCase())?.map(({ name }) => name) ?? [];
}
