import { expose } from 'comlink';

type Jobs = Record<string, (input: unknown) => unknown>;

// Each file is a chunk of its own, which only the worker for its folder loads.
const files = import.meta.glob<Jobs>('../**/jobs.ts');

const runner = {
  jobs: {} as Jobs,
  /** `folder` is under `src`, and holds a `jobs.ts`. */
  async load(folder: string): Promise<void> {
    const file = files[`../${folder}/jobs.ts`];
    if (!file) throw new Error(`${folder} has no jobs.ts.`);
    this.jobs = await file();
  },
  run(job: string, input: unknown): unknown {
    const work = this.jobs[job];
    if (!work) throw new Error(`There is no job ${job}.`);
    return work(input);
  },
};

export type Runner = typeof runner;

expose(runner);
