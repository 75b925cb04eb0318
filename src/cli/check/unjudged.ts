import { placeOf, type Unjudged } from '../../check/rows.ts';
import { counted } from '../../common/words.ts';
import { notChecked } from '../exit.ts';
import { nameOfInput } from '../input.ts';
import { warn } from '../messages.ts';
import { withRemedy } from '../remedies.ts';

// The output has a row for every one of them; standard error should not drown in a bad list.
const MAX_WARNINGS = 20;

/** Reports the URLs that got no verdict. `siteNote` says where a site that was not typed is from. */
export function unjudgedReporter(lists: readonly string[] | undefined, siteNote?: string) {
  const onlyList = nameOfInput(lists?.[0] ?? '');
  let count = 0;
  const codes = new Set<Unjudged['code']>();
  return {
    codes,
    add(unjudged: Unjudged): void {
      const { row, list = onlyList, code } = unjudged;
      codes.add(code);
      if (++count > MAX_WARNINGS) return;
      notChecked((row > 0 ? `${placeOf({ row, list })}: ` : '') + withRemedy(unjudged));
    },
    end(): void {
      if (count > MAX_WARNINGS) notChecked(`${counted(count, 'URL')} in all could not be judged.`);
      if (codes.has('out-of-scope') && siteNote) warn(siteNote);
    },
  };
}
