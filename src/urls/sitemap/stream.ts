import { type Batched, batched } from '../../common/batches.ts';
import type { ProblemHandler, SitemapError } from './error.ts';

export type SitemapStream<Item> = Batched<Item>;

const MAX_OTHER_PROBLEMS = 1000;

/** With no `onProblem`, the first problem is thrown once everything else has been read. */
export function streamOf<Item>(
  read: (report: ProblemHandler) => AsyncIterable<Item[]>,
  onProblem: ProblemHandler | undefined,
): SitemapStream<Item> {
  return batched(async function* () {
    let first: SitemapError | undefined;
    const keep: ProblemHandler = (problem) => {
      if (!first) first = problem;
      else if (first.others.length < MAX_OTHER_PROBLEMS) first.others.push(problem);
    };
    yield* read(onProblem ?? keep);
    if (first) throw first;
  });
}
