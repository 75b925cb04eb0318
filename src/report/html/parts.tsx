import type { ComponentChildren } from 'preact';
import { listed, shortened } from '../../common/words.ts';
import { printable } from '../safe-text.ts';
import { withLetters } from '../with-letters.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';
export type Status = readonly [tone: Tone, label: string];

export interface Chapter {
  readonly id: string;
  readonly title: string;
  readonly intro?: string | undefined;
  readonly body: ComponentChildren;
}

/** A status in words. The stylesheet adds a colour and a sign. */
export const Badge = ({ of: [tone, label] }: { of: Status }) => (
  <span class={`badge ${tone}`}>{label}</span>
);

export const Aside = ({ children }: { children: ComponentChildren }) =>
  children ? <div class="aside">{children}</div> : null;

/** Folded on screen, and open on paper. */
export const Folded = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <details>
    <summary>{label}</summary>
    {children}
  </details>
);

const MAX_LINK = 2000;
const MAX_LINK_TEXT = 200;

/** A link if the address is http or https, and otherwise text. The site's origin is left out. */
export function Link({ to, site }: { to: string; site?: string | undefined }) {
  const isOnSite = site !== undefined && to.startsWith(`${site}/`);
  const address = withLetters(isOnSite ? to.slice(site.length) : to);
  const label =
    isOnSite && address === '/' ? '/ (home page)' : printable(shortened(address, MAX_LINK_TEXT));
  const href = /^https?:\/\//i.test(to) && URL.parse(to)?.href;
  if (!href || href.length > MAX_LINK) return <span class="url">{label}</span>;
  return (
    <a class="url" href={href}>
      {label}
    </a>
  );
}

/** They are set apart by space, since a comma after a long address would stand alone on a line. */
export const Links = ({ to, site }: { to: readonly string[]; site?: string | undefined }) => (
  <span class="links">{to.map((url, i) => [i > 0 && ' ', <Link to={url} site={site} />])}</span>
);

/** Some of a report's crawlers, in as few words as will do, and with no name left to guess. */
export function whom(some: readonly string[], all: readonly string[]): string {
  const others = all.filter((agent) => !some.includes(agent));
  const isOfAll = others.length + some.length === all.length;
  if (isOfAll && all.length > 1 && others.length === 0) return `All ${all.length} crawlers`;
  const isMost = isOfAll && some.length > 3 && others.length < some.length;
  return isMost ? `${some[0]} and all others but ${listed(others)}` : listed(some);
}

/** The same inside a sentence. */
export const forWhom = (some: readonly string[], all: readonly string[]): string =>
  whom(some, all).replace(/^All (?=\d)/, 'all ');

/** A file's name without the folders of whoever made the report. A URL stays whole. */
export const fileName = (name: string): string =>
  /^https?:\/\//i.test(name) ? name : name.replace(/.*[\\/]/s, '');
