import { dialects } from '../crawlers/dialects.ts';
import { patternOfText } from '../match/pattern.ts';
import type { Robots } from '../match/robots.ts';
import { Examples, MAX_EXAMPLE_LENGTH } from './examples.ts';
import { instancesOf } from './instances.ts';

/** A crawler and a path on which the file, as it is, differs from the file that was meant. */
export interface Witness {
  readonly crawler: string;
  readonly path: string;
  /** As the file is. */
  readonly isAllowed: boolean;
}

export interface WitnessSearch {
  readonly actual: Robots;
  readonly meant: Robots;
  readonly crawlers: readonly string[];
  /** Whether the lines in question are what makes the difference. */
  readonly isCause?: (path: string, crawler: string) => boolean;
}

/** The most general paths that the value of a rule matches; none, if it is no path or too long. */
export function instancesOfValue(value: string): string[] {
  if (!/^[/*]/.test(value) || value.length > MAX_EXAMPLE_LENGTH) return [];
  return instancesOf(patternOfText(value, dialects.google));
}

/** Looks among the paths that one rule's value matches. */
export function findWitness(
  value: string,
  { actual, meant, crawlers, isCause }: WitnessSearch,
): Witness | undefined {
  const instances = instancesOfValue(value);
  if (instances.length === 0 || value.startsWith('//')) return undefined;
  const examples = new Examples(dialects.google, () => value);
  for (const crawler of crawlers) {
    const shows = (path: string) =>
      actual.isAllowed(path, crawler) !== meant.isAllowed(path, crawler) &&
      (isCause?.(path, crawler) ?? true);
    for (const instance of instances) {
      const path = examples.find(instance, shows);
      if (path !== undefined) return { crawler, path, isAllowed: actual.isAllowed(path, crawler) };
    }
  }
  return undefined;
}
