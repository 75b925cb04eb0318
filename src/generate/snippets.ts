import type { RobotsConfig } from './config.ts';
import { noindexPatterns } from './noindex.ts';
import { siteOfConfig } from './values.ts';

/** Three ways to say noindex; a site needs only one. */
export interface NoindexSnippets {
  readonly nginx: string;
  readonly apache: string;
  readonly meta: string;
}

/** What to paste into a server or a page for the config's `noindex`, if it has any. */
export function noindexSnippets(config: RobotsConfig): NoindexSnippets | undefined {
  const patterns = noindexPatterns(config, siteOfConfig(config)).map(({ value }) => value);
  if (patterns.length === 0) return undefined;
  const distinct = [...new Set(patterns)];
  return { nginx: nginx(distinct), apache: apache(distinct), meta: meta(distinct) };
}

const textOf = (...lines: string[]) => `${lines.join('\n')}\n`;

/**
 * One add_header line stops a block from inheriting any others, so only `http`, which inherits
 * nothing, can always take a new one. The variable is set in `server`, so that other sites on the
 * same nginx are not marked, and by `if`, since a `location` sees the path decoded and with no query.
 */
const nginx = (patterns: string[]) =>
  textOf(
    '# nginx. In the http block, once for all sites:',
    'map "" $robots_noindex { default ""; }',
    'add_header X-Robots-Tag $robots_noindex always;',
    '# Repeat that add_header line in each server, location or if block that already has an add_header.',
    '# Put it in no other block: there it would remove the inherited headers, such as HSTS and CSP.',
    '# In the server block of this site, above any rewrite or return:',
    ...patterns.map(
      (pattern) =>
        `if ($request_uri ~ "^${regexOf(pattern, '.', '$')}") { set $robots_noindex noindex; }`,
    ),
  );

/**
 * Only THE_REQUEST, as in "GET /a?b HTTP/1.1", is neither decoded nor changed by a rewrite. The
 * header is added and not merged: after `bingbot: nofollow,` a noindex speaks to bingbot alone.
 */
const apache = (patterns: string[]) =>
  textOf(
    '# Apache 2.4 with mod_headers. In the virtual host or .htaccess, below any other Header lines:',
    ...patterns.map((pattern) => {
      const regex = `^\\S+ ${regexOf(pattern, '\\S', ' ')}`;
      return `Header always add X-Robots-Tag noindex "expr=%{THE_REQUEST} =~ m#${regex}#"`;
    }),
  );

// An encoded pattern has no < or >, so it cannot end the comment.
const meta = (patterns: string[]) =>
  textOf(
    `<!-- In the <head> of each page that matches ${patterns.join(' or ')} -->`,
    '<meta name="robots" content="noindex">',
  );

/** As PCRE. Each literal keeps its leftmost place, so that no request makes the server backtrack. */
function regexOf(pattern: string, anyCharacter: string, end: string): string {
  const isAnchored = pattern.endsWith('$');
  const [head, ...literals] = pattern.replace(/\$$/, '').split(/\*+/).map(escaped);
  const last = literals.pop();
  const middle = literals.map((literal) => `(?>${anyCharacter}*?${literal})`).join('');
  const tail = last === undefined ? '' : `${anyCharacter}*${last}`;
  return head + middle + tail + (isAnchored ? end : '');
}

/** Written in hex, a character means nothing to the regular expression or to the server's config. */
function escaped(literal: string): string {
  return literal.replace(/%[\dA-F]{2}|[^\w/=&%-]/g, (found) => {
    if (found.length > 1) return /[A-F]/.test(found) ? `(?i:${found})` : found;
    return '.?+'.includes(found) ? `\\${found}` : `\\x${found.charCodeAt(0).toString(16)}`;
  });
}
