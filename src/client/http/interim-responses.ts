import type { Socket } from 'node:net';

const STATUS_OFFSET = 'HTTP/1.1 '.length;
const DIGIT_ONE = 0x31;
const INTERIM_RESPONSE = /^HTTP\/1\.[01] 1\d\d.*?\n\r?\n/s;

/**
 * Hides 1xx responses from the socket's reader. RFC 9110 §15.2 has a client accept them unasked, but
 * undici drops the connection at a `100 Continue`. Call the result before each further request.
 */
export function hideInterimResponses(socket: Socket, maxHeaderBytes: number): () => void {
  const read = socket.read.bind(socket);
  let awaitsStatus = true;
  let held: Buffer | undefined;
  socket.read = (size) => {
    const chunk: Buffer | null = read(size);
    if (!awaitsStatus || chunk === null) return chunk;
    let bytes = held ? Buffer.concat([held, chunk]) : chunk;
    while (bytes[STATUS_OFFSET] === DIGIT_ONE) {
      const [interim] = INTERIM_RESPONSE.exec(bytes.toString('latin1', 0, maxHeaderBytes)) ?? [];
      if (!interim) break;
      bytes = bytes.subarray(interim.length);
    }
    const mayBeInterim = (bytes[STATUS_OFFSET] ?? DIGIT_ONE) === DIGIT_ONE;
    awaitsStatus = mayBeInterim && bytes.length < maxHeaderBytes;
    held = awaitsStatus ? bytes : undefined;
    return awaitsStatus ? null : bytes;
  };
  return () => {
    awaitsStatus = true;
  };
}
