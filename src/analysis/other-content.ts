import { shortened } from '../common/words.ts';
import { dialects } from '../crawlers/dialects.ts';
import type { Robots } from '../match/robots.ts';
import { FOREIGN_KIND_NAMES, foreignKindOf } from '../syntax/file-kind.ts';
import { startOf } from '../syntax/scan.ts';
import type { Source } from '../syntax/source.ts';
import { textOf } from '../syntax/text.ts';

const ownOctets = ({ octets, lines }: Source) => octets.subarray(0, startOf(lines.at(-1) ?? 0));

/**
 * Why this is no robots.txt file, if it is something else, as the end of a sentence that starts
 * with its name. An error page allows everything, which must not pass for a healthy answer.
 */
export function otherContentIn(robots: Robots): string | undefined {
  const { source } = robots.readings;
  const kind = foreignKindOf(ownOctets(source));
  if (kind) return `is ${FOREIGN_KIND_NAMES[kind]}, not a robots.txt file`;
  if (robots.readings.in(dialects.rfc).groups.agentLines.length > 0) return undefined;
  if (robots.records.some(({ type }) => type !== 'unknown')) return undefined;
  const octets = ownOctets(source.fromUtf16 ?? source);
  const text = textOf(octets, 0, octets.length).replace(/#.*/g, '').trim();
  if (text === '') return undefined;
  return `has no User-agent line that crawlers can read, and starts ${JSON.stringify(shortened(text, 100))}`;
}
