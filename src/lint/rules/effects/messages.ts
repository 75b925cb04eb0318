import { groupBy } from '../../../common/group-by.ts';
import { listed } from '../../../common/words.ts';
import { mayCrawl, quoted, type Shown, sameFor, so, stated } from '../../phrases.ts';

/** A crawler that is kept from the whole site, but for what the Allow lines in `exceptions` open. */
type ShutOut = Shown & { exceptions: readonly number[] };

/** What a site loses without each crawler. */
export const LOSSES: Readonly<Record<string, string>> = {
  'AdsBot-Google': 'Google Ads cannot check landing pages, and may disapprove the site’s ads',
  'AdsBot-Google-Mobile':
    'Google Ads cannot check mobile landing pages, and may disapprove the site’s ads',
  'Storebot-Google': 'the site’s products may drop out of Google Shopping',
  'Mediapartners-Google': 'AdSense cannot choose ads for the site’s pages',
  'Googlebot-Image': 'the site’s images, favicon and product photos stay out of Google',
  'Googlebot-Video': 'the site’s videos stay out of Google',
  'Googlebot-News': 'the site stays out of Google News',
  adidxbot: 'Microsoft Advertising cannot check landing pages',
};

const DISAGREEMENTS = {
  'index-page': 'Only Google lets an Allow for an index page open its folder.',
  'wildcard-length': 'Yandex leaves `*` and `$` out when it compares the lengths of rules.',
  'empty-disallow': 'Yandex reads an empty Disallow as `Allow: /`.',
  'first-match': 'Put the longer rule first.',
};

/** `other` reaches the opposite verdict, by `line`. Without one, it is any crawler that takes the first match. */
export type Disagreement = Shown & {
  other: string | undefined;
  line: number;
  cause: keyof typeof DISAGREEMENTS;
};

const MAX_LINES_LISTED = 5;

function mayCrawlNothing({ verdict, exceptions }: ShutOut): string {
  const lines = listed(exceptions.map(String), MAX_LINES_LISTED);
  const allows = exceptions.length > 1 ? `lines ${lines} allow` : `line ${lines} allows`;
  return `${mayCrawl(verdict)} or any other page${lines && ` but what ${allows}`}`;
}

export const effectMessages = {
  'site-closed': ({ crawlers }: { crawlers: ShutOut[] }) => {
    const effects = [...groupBy(crawlers, mayCrawlNothing)].map(
      ([effect, alike]) => `${alike.map(({ verdict }) => verdict.crawler).join(' and ')} ${effect}`,
    );
    return `${effects.join(', and ')}, so the site will drop out of search.`;
  },
  'site-open': ({ verdict }: Shown) => `The site is meant to be closed, but ${stated(verdict)}.`,
  'overridden-rule': ({ line, verdict }: { line: number } & Shown) =>
    `The ${verdict.isAllowed ? 'Allow' : 'Disallow'} on line ${line} wins wherever this rule matches${so(verdict)}.`,
  'broad-wildcard': ({ text, verdict }: { text: string } & Shown) =>
    `In ${quoted(text)} the \`*\` matches any text, slashes included${so(verdict)} or any page, script or image with an address of that shape.`,
  'blocked-sitemap': ({
    line,
    isSiteKnown,
    verdict,
  }: { line: number; isSiteKnown: boolean } & Shown) =>
    `${stated(verdict)}, the sitemap on line ${line}${isSiteKnown ? '' : ', if that is on this site'}. Add an Allow for it.`,
  'blocked-assets': ({ verdict }: Shown) =>
    `${stated(verdict)} or files like it. If pages need them, Google cannot render those pages.`,
  'blocked-images': ({ verdict }: Shown) =>
    `${stated(verdict)} or files like it. Images there cannot appear in Google’s results.`,
  'service-blocked': (values: ShutOut) =>
    `${values.verdict.crawler} ${mayCrawlNothing(values)}, so ${LOSSES[values.verdict.crawler]}.`,
  'ai-search-blocked': ({ others, verdict }: { others: string[] } & Shown) =>
    `${stated(verdict)} or the rest of the site, which keeps it out of AI search answers.${sameFor(others)} Opting out of training does not need that.`,
  'crawlers-disagree': ({ verdict, other, line, cause }: Disagreement) =>
    `${stated(verdict)} by this line, but ${other ?? 'a crawler that takes the first match'} ${verdict.isAllowed ? 'may not' : 'may'}, by line ${line}. ${DISAGREEMENTS[cause]}`,
  'not-fully-checked': () =>
    'This file has too many rules that overlap for every check to finish, so some mistakes may not be reported.',
  'duplicate-rule': ({ line }: { line: number }) => `This repeats line ${line}.`,
  'redundant-rule': ({ text, line, isMeant }: { text: string; line: number; isMeant: boolean }) =>
    `${quoted(text)} on line ${line} already covers this.${isMeant ? '' : ' If that rule matches more than you meant, narrow it and keep this one.'}`,
};
