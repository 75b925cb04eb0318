import ipaddr from 'ipaddr.js';
import type { KeyLine } from '../../document.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import type { Fix } from '../../rule.ts';

/** Only with `scheme://`: the URL parser would take `example.com:80/a` and `http:/a` too. */
export const absoluteUrl = (text: string): URL | undefined =>
  /^[a-z][a-z\d+.-]*:\/\/[^/]/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;

/** Makes a relative address absolute, where the file's own address settles how. */
export function completionFix({ value }: KeyLine, fileUrl: string | undefined): Fix | undefined {
  const base = absoluteUrl(fileUrl ?? '');
  if (!base || !/^\/\S+$/.test(value.text)) return undefined;
  const start = value.text.startsWith('//') ? base.protocol : `${base.protocol}//${base.host}`;
  return unsafeFix('Write the full address', [insertAt(value.start, start)]);
}

/** One word, an ending that public DNS does not have, or the domain of a tool for local development. */
const LOCAL_NAME =
  /^[^.]+$|\.(?:localhost|local|localdomain|internal|lan|test|invalid|home\.arpa|(?:ddev|lndo)\.site|ngrok(?:-free)?\.(?:io|app|dev))$/;
/** The part that was bought, as in `example.com` or `example.co.uk`. Its words say nothing: `dev.to`. */
const REGISTERED_DOMAIN = /[^.]+\.(?:(?:com?|org|net|gov|edu|ac)\.[a-z]{2}|[^.]+)$/;
/** `staging` anywhere; the words that have other meanings only as a whole label. */
const STAGING_NAME =
  /(?:^|[.-])(?:staging|stg|preprod|uat)\d*[.-]|(?:^|\.)(?:www-?)?(?:stage|dev|test|qa)-?\d*\./;

/**
 * Whether a host is local, private or named like a staging site, judged by its name alone.
 * `hostname` is as `URL` gives it.
 */
export function isUnpublicHost(hostname: string): boolean {
  const name = hostname.toLowerCase().replace(/^\[|\]$|\.$/g, '');
  // The library throws and catches an error for each host name, which is slow.
  const isAddress = /^\d|:/.test(name) && ipaddr.isValid(name);
  if (isAddress) return ipaddr.process(name).range() !== 'unicast';
  return LOCAL_NAME.test(name) || STAGING_NAME.test(name.replace(REGISTERED_DOMAIN, ''));
}

/** Whether a leading `dev.` is all that looks unpublic. Sites for developers, such as dev.mysql.com, have it too. */
export const mayBeDeveloperSite = (hostname: string): boolean =>
  hostname.startsWith('dev.') && !isUnpublicHost(hostname.slice('dev.'.length));
