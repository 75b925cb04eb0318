import { memoized } from '../../../common/memoized.ts';
import { dialects } from '../../../crawlers/dialects.ts';
import { namesInValue } from '../../../match/agent-names.ts';
import { type LintContext, perFile } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { properKey } from '../lines/known-keys.ts';

export interface PlacedRecord extends KeyLine {
  /** The User-agent lines that it stands under. Records under the same lines share the array. */
  readonly agents: readonly KeyLine[];
  /** No rule stands between it and its User-agent lines, so removing it might join two groups for Bing. */
  readonly mayPartGroups: boolean;
}

const recordsByKey = perFile(place);

/** The records with this key, which is given in its proper spelling. */
export function recordsNamed(context: LintContext, key: string): readonly PlacedRecord[] {
  return recordsByKey(context).get(key) ?? [];
}

function place({ document }: LintContext): Map<string, PlacedRecord[]> {
  const byKey = new Map<string, PlacedRecord[]>();
  let agents: KeyLine[] = [];
  let previous: KeyLine['kind'] | undefined;
  let mayPartGroups = false;
  for (const line of document.lines) {
    if (!('key' in line)) continue;
    if (line.kind === 'agent') {
      if (previous !== 'agent') agents = [];
      agents.push(line);
    }
    previous = line.kind;
    if (line.kind !== 'record') mayPartGroups = line.kind === 'agent';
    const key = line.kind === 'record' && properKey(line.key.text);
    if (!key) continue;
    const records = byKey.get(key) ?? [];
    records.push({ ...line, agents, mayPartGroups });
    byKey.set(key, records);
  }
  return byKey;
}

/** Makes a question about a record's agents cheap, however many records stand under them. */
export function onceForAgents<Answer>(
  ask: (names: string[]) => Answer,
): (record: PlacedRecord) => Answer {
  const answerFor = memoized((agents: readonly KeyLine[]) =>
    ask(agents.flatMap(({ value }) => namesInValue(value.text, dialects.rfc))),
  );
  return ({ agents }) => answerFor(agents);
}
