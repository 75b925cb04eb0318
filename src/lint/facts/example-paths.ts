import type { LineVerdict } from '../../analysis/budgeted-agent.ts';
import { Examples } from '../../analysis/examples.ts';
import { instancesOfValue } from '../../analysis/witness.ts';
import { dialects } from '../../crawlers/dialects.ts';
import type { KeyLine } from '../document.ts';
import type { Verdict } from '../phrases.ts';
import { coversAll } from './group-lines.ts';
import type { BudgetedReader } from './readers.ts';

const examples = new Examples(dialects.google);

/** A path that the value of a rule matches, as a crawler would send it. */
export function exampleOf(value: string): string | undefined {
  const [instance] = instancesOfValue(value);
  return instance && examples.find(instance, () => true);
}

/** The home page alone will not do, since `Allow: /$` may open it on a site that is otherwise closed. */
const ANY_PAGES = ['/', '/page'];

// Enough to find an example, without trying every rule of a long group for each of its crawlers.
const RULES_TRIED = 20;

/** What a crawler may do with a path that `rule` matches. */
export interface Example {
  readonly verdict: Verdict;
  readonly rule: KeyLine;
}

/** A path of one of these rules that `shows` accepts. */
export function findExample(
  reader: BudgetedReader,
  rules: readonly KeyLine[],
  shows: (decision: LineVerdict, rule: KeyLine, path: string) => boolean,
): Example | undefined {
  for (const rule of rules.slice(0, RULES_TRIED)) {
    for (const path of coversAll(rule) ? ANY_PAGES : [exampleOf(rule.value.text)]) {
      const decision = path && reader.decide(path);
      if (decision && shows(decision, rule, path))
        return { verdict: { crawler: reader.name, path, isAllowed: decision.allowed }, rule };
    }
  }
  return undefined;
}
