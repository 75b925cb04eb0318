import { groupBy } from '../common/group-by.ts';
import type { Problem } from '../lint/lint.ts';

/** A file's problems, and its bytes. */
export interface Linted {
  readonly problems: readonly Problem[];
  readonly bytes: Uint8Array;
}

/** Lines move between two files, so their numbers are left out. */
const gistOf = ({ rule, severity, message }: Problem) =>
  `${rule} ${severity} ${message.replace(/\b(lines?) \d+(?:(?:,| and| to) \d+)*/gi, '$1')}`;

function withLines({ problems, bytes }: Linted) {
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  return problems.map((problem) => ({
    problem,
    gist: gistOf(problem),
    text: lines[problem.line - 1]?.replace(/#.*/, '').trim(),
  }));
}

/** The problems, of either file, that the other file has too. */
export function sharedProblems(before: Linted, after: Linted): Set<Problem> {
  const [was, is] = [withLines(before), withLines(after)];
  const shared = new Set<Problem>();
  const pairUp = (keyOf: (each: (typeof was)[number]) => string | undefined) => {
    const unpaired = groupBy(
      was.filter(({ problem }) => !shared.has(problem)),
      keyOf,
    );
    for (const each of is) {
      const key = shared.has(each.problem) ? undefined : keyOf(each);
      const match = key !== undefined && unpaired.get(key)?.pop();
      if (match) shared.add(match.problem).add(each.problem);
    }
  };
  pairUp(({ gist, text }) => `${gist}\n${text}`);
  // A problem of the whole file is put on its first line, whatever that holds.
  pairUp(({ gist, problem }) => (problem.line === 1 ? gist : undefined));
  return shared;
}
