import { mayCrawl, quoted, type Shown, sameFor, writeInstead } from '../../phrases.ts';

/** One item of a Content-Signal or Content-Usage line. `meant` is the whole value, put right. */
type Preference = { key: string; item: string; meant?: string | undefined };

/** `known` lists the labels, or the values of this label. */
type UnknownWord = Preference & { label: string; known: string[] };

/** A refusal under `*`, on `line`, that a crawler with its own group does not see; nor do `others`. */
type UnseenRefusal = Shown & {
  use: keyof typeof USES;
  line: number;
  text: string;
  others: string[];
};

const USES = { aiTraining: 'AI training', aiAnswers: 'AI answers', search: 'search' };
const SECONDS_IN_DAY = 86_400;
const HOST = 'No crawler is known to read `Host` since Yandex dropped it in 2018.';
const CLEAN_PARAM = 'Yandex does not accept this `Clean-param`:';

export const recordMessages = {
  'empty-sitemap': () => '`Sitemap` has no address after it.',
  'relative-sitemap': ({ text }: { text: string }) =>
    `${quoted(text)} is not a full address with \`https://\` and a host, so search engines ignore this sitemap.`,
  'sitemap-scheme': ({ scheme }: { scheme: string }) =>
    `Search engines cannot fetch a sitemap over ${quoted(scheme)}. Use \`https:\`.`,
  'sitemap-scheme-twice': ({ text }: { text: string }) =>
    `${quoted(text)} has its scheme twice, so search engines cannot fetch this sitemap.`,
  'space-in-sitemap': () =>
    'This address has a space in it. Give one sitemap on each line, and write a space as `%20`.',
  'repeated-sitemap': ({ line }: { line: number }) =>
    `Line ${line} already lists this sitemap, for all crawlers.`,
  'unpublic-sitemap': ({ host, meant }: { host: string; meant: string | undefined }) =>
    `${quoted(host)} looks like a local, private or staging host, so search engines will not find the public pages through this sitemap.${writeInstead(meant) || ' If this file is for the public site, use that site’s address.'}`,
  'insecure-sitemap': () => 'The site uses `https:`, but this sitemap is listed with `http:`.',
  'no-sitemap': () =>
    'The file lists no sitemap. If the site has one, add a `Sitemap:` line with its full address.',
  'record-outside-group': ({ key }: { key: string }) =>
    `${quoted(key)} has no \`User-agent\` line above it, so it applies to no crawler. Move it into a group.`,
  'invalid-crawl-delay': ({ meant = '5' }: { meant: string | undefined }) =>
    `\`Crawl-delay\` takes a plain number of seconds, such as ${quoted(meant)}, so crawlers may ignore this line.`,
  'ignored-crawl-delay': ({ crawler }: { crawler: string }) =>
    `${quoted(crawler)} ignores \`Crawl-delay\`, so this line does not slow it down.`,
  'long-crawl-delay': ({ seconds }: { seconds: number }) => {
    const pages = Math.floor(SECONDS_IN_DAY / seconds);
    const hint = seconds % 500 === 0 ? ' The unit is seconds, not milliseconds.' : '';
    return `A crawler that waits ${seconds} seconds between pages fetches at most ${pages > 1 ? `${pages} pages` : 'one page'} a day.${hint}`;
  },
  host: () => HOST,
  'repeated-host': () => `${HOST} Only the first such line ever counted.`,
  'invalid-host': () => `${HOST} Its value is not a host name either.`,
  'clean-param-length': ({ limit }: { limit: number }) =>
    `${CLEAN_PARAM} it is over ${limit} characters, so split it into several lines.`,
  'clean-param-names': () => `${CLEAN_PARAM} it must start with parameter names joined by \`&\`.`,
  'clean-param-paths': () => `${CLEAN_PARAM} only one path may follow the names.`,
  'clean-param-path': ({ path }: { path: string }) =>
    `${CLEAN_PARAM} the path ${quoted(path)} must start with \`/\` and hold only letters, digits and \`. - / * _\`.`,
  'invalid-request-rate': () =>
    '`Request-rate` takes a number of pages, a slash and a period, such as `1/10s`, so this line has no meaning.',
  'invalid-visit-time': () =>
    '`Visit-time` takes two times in UTC, such as `0600-0845`, so this line has no meaning.',
  'preference-form': ({ key, item, ignoresCase, meant }: Preference & { ignoresCase: boolean }) =>
    `${quoted(key)} takes \`label=value\` pairs${ignoresCase ? '' : ' in lower case'} with commas between them, so ${item ? quoted(item) : 'an empty item'} is not understood.${writeInstead(meant)}`,
  'preference-value': ({ key, item, label, known, meant }: UnknownWord) =>
    `In ${quoted(key)}, ${quoted(label)} takes ${known.map(quoted).join(' or ')}, so ${quoted(item)} states nothing.${writeInstead(meant)}`,
  'preference-label': ({ key, label, known, meant }: UnknownWord) =>
    `${quoted(key)} has no label ${quoted(label)}; it has ${known.map(quoted).join(', ')}.${writeInstead(meant)}`,
  'signal-not-inherited': ({ verdict, use, line, text, others }: UnseenRefusal) =>
    `${verdict.crawler} has its own group and takes nothing from \`*\`, so it ${mayCrawl(verdict)} without seeing the refusal of ${USES[use]} on line ${line}.${sameFor(others)} Repeat ${quoted(text)} in this group.`,
  'invalid-license': () =>
    '`License` takes the full address of an RSL document, with `https://` and the host.',
};
