import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { GzipError, unpacked } from '../../../src/common/bytes.ts';
import { formatNumber } from '../../../src/common/words.ts';
import { isXml, refuseOtherFormats } from '../../../src/urls/other-formats.ts';
import { MAX_LIST_CHARACTERS } from '../views/test/limits.ts';

const HEAD_BYTES = 512;

/** The text of a list, an export or a sitemap. Throws if the file is none of those. */
export async function readListFile(file: File): Promise<string> {
  const refusal = (reason: string) => new Error(`${file.name} was not opened, because ${reason}.`);
  const tooLarge = refusal(`it holds more than ${formatNumber(MAX_LIST_CHARACTERS)} bytes`);
  if (file.size > MAX_LIST_CHARACTERS) throw tooLarge;
  async function* stored() {
    yield new Uint8Array(await file.arrayBuffer());
  }
  const parts: BlobPart[] = [];
  let size = 0;
  try {
    for await (const part of unpacked(stored())) {
      size += part.length;
      if (size > MAX_LIST_CHARACTERS) throw tooLarge;
      parts.push(part.slice());
    }
  } catch (error) {
    throw error instanceof GzipError ? refusal('it is a damaged gzip archive') : error;
  }
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  const head = bytes.subarray(0, HEAD_BYTES);
  if (!isXml(head)) refuseOtherFormats(head, legacyHookDecode(head));
  // A text box holds no other line ends.
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw refusal('it is empty');
  return text;
}
