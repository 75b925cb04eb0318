import { existsSync } from 'node:fs';
import { Document, isScalar, isSeq, visit } from 'yaml';
import { expectationsFrom } from '../../analysis/expectations/init.ts';
import type { Expectation } from '../../analysis/expectations/shape.ts';
import { counted } from '../../common/words.ts';
import type { Robots } from '../../match/robots.ts';
import { MAX_MEGABYTES } from '../data-file.ts';
import { STANDARD_INPUT } from '../input.ts';
import { warn } from '../messages.ts';
import { write } from '../output.ts';
import { writeFile } from '../write-file.ts';
import { hasDataEnding } from './files.ts';

const HEADER = ` What robots.txt must do; \`robotskit test\` proves it.
 An entry with * covers every URL that it matches, less those under except. Any other is one URL.
 { fallsBackTo: X } is every known crawler that obeys the group for X unless it has its own.
 Beside each Disallow, one URL that it just misses must stay allowed, in case the rule is shortened.`;
const LONGEST_INLINE_LIST = 70;

export async function writeExpectations(
  path: string,
  robots: Robots,
  mayOverwrite: boolean,
): Promise<void> {
  if (path === STANDARD_INPUT) return write(toYaml(expectationsFrom(robots)));
  if (!hasDataEnding(path))
    throw new Error(`Cannot write ${path}: the name must end in .yaml or .json.`);
  if (existsSync(path) && !mayOverwrite)
    throw new Error(`${path} exists. To replace it, add --force.`);
  const expectations = expectationsFrom(robots);
  const text = /\.json$/i.test(path)
    ? `${JSON.stringify(expectations, null, 2)}\n`
    : toYaml(expectations);
  if (Buffer.byteLength(text) > MAX_MEGABYTES * 1_000_000) {
    throw new Error(
      `The expectations would be over the limit of ${MAX_MEGABYTES} MB. Write the main ones yourself.`,
    );
  }
  await writeFile(path, text);
  warn(
    `Wrote ${counted(expectations.length, 'expectation')} to ${path}. They describe the file as it is, so check that they are what you mean.`,
  );
}

function toYaml(expectations: readonly Expectation[]): string {
  const document = new Document(expectations, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  visit(document, {
    Map(index, map, ancestors) {
      const isItem = ancestors.length === 2;
      map.flow = !isItem;
      map.spaceBefore = isItem && index !== 0;
    },
    Pair(_, { key, value: list }) {
      if (!isSeq(list)) return;
      const isOfAgents = /agents$/i.test(String(key));
      const isShort =
        list.items.every(isScalar) && list.items.join(', ').length <= LONGEST_INLINE_LIST;
      list.flow = isOfAgents || isShort;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
