import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import { concatenate, unpacked } from '../../../src/common/bytes.ts';
import { formatNumber } from '../../../src/common/words.ts';

// Safari takes about 80,000 characters in an address.
const MAX_LINK_LENGTH = 64_000;
const MAX_SHARED_BYTES = 2_000_000;
const PREFIX = '#v1.';
const LF = 10;

const Count = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)));

const Header = v.object({
  urls: v.string(),
  crawlers: v.pipe(v.array(v.pipe(v.string(), v.nonEmpty())), v.maxLength(500)),
  changed: Count,
  leftOut: Count,
  site: v.optional(
    v.pipe(
      v.string(),
      v.check((site) => /^https?:/.test(site) && new URL(site).origin === site),
    ),
  ),
});

export interface Shared {
  readonly bytes: Uint8Array;
  readonly urls: string;
  readonly crawlers: readonly string[];
  readonly site?: string | undefined;
  /** How many of the sender's URLs lost a secret, and how many rows are missing. The first release gave neither. */
  readonly changed?: number | undefined;
  readonly leftOut?: number | undefined;
}

/** After the version comes base64url of the gzip of one line of JSON and then the file's bytes. */
export async function fragmentOf({ bytes, ...fields }: Shared): Promise<string> {
  const header = new TextEncoder().encode(`${JSON.stringify(fields)}\n`);
  const payload = concatenate(header, bytes);
  const advice = 'Shorten the URL list, or download the file and send that.';
  if (payload.length > MAX_SHARED_BYTES) {
    throw new Error(`A link holds at most 2 MB of file and URLs. ${advice}`);
  }
  const packed = new Response(
    new Blob([payload]).stream().pipeThrough(new CompressionStream('gzip')),
  );
  const fragment = PREFIX + toBase64url(new Uint8Array(await packed.arrayBuffer()));
  if (fragment.length <= MAX_LINK_LENGTH) return fragment;
  throw new Error(
    `This link would have ${formatNumber(fragment.length)} characters, and the limit is ${formatNumber(MAX_LINK_LENGTH)}. ${advice}`,
  );
}

export async function readFragment(fragment: string): Promise<Shared> {
  if (!fragment.startsWith(PREFIX)) {
    throw new Error(
      'This link was made by a newer version of the tester. Open it there, or update robotskit.',
    );
  }
  try {
    const payload = await unpack(fromBase64url(fragment.slice(PREFIX.length)));
    if (payload) {
      const end = payload.indexOf(LF);
      const header = v.parse(
        Header,
        JSON.parse(new TextDecoder().decode(payload.subarray(0, end))),
      );
      return { ...header, bytes: payload.slice(end + 1) };
    }
  } catch (cause) {
    throw new Error(
      'This link is damaged. It may have been cut short when it was copied: ask for it again.',
      { cause },
    );
  }
  throw new Error('This link was not opened, because it unpacks to more than 2 MB.');
}

/** Gives up as soon as the output is over the limit. */
async function unpack(packed: Uint8Array): Promise<Uint8Array | undefined> {
  async function* chunks() {
    yield packed;
  }
  const payload = new Uint8Array(MAX_SHARED_BYTES);
  let size = 0;
  for await (const chunk of unpacked(chunks())) {
    if (size + chunk.length > MAX_SHARED_BYTES) return undefined;
    payload.set(chunk, size);
    size += chunk.length;
  }
  return payload.subarray(0, size);
}
