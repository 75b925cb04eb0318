import type { Decision } from '../../../../src/analysis/changes.ts';
import { diffParsed } from '../../../../src/analysis/diff.ts';
import type { CountedDiff } from '../../../../src/analysis/url-tally.ts';
import { countChanges } from '../../../../src/check/count-changes.ts';
import { parse, type Robots } from '../../../../src/match/robots.ts';
import { reachOf } from '../../../../src/report/diff-reach.ts';
import { trafficSentences } from '../../../../src/report/diff-traffic.ts';
import {
  describeAudience,
  describeDecision,
  describeRecord,
  sectionsOf,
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
  const compared = diffParsed(before, after);
  const { entries, site, refusal } = await urlListOf(input);
  const tallied = await countChanges(compared, [entries], { site });
  const tested = tallied.urls?.checked ?? 0;
  const counted: CountedDiff = tested > 0 ? tallied : compared.diff;
  return {
    outcome: counted.outcome,
    complete: counted.complete,
    urls: counted.urls,
    ofUserUrls: trafficSentences(counted).join(' '),
    untested: tallied.unjudgedRows ?? 0,
    isListRefused: refusal !== undefined,
    records: counted.records.map((record) => describeRecord(record)),
    sections: sectionsOf(counted.changes).map(({ agents, allowed, changes }) => ({
      agents,
      allowed,
      audience: describeAudience(agents, changes[0]?.dialect),
      changes: changes.map((change) => ({
        ...reachOf(change, compared.files),
        urls: change.urls,
        firstUrl: change.firstUrl,
        was: sideOf(change.before, before),
        now: sideOf(change.after, after),
      })),
    })),
  };
}

export type Changes = Awaited<ReturnType<typeof changes>>;
