import { LOWER_CASE } from './ascii.ts';
import { AGENT, ALLOW, DISALLOW, type LineKind, OTHER } from './scan.ts';

/** Keys as spelt in RFC 9309; those and the misspellings; or anything that starts with either. */
export type KeyMatching = 'exact' | 'misspelt' | 'prefix';

// The first spelling is the right one. The rest are those that Google's parser accepts.
const AGENT_SPELLINGS = ['user-agent', 'useragent', 'user agent'];
const ALLOW_SPELLINGS = ['allow'];
const DISALLOW_SPELLINGS = ['disallow', 'dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw'];
export const SITEMAP_SPELLINGS = ['sitemap', 'site-map'];

/** Whether a key that starts with this byte can be User-agent, Allow or Disallow. */
export function canStartGroupKey(byte: number): boolean {
  const letter = byte | LOWER_CASE;
  return letter === 0x75 || letter === 0x61 || letter === 0x64;
}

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
