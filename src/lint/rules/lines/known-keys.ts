import { didYouMean } from '../../../common/did-you-mean.ts';
import { COLON } from '../../../syntax/ascii.ts';
import { kindOfKey } from '../../../syntax/keys.ts';
import { AGENT, OTHER } from '../../../syntax/scan.ts';
import type { Document, DocumentLine, KeyLine } from '../../document.ts';
import { USUAL_KEYS } from '../../usual-keys.ts';

// One typo turns Host into too many ordinary words.
const SUGGESTED_KEYS = [...USUAL_KEYS.values()].filter((key) => key !== 'Host');

export const isKnownKey = (key: string): boolean => USUAL_KEYS.has(key.toLowerCase());

/** The right spelling of a key that is right already, or is misspelt in a way that Google accepts. */
export function properKey(key: string): string | undefined {
  const typed = key.toLowerCase();
  const known = USUAL_KEYS.get(typed === 'site-map' ? 'sitemap' : typed);
  if (known) return known;
  const kind = kindOfKey(typed, 'misspelt');
  if (kind === OTHER) return undefined;
  return kind === AGENT ? 'User-agent' : 'Disallow';
}

/** The key that an unknown one is a slip or two from. */
export function keyMeantBy(key: string): string | undefined {
  return key.toLowerCase() === 'allowed' ? 'Allow' : didYouMean(key, SUGGESTED_KEYS);
}

/** Without one, the line is two words that lenient crawlers take for a key and a value. */
export const hasColon = (document: Document, { key, value }: KeyLine): boolean =>
  document.bytes[key.end] === COLON ||
  document.bytes.subarray(key.end, value.start).includes(COLON);

/** Whether a line is no `Key: value` at all: prose, code, or a bare URL. */
export function isStray(document: Document, line: DocumentLine): boolean {
  if (line.kind !== 'record') return line.kind === 'junk';
  const { key, value } = line;
  if (properKey(key.text)) return false;
  return (
    !hasColon(document, line) || !/^[a-z][\w-]*$/i.test(key.text) || value.text.startsWith('//')
  );
}
