import { messageOf } from '../../../src/common/message-of.ts';
import type { JobReply, JobRequest } from './protocol.ts';

// Each file is a chunk of its own, loaded with its first job.
const files = import.meta.glob<Record<string, (input: unknown) => unknown>>('../**/jobs.ts');

async function run({ folder, job, input }: JobRequest): Promise<unknown> {
  const work = (await files[`../${folder}/jobs.ts`]?.())?.[job];
  if (!work) throw new Error(`${folder}/jobs.ts does not export ${job}.`);
  return work(input);
}

addEventListener('message', async ({ data }: MessageEvent<JobRequest>) => {
  const { id } = data;
  try {
    postMessage({ id, output: await run(data) } satisfies JobReply);
  } catch (error) {
    postMessage({ id, error: messageOf(error) } satisfies JobReply);
  }
});
