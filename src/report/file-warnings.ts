import { formatNumber } from '../common/words.ts';
import { FOREIGN_KIND_NAMES, foreignKindOf } from '../syntax/file-kind.ts';
import { MAX_FILE_BYTES } from '../syntax/source.ts';

/** What is wrong with a file as a whole. Each follows the file's name: "robots.txt is …". */
export function fileWarnings(bytes: Uint8Array): string[] {
  const warnings: string[] = [];
  const kind = foreignKindOf(bytes);
  if (kind) {
    warnings.push(
      `is ${FOREIGN_KIND_NAMES[kind]}, not a plain text file. Crawlers obey only the lines in it that happen to be valid, and these verdicts are what they would reach. Save the rules as plain UTF-8 text.`,
    );
  }
  if (bytes.length > MAX_FILE_BYTES) {
    warnings.push(
      `is over ${formatNumber(MAX_FILE_BYTES)} bytes. Most crawlers ignore the rest, and Yandex ignores all of it.`,
    );
  }
  return warnings;
}
