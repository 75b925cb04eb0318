import { MAX_FILE_BYTES } from '../syntax/source.ts';
import { ConfigError } from './config.ts';

/** `size` is that of the output in bytes, or of a part of it. */
export function refuseOversize(size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new ConfigError(
    'rules',
    `the file would be over ${MAX_FILE_BYTES / 1024} KiB. Most crawlers would ignore the rules past that point, and Yandex all of them. Replace many long rules by a few for their folders, or by wildcards.`,
  );
}
