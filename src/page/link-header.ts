import { headerValues, type PageHeaders } from './headers.ts';

/** An address in angle brackets, or one parameter of it (RFC 8288). */
const PART = /<([^<>]*)>|;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,]*))/g;

/** Each link in the Link headers, as the attributes that a `<link>` would have. */
export function linksInHeaders(headers: PageHeaders): Map<string, string>[] {
  const links: Map<string, string>[] = [];
  for (const [, href, key = '', quoted, bare] of headerValues(headers, 'link')
    .join()
    .matchAll(PART)) {
    const [link, name] = [links.at(-1), key.toLowerCase()];
    if (href !== undefined) links.push(new Map([['href', href]]));
    else if (link && !link.has(name)) link.set(name, quoted ?? bare ?? '');
  }
  return links;
}
