import { shortened } from '../common/words.ts';
import { dialects } from '../crawlers/dialects.ts';
import { groupStartsIn, sourceOf } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { OTHER_TEXT, otherContentOf, statementsOf } from '../syntax/other-content.ts';

/**
 * Why crawlers find nothing to obey in a file that is not empty, as the end of a sentence that
 * starts with its name. It is something else, or none of its lines can be read.
 */
export function otherContentIn(robots: Robots): string | undefined {
  const source = sourceOf(robots);
  const content = otherContentOf(source);
  const hasAgent = groupStartsIn(robots, dialects.rfc).size > 0;
  // The start of a text says more than what kind it is.
  const isText = content === OTHER_TEXT || content === 'JSON';
  if (content && (hasAgent || !isText)) return `is ${content}, not a robots.txt file`;
  if (!content && (hasAgent || robots.records.some(({ type }) => type !== 'unknown'))) return;
  const text = statementsOf(source);
  if (text === '') return undefined;
  return `has no User-agent line that crawlers can read, and starts ${JSON.stringify(shortened(text, 100))}`;
}
