import { isbot } from 'isbot';
import type { Crawler } from './crawler.ts';
import { soundsLikeCrawler } from './header-words.ts';
import { findCrawler } from './registry.ts';
import { type Declaration, declarationsIn, LIBRARY } from './user-agent.ts';

/** Who a User-Agent header says that it is. Anybody can send any header, so this proves nothing. */
export type Identity =
  | { readonly kind: 'crawler'; readonly name: string; readonly crawler: Crawler }
  | { readonly kind: 'bot'; readonly name?: string; readonly crawler?: never }
  | { readonly kind: 'person'; readonly name?: never; readonly crawler?: never };

/** Apps that share a crawler's name, and add it to the header of the browser inside them. */
const APP = /^(pinterest|whatsapp|trae)$/i;
/** The libraries that apps are built with too. */
const APP_LIBRARY = /^(okhttp|electron|qtwebengine|cfnetwork|darwin|dalvik)$/i;
const MAIL_ADDRESS = /\w@[a-z][\w-]*\.[a-z]/i;
// isbot makes no promise about its time on long input, and real headers are far shorter.
const MAX_LENGTH_SEARCHED = 1024;

/** A missing or empty header is a bot's, since every browser sends one. */
export function identify(header: string | null | undefined): Identity {
  if (typeof (header ?? '') !== 'string') {
    throw new TypeError("identify takes a User-Agent header's value, as a string.");
  }
  const text = header?.trim() ?? '';
  return senderOf(text, declarationsIn(text)[0]);
}

/** For a caller that has read the header already. */
export function senderOf(header: string, declared: Declaration | undefined): Identity {
  const isApp = declared && !declared.isInFront && APP.test(declared.name);
  const name = isApp ? undefined : declared?.name;
  const crawler = name === undefined ? undefined : findCrawler(name);
  if (crawler) return { kind: 'crawler', name: crawler.name, crawler };
  const start = header.slice(0, MAX_LENGTH_SEARCHED);
  const isBot =
    header === '' ||
    (declared !== undefined && isNamedLikeBot(header, declared)) ||
    MAIL_ADDRESS.test(start) ||
    hasServerLibrary(start) ||
    isbot(start);
  if (!isBot) return { kind: 'person' };
  return name === undefined ? { kind: 'bot' } : { kind: 'bot', name };
}

/** Feature phones, which say `MIDP`, run their browsers on Java. */
const hasServerLibrary = (header: string): boolean =>
  !header.includes('MIDP') &&
  header.split(/[\s/();,]/).some((word) => LIBRARY.test(word) && !APP_LIBRARY.test(word));

/**
 * Browsers and apps say more than their name, and only those before Mozilla/5.0 put a name of their
 * own after `compatible`.
 */
const isNamedLikeBot = (header: string, { name, isInFront }: Declaration): boolean =>
  soundsLikeCrawler(name) || name === header || (isInFront && header.startsWith('Mozilla/5'));
