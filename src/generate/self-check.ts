import { misreadingsOf } from '../analysis/misreadings.ts';
import type { Dialect } from '../crawlers/dialects.ts';
import type { Robots } from '../match/robots.ts';
import type { Place } from './config.ts';
import { ConfigError, type Finding, findingAt } from './findings.ts';
import type { PlannedGroup } from './groups.ts';
import type { Misreading } from './messages.ts';
import { rulesMeant } from './rule-order.ts';

/**
 * Proves, for all URLs, that each crawler reads the output as the config means it. A difference is
 * an error for Google, unless no way of writing the rule would avoid it, and otherwise a warning.
 */
export function checkReadings(
  robots: Robots,
  groups: readonly PlannedGroup[],
  placeOfLine: (line: number) => Place | undefined,
): Finding[] {
  const warnings = new Map<string, Finding>();
  const unproved = new Set<string>();
  const misreadings = misreadingsOf(robots, groups, (group, dialect) =>
    rulesMeant(group?.rules ?? [], dialect),
  );
  for (const { reader, meant, change, mistakenLine } of misreadings) {
    const { dialect } = reader.profile;
    if (!change) {
      unproved.add(dialect.name);
      continue;
    }
    const line = mistakenLine ?? change.after.line;
    const place = placeOfLine(line) ?? meant?.rules[change.before.line - 1]?.place ?? ['rules'];
    const isIndexPage =
      dialect.indexPageAllowsFolder &&
      change.after.allow &&
      change.after.written.includes('/index.htm');
    const isFirstMatch = dialect.name === 'first-match';
    const finding = findingAt(place, 'misread', {
      agent: isFirstMatch ? undefined : reader.name,
      allowed: change.after.allow,
      example: change.example,
      cause:
        meant?.order && isFirstMatch && mistakenLine === undefined
          ? { order: meant.order }
          : causeOf(dialect, mistakenLine !== undefined, isIndexPage),
    });
    if (dialect.name === 'google' && (mistakenLine || !isIndexPage)) throw new ConfigError(finding);
    warnings.set(`${place} ${finding.message}`, finding);
  }
  const gaps = [...unproved].map((dialect) => findingAt(['rules'], 'unproved', { dialect }));
  return [...warnings.values(), ...gaps];
}

function causeOf(
  { priority }: Dialect,
  isNameMistaken: boolean,
  isIndexPage: boolean,
): Misreading['cause'] {
  if (isNameMistaken) return 'name-start';
  if (isIndexPage) return 'index-page';
  return priority === 'literal-length' ? priority : 'own-ranking';
}
