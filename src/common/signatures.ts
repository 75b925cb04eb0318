/** What each kind of file starts with, one character for each byte. */
const SIGNATURES = [
  ['gzip', '\x1f\x8b'],
  ['bzip2', 'BZh'],
  ['xz', '\xfd7zX'],
  ['zstd', '\x28\xb5\x2f\xfd'],
  // DOCX and XLSX files are zip archives, and `office` is the older DOC and XLS.
  ['zip', 'PK\x03\x04'],
  ['office', '\xd0\xcf\x11\xe0'],
  ['pdf', '%PDF-'],
  ['utf-16', '\xff\xfe'],
  ['utf-16', '\xfe\xff'],
] as const;

export const LONGEST_SIGNATURE = 5;

export type Signature = (typeof SIGNATURES)[number][0];

/** The kind of file that these first bytes announce, if any. */
export function signatureOf(bytes: Uint8Array): Signature | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, LONGEST_SIGNATURE));
  return SIGNATURES.find(([, signature]) => start.startsWith(signature))?.[0];
}
