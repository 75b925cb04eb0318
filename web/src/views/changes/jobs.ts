import type { Decision } from '../../../../src/analysis/changes.ts';
import { diffParsed } from '../../../../src/analysis/diff.ts';
import { type CountedDiff, UrlTally } from '../../../../src/analysis/url-tally.ts';
import { parse, type Robots } from '../../../../src/match/robots.ts';
import { scopeOf } from '../../../../src/match/scope.ts';
import {
  describeAudience,
  describeDecision,
  describeRecord,
  lotsOf,
} from '../../../../src/report/diff-view.ts';
import { type ListInput, urlListOf } from '../test/url-list.ts';

interface ChangesInput extends ListInput {
  readonly loaded: string | Uint8Array;
  readonly file: string | Uint8Array;
}

const sideOf = (decision: Decision, robots: Robots) => ({
  ...decision,
  text: describeDecision(decision, robots),
});

export async function changes(input: ChangesInput) {
  const [before, after] = [parse(input.loaded), parse(input.file)];
  const { diff, cohorts } = diffParsed(before, after);
  const { entries, site, refusal } = await urlListOf(input);
  const testable = entries.filter(({ fault }) => !fault);
  let counted: CountedDiff = diff;
  if (testable.length > 0) {
    const [tally, scope] = [new UrlTally(diff, cohorts), scopeOf(site)];
    for (const { url } of testable) tally.add(url, scope);
    counted = tally.result;
  }
  return {
    outcome: counted.outcome,
    complete: counted.complete,
    urls: counted.urls,
    untested: entries.length - testable.length,
    isListRefused: refusal !== undefined,
    records: counted.records.map(describeRecord),
    lots: lotsOf(counted.changes).map(({ agents, allowed, changes }) => ({
      agents,
      allowed,
      audience: describeAudience(agents, changes[0]?.dialect),
      changes: changes.map(({ example, urls, firstUrl, ...change }) => ({
        example,
        urls,
        firstUrl,
        was: sideOf(change.before, before),
        now: sideOf(change.after, after),
      })),
    })),
  };
}

export type Changes = Awaited<ReturnType<typeof changes>>;
