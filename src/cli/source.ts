import { existsSync } from 'node:fs';
import { RobotsFile } from '../check/robots-file.ts';
import { originOf } from '../match/url.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { withoutLogin } from '../urls/login.ts';
import { nameOfInput, readRobotsFile } from './input.ts';
import type { NetworkOptions } from './network-options.ts';

import { urlOfSource } from './source-url.ts';

export { urlOfSource };

/** The scheme, host and port of a site as the user typed it. */
export function siteOrigin(site: string): string {
  try {
    return originOf(completeUrl(site.trim()));
  } catch {
    const shown = JSON.stringify(withoutLogin(site));
    throw new Error(`${shown} is not a site. Write it like https://example.com.`);
  }
}

/**
 * Reads files, standard input and sites. A site that gives no file is no error here: see `fetch`.
 * The network code is loaded only if there is a site.
 */
export async function readSources<const Sources extends readonly string[]>(
  sources: Sources,
  options: NetworkOptions,
): Promise<{ [Index in keyof Sources]: RobotsFile }> {
  const read = await sourceReader(sources, options);
  return (await Promise.all(sources.map(read))) as { [Index in keyof Sources]: RobotsFile };
}

/** Reads any one of `sources`, for a command that goes on when another fails. */
export async function sourceReader(sources: readonly string[], options: NetworkOptions) {
  const typed = sources.map(urlOfSource).filter((url) => url !== undefined);
  const network = typed.length > 0 && new (await import('./network.ts')).Network(options, typed);
  return async (source: string): Promise<RobotsFile> => {
    const url = urlOfSource(source);
    if (url && network) return network.robotsOf(siteOfRobotsUrl(url));
    return new RobotsFile({ name: nameOfInput(source), bytes: await readLocalFile(source) });
  };
}

export function siteOfRobotsUrl(url: string): string {
  const site = siteOrigin(url);
  const { pathname } = new URL(url);
  if (pathname === '/robots.txt' || !/\.txt$/i.test(pathname)) return site;
  throw new Error(
    `Crawlers read only ${site}/robots.txt, and never ${pathname}. To try that file, download it.`,
  );
}

async function readLocalFile(path: string): Promise<Uint8Array> {
  const url = existsSync(path) ? path : completeUrl(path);
  if (url === path) return readRobotsFile(path);
  throw new Error(`Cannot read ${path}: there is no such file. For the live one, write ${url}`);
}
