import { write } from '../output.ts';
import { isStandardOutput } from '../used-files.ts';
import { readForRewriting, refuseIfInput, statsOf } from '../write-file.ts';

/** In one message. */
export const MAX_LINES_NAMED = 20;

export interface Destination {
  /** Standard output, if there is none. */
  output?: string | undefined;
  force?: boolean;
}

/** What the output file holds now. A pipe or a device holds nothing, and reading it would wait. */
export async function readOutput(path: string): Promise<Uint8Array | undefined> {
  refuseIfInput(path);
  const stats = statsOf(path);
  return stats?.isFile() && !isStandardOutput(stats) ? readForRewriting(path) : undefined;
}

/** Prints what goes with the result, without mixing it into a result on standard output. */
export async function writeBeside({ output }: Destination, text: string): Promise<void> {
  const stats = output === undefined ? undefined : statsOf(output);
  if (output === undefined || (stats && isStandardOutput(stats))) process.stderr.write(text);
  else await write(text);
}
