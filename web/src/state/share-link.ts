import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import { concatenate } from '../../../src/common/bytes.ts';
import { formatNumber } from '../../../src/common/words.ts';
import { unpackUpTo } from '../files/unpack.ts';

// Safari takes about 80,000 characters in an address.
const MAX_LINK_LENGTH = 64_000;
const MAX_SHARED_BYTES = 2_000_000;
const PREFIX = '#v1.';
const LF = 10;

const Count = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)));

/** The first release gave none of `changed`, `leftOut` and `isPartial`. */
const Header = v.object({
  urls: v.string(),
  crawlers: v.pipe(v.array(v.pipe(v.string(), v.nonEmpty())), v.maxLength(500), v.readonly()),
  /** How many of the sender's URLs lost a secret. */
  changed: Count,
  /** How many of the sender's rows are missing. */
  leftOut: Count,
  /** The sender's sitemap could be read only in part, so an unknown number of URLs is missing. */
  isPartial: v.optional(v.boolean()),
  site: v.optional(
    v.pipe(
      v.string(),
      v.check((site) => /^https?:/.test(site) && new URL(site).origin === site),
    ),
  ),
});

type Shared = v.InferOutput<typeof Header> & { readonly bytes: Uint8Array };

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
    const payload = await unpackUpTo(
      fromBase64url(fragment.slice(PREFIX.length)),
      MAX_SHARED_BYTES,
    );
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
