import { type Agent, type Profile, profileOf } from '../crawlers/agent.ts';
import { type Dialect, type DialectName, dialects } from '../crawlers/dialects.ts';
import { crawlers, findCrawler } from '../crawlers/registry.ts';
import { namesByLine } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { TRAINING_TOKEN } from '../match/usage.ts';

/** An agent, under the name by which results list it. `*` is everyone else. */
export interface Reader {
  readonly name: string;
  readonly profile: Profile;
  /** Set if the name alone does not lead to this reader, but only a custom agent does. */
  readonly dialect?: DialectName;
}

/** A result repeats its agents in each row, so thousands of both would print gigabytes. */
export const MAX_NAMES_LISTED = 2_500_000;

export function readerOf(agent: Agent): Reader {
  const name = typeof agent === 'string' ? agent : (agent.tokens[0] ?? '*');
  return { name, profile: profileOf(agent) };
}

export const readsRobotsTxt = ({ profile }: Reader): boolean =>
  profile.crawler?.tokens.length !== 0;

let registered: Reader[] | undefined;

/** Each name that a dialect finds in the files, once. `*` and the training token are no names. */
function namesIn(files: readonly Robots[], dialect: Dialect): string[] {
  const written = files.flatMap((file) => namesByLine(file, dialect).flat());
  const names = new Map(written.map((name) => [name.toLowerCase(), name]));
  names.delete('*');
  names.delete(TRAINING_TOKEN);
  return [...names.values()];
}

/** Everyone whom a user can ask about by name: `*`, the known crawlers, and the names in the files. */
export function audienceOf(files: readonly Robots[]): Reader[] {
  registered ??= ['*', ...crawlers.map(({ name }) => name)].map(readerOf);
  const others = new Map<string, Reader>();
  // An unknown name is read in one of these two: in Google's if it is of Googlebot's family.
  for (const dialect of [dialects.rfc, dialects.google]) {
    for (const name of namesIn(files, dialect)) {
      // A token ends at a bracket. The value's first word is a name too, and leads to the group.
      if (findCrawler(name) || name.includes('(') || others.has(name.toLowerCase())) continue;
      const reader = readerOf(name);
      // Google cuts `Googlebot-Foo2` to a name that obeys that group, but `MJ12bot` to one that does not.
      const isOfFile = dialect === dialects.rfc || reader.profile.dialect === dialect;
      if (isOfFile) others.set(name.toLowerCase(), reader);
    }
  }
  return registered.concat([...others.values()]);
}

/** Crawlers that the registry may lack: in every dialect, one for `*` and one for each name. */
export function possibleReadersOf(files: readonly Robots[]): Reader[] {
  return Object.values(dialects).flatMap((dialect) =>
    [[], ...namesIn(files, dialect).map((name) => [name])].map((tokens) => ({
      ...readerOf({ tokens, dialect: dialect.name }),
      dialect: dialect.name,
    })),
  );
}
