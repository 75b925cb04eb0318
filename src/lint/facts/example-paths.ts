import type { LineVerdict } from '../../analysis/budgeted-agent.ts';
import { Examples } from '../../analysis/examples.ts';
import { instancesOfValue } from '../../analysis/witness.ts';
import { dialects } from '../../crawlers/dialects.ts';
import type { KeyLine } from '../document.ts';
import { quoted } from '../phrases.ts';
import { coversAll } from './group-lines.ts';
import type { Reader } from './readers.ts';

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

/** A path of one of these Disallow lines that gets the verdict asked for. */
export function findExample(
  reader: Reader,
  rules: readonly KeyLine[],
  shows: (decision: LineVerdict, rule: KeyLine, path: string) => boolean,
): { example: string; rule: KeyLine } | undefined {
  for (const rule of rules.slice(0, RULES_TRIED)) {
    for (const example of coversAll(rule) ? ANY_PAGES : [exampleOf(rule.value.text)]) {
      const decision = example && reader.decide(example);
      if (decision && shows(decision, rule, example)) return { example, rule };
    }
  }
  return undefined;
}

export const mayCrawl = (allowed: boolean, path: string): string =>
  `${allowed ? 'may' : 'may not'} crawl ${quoted(path)}`;
