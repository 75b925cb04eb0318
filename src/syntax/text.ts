export const utf8Encoder = new TextEncoder();

// A byte-order mark in mid-file is content, so it must stay visible.
const utf8Decoder = new TextDecoder('utf-8', { ignoreBOM: true });

// Below this length a loop beats the call into the decoder.
const SHORT = 13;

/** A stretch of a file as people read it. */
export function textOf(bytes: Uint8Array, start: number, end: number): string {
  if (end - start < SHORT) {
    let text = '';
    let at = start;
    while (at < end && bytes[at]! < 0x80) text += String.fromCharCode(bytes[at++]!);
    if (at === end) return text;
  }
  return utf8Decoder.decode(bytes.subarray(start, end));
}
