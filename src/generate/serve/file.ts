/** A response in no framework's terms. */
export interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | null;
}

type ServedFile = (method: string, ifNoneMatch: string | null | undefined) => Answer;

const REFUSAL: Answer = {
  status: 405,
  headers: { allow: 'GET, HEAD', 'cache-control': 'no-store' },
  body: null,
};

/** Prepares every answer that a request for the file can get. */
export function servedFile(text: string, cacheControl: string): ServedFile {
  const bytes = new TextEncoder().encode(text);
  const etag = `"${fnv1a(bytes).toString(36)}"`;
  const caching = { etag, 'cache-control': cacheControl };
  const headers = {
    ...caching,
    'content-type': 'text/plain; charset=utf-8',
    'content-length': String(bytes.length),
  };
  // A proxy that compresses the file makes the tag weak.
  const current = ['*', etag, `W/${etag}`];

  return (method, ifNoneMatch) => {
    if (method !== 'GET' && method !== 'HEAD') return REFUSAL;
    if (ifNoneMatch?.split(',').some((tag) => current.includes(tag.trim()))) {
      return { status: 304, headers: caching, body: null };
    }
    return { status: 200, headers, body: method === 'GET' ? text : null };
  };
}

/** The web's own hashes are asynchronous, and start-up is not. */
function fnv1a(bytes: Uint8Array): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const byte of bytes) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}
