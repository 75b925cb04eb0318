import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { coverage } from './exit.ts';
import { redirectOutput, warn } from './output.ts';
import { followLinks } from './staged-file.ts';
import { isStandardOutput } from './used-files.ts';
import { startFile, statsOf } from './write-file.ts';

// Other commands read these without being told to.
const PROJECT_FILE = /^(?:robots\.txt|robotskit\.config\.\w+|expectations\.(?:ya?ml|json))$/i;
const MAX_BYTES_SEARCHED = 2_000_000;

/**
 * Sends the command's result to a file, and gives the function that completes it. The file is
 * started first, so that a long job does not fail at its end. A report on part of the job replaces
 * an older one only if it `showsGaps`, since it would otherwise pass for a clean one.
 */
export function openReport(path: string, { showsGaps }: { showsGaps: boolean }): () => void {
  const existing = statsOf(path);
  if (existing && isStandardOutput(existing)) return () => {};
  const file = startFile(path);
  const isOnDisk = existing?.isFile() ?? false;
  const names = [path, followLinks(path)].map((each) => basename(each));
  if (names.some((name) => PROJECT_FILE.test(name)) || (isOnDisk && holdsRules(path))) {
    throw new Error(`--output is for the report, which would replace ${path}. Give another name.`);
  }
  let isEmpty = true;
  redirectOutput((content) => {
    isEmpty &&= content.length === 0;
    file.append(content);
  });
  return () => {
    const isWorthLess = isOnDisk && (coverage() === 'nothing' || !showsGaps);
    if (coverage() !== 'all' && (isEmpty || isWorthLess)) {
      file.discard();
      const state = isOnDisk ? 'was left as it was' : 'was not written';
      return warn(`Not everything was checked, so ${path} ${state}.`);
    }
    file.commit();
    warn(`The report is in ${path}.`);
  };
}

/** No report starts a line like this, and people expect -o to name a robots.txt file. */
function holdsRules(path: string): boolean {
  if ((statsOf(path)?.size ?? 0) > MAX_BYTES_SEARCHED) return false;
  return /^user-agent[ \t]*:/im.test(legacyHookDecode(readFileSync(path), 'utf-8'));
}
