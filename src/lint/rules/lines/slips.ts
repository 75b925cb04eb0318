import { findWitness, type Witness } from '../../../analysis/witness.ts';
import { findCrawler } from '../../../crawlers/registry.ts';
import { sourceOf } from '../../../match/internal.ts';
import { parse, type Robots } from '../../../match/robots.ts';
import type { LintContext } from '../../context.ts';
import { Document, type KeyLine } from '../../document.ts';
import { applyEdits } from '../../edits.ts';
import { ENGINES, triesFor } from '../../facts/witness.ts';
import type { Coded } from '../../messages.ts';
import type { Edit, Finding, FindingDetails, Severity } from '../../rule.ts';

/** A line that is not read as it was meant. */
export type Slip = Omit<FindingDetails, 'severity' | 'example'> &
  Coded & {
    /** What turns it into the line that was meant. Default: the edits of its fix. */
    readonly repair?: readonly Edit[];
    /** How many lines the repair adds. */
    readonly addedLines?: number;
    /** If no crawler is shown to be affected. Default: `warning`. */
    readonly otherwise?: Severity;
  };

const MAX_TRIED_FOR_ONE_SLIP = 20;

/**
 * Repairs all the slips, which are in file order, and asks the engine what changes. A slip is an
 * error if one of the rules that it touches then decides a path differently for a real crawler.
 */
export function judgeSlips(context: LintContext, slips: readonly Slip[]): Finding[] {
  if (slips.length === 0) return [];
  const { document, robots } = context;
  // What the encoding or the size does to crawlers is not the doing of any one line.
  const actual = document.isUtf16 || robots.truncated ? parse(document.bytes) : robots;
  const meant = parse(
    applyEdits(
      document.bytes,
      slips.flatMap((slip) => slip.repair ?? slip.fix?.edits ?? []),
    ),
  );
  const repaired = new Document(sourceOf(meant));
  // Keeps a file that is nothing but slips cheap. Those beyond it are reported without a URL.
  let triesLeft = triesFor(repaired.lines);

  function witnessOf(number: number, first: number, last: number): Witness | undefined {
    const rules = rulesTouched(repaired, first, last);
    const lastRule = Math.max(last, rules.at(-1)?.number ?? 0);
    const decidesIn = (file: Robots, from: number, to: number, path: string, crawler: string) => {
      const line = file.explain(path, crawler).rule?.line ?? 0;
      return line >= from && line <= to;
    };
    const isCause = (path: string, crawler: string) =>
      decidesIn(meant, first, lastRule, path, crawler) ||
      decidesIn(actual, number, number + lastRule - last, path, crawler);
    const crawlers = [...ENGINES, ...crawlerAbove(repaired, first)];
    const written = document.line(number);
    for (const { value } of written && 'value' in written ? [...rules, written] : rules) {
      const witness = findWitness(value.text, { actual, meant, crawlers, isCause });
      if (witness || --triesLeft <= 0) return witness;
    }
    return undefined;
  }

  let shift = 0;
  return slips.map(({ repair: _, addedLines = 0, otherwise = 'warning', ...finding }) => {
    const first = finding.line + shift;
    shift += addedLines;
    const witness =
      triesLeft-- > 0 ? witnessOf(finding.line, first, first + addedLines) : undefined;
    const values = { ...finding.values, verdict: witness };
    return { ...finding, severity: witness ? 'error' : otherwise, values } as Finding;
  });
}

/** The check of a rule that finds nothing but slips. */
export const judged = (find: (context: LintContext) => Iterable<Slip>) => (context: LintContext) =>
  judgeSlips(context, [...find(context)]);

/** The first rules on these lines and, if the last of them names an agent, in its group. */
function rulesTouched(document: Document, first: number, last: number): KeyLine[] {
  const rules: KeyLine[] = [];
  let isInGroup = false;
  for (let number = first; rules.length < MAX_TRIED_FOR_ONE_SLIP; number++) {
    const line = document.line(number);
    if (!line || (number > last && !isInGroup)) break;
    if (line.kind === 'allow' || line.kind === 'disallow') rules.push(line);
    if (line.kind !== 'agent') continue;
    if (number > last && rules.length > 0) break;
    isInGroup = true;
  }
  return rules;
}

/** The crawler that the nearest User-agent line names, if it is known and may obey. */
function crawlerAbove(document: Document, from: number): string[] {
  for (let number = from; number > 0; number--) {
    const line = document.line(number);
    if (line?.kind !== 'agent') continue;
    const crawler = findCrawler(line.value.text);
    return crawler && crawler.obeys !== 'no' && !crawler.retired ? [crawler.name] : [];
  }
  return [];
}
