import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { GzipError } from '../../../src/common/bytes.ts';
import { formatNumber } from '../../../src/common/words.ts';
import { isXml, refuseOtherFormats } from '../../../src/urls/other-formats.ts';
import { MAX_LIST_CHARACTERS } from '../views/test/limits.ts';
import { unpackUpTo } from './unpack.ts';

const HEAD_BYTES = 512;

/** The text of a list, an export or a sitemap. Throws if the file is none of those. */
export async function readListFile(file: File): Promise<string> {
  const refusal = (reason: string) => new Error(`${file.name} was not opened, because ${reason}.`);
  const tooLarge = refusal(`it holds more than ${formatNumber(MAX_LIST_CHARACTERS)} bytes`);
  if (file.size > MAX_LIST_CHARACTERS) throw tooLarge;
  const stored = new Uint8Array(await file.arrayBuffer());
  const bytes = await unpackUpTo(stored, MAX_LIST_CHARACTERS).catch((error) => {
    throw error instanceof GzipError ? refusal('it is a damaged gzip archive') : error;
  });
  if (!bytes) throw tooLarge;
  const head = bytes.subarray(0, HEAD_BYTES);
  if (!isXml(head)) refuseOtherFormats(head, legacyHookDecode(head));
  // A text box holds no other line ends.
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw refusal('it is empty');
  return text;
}
