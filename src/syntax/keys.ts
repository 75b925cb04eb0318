import { CR, LF, SPACE } from './ascii.ts';
import { AGENT, ALLOW, DISALLOW, type LineKind, OTHER } from './scan.ts';

/** Keys as spelt in RFC 9309; those and the misspellings; or anything that starts with either. */
export type KeyMatching = 'exact' | 'misspelt' | 'prefix';

// The first spelling is the right one. The rest are those that Google's parser accepts.
const AGENT_SPELLINGS = ['user-agent', 'useragent', 'user agent'];
const ALLOW_SPELLINGS = ['allow'];
const DISALLOW_SPELLINGS = ['disallow', 'dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw'];
export const SITEMAP_SPELLINGS = ['sitemap', 'site-map'];

/**
 * Gives a test of whether a line that starts with a byte can have a key that starts with one of the
 * letters. So can any that starts with what some syntax skips, such as a byte-order mark.
 */
export function startingWith(letters: string): (byte: number) => boolean {
  const canStart = new Uint8Array(256).fill(1).fill(0, SPACE + 1, 0x80);
  canStart[LF] = canStart[CR] = 0;
  for (const letter of letters + letters.toUpperCase()) canStart[letter.charCodeAt(0)] = 1;
  return (byte) => canStart[byte] === 1;
}

/** For User-agent, Allow and Disallow. */
export const canStartGroupKey = startingWith('uad');

export function kindOfKey(key: string, matching: KeyMatching): LineKind {
  if (isSpelling(key, DISALLOW_SPELLINGS, matching)) return DISALLOW;
  if (isSpelling(key, AGENT_SPELLINGS, matching)) return AGENT;
  return isSpelling(key, ALLOW_SPELLINGS, matching) ? ALLOW : OTHER;
}

/** `key` is in lower case. */
export function isSpelling(key: string, spellings: string[], matching: KeyMatching): boolean {
  if (matching === 'exact') return key === spellings[0];
  if (matching === 'misspelt') return spellings.includes(key);
  return spellings.some((spelling) => key.startsWith(spelling));
}
