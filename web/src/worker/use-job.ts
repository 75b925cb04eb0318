import { useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../src/common/message-of.ts';
import type { InputOf, JobWorker, OutputOf } from './job-worker.ts';

export interface JobState<Output> {
  /** The last result stays while the next is worked out, so that nothing flickers. */
  readonly result: Output | undefined;
  readonly error: string | undefined;
  readonly pending: boolean;
}

/** Runs a job again whenever a property of `input` changes, by identity. */
export function useJob<Jobs, Name extends keyof Jobs & string>(
  worker: JobWorker<Jobs>,
  job: Name,
  input: InputOf<Jobs[Name]> & object,
): JobState<OutputOf<Jobs[Name]>> {
  const values = Object.values(input);
  const [done, setDone] = useState<{
    values: unknown[];
    result?: OutputOf<Jobs[Name]>;
    error?: string;
  }>();
  useLayoutEffect(() => {
    worker.latest(job, input).then(
      (result) => result !== undefined && setDone({ values, result }),
      (error) => setDone({ values, error: messageOf(error) }),
    );
  }, values);
  const pending = !done || values.some((value, index) => !Object.is(value, done.values[index]));
  return { result: done?.result, error: done?.error, pending };
}
