import {
  type Answer,
  FETCH_ROUTE,
  SERVER_META,
  type SentFile,
  SOURCE_ROUTE,
  TOKEN_PARAMETER,
} from '../../src/editor/ui-protocol.ts';
import { withStorage } from './storage.ts';

/** A site that has no file gives empty `bytes`, and `fetch.result` is `unavailable`. */
export interface LoadedSource extends Omit<SentFile, 'base64'> {
  readonly bytes: Uint8Array<ArrayBuffer>;
}

const TOKEN_KEY = 'robotskit.token';

/** Whether `robotskit ui` served this page, and not a static host. */
export function hasLocalServer(): boolean {
  return document.querySelector(`meta[name="${SERVER_META}"]`) !== null;
}

/** The file or site named on the command line, if any. Rejects with a message in plain words. */
export async function initialSource(): Promise<LoadedSource | undefined> {
  const hasSource = document.querySelector(`meta[name="${SERVER_META}"][content="source"]`);
  return hasSource ? ask(SOURCE_ROUTE) : undefined;
}

/** The live file of a site, as the user typed it. Rejects with a message in plain words. */
export async function fetchSite(site: string): Promise<LoadedSource> {
  if (hasLocalServer()) return ask(FETCH_ROUTE, site);
  throw new Error(
    'A web page may not read another site’s file. Run “npx robotskit ui” on your computer, or paste the file here.',
  );
}

async function ask(route: string, body?: string): Promise<LoadedSource> {
  const token = withStorage(() => localStorage.getItem(TOKEN_KEY)) ?? tokenOfAddress;
  const headers = { authorization: `Bearer ${token}` };
  const { file, error }: Answer = await fetch(route, { method: 'POST', headers, body })
    .then((response) => response.json())
    .catch(() => ({ error: '“robotskit ui” has stopped. Start it again; your draft is kept.' }));
  if (!file) throw new Error(error);
  const { base64, ...rest } = file;
  return { ...rest, bytes: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) };
}

/** Moves the token out of the address, where a copied link would carry it, to where a reload finds it. */
function takeToken(): string | null {
  const address = new URL(location.href);
  const token = address.searchParams.get(TOKEN_PARAMETER);
  if (token === null) return null;
  withStorage(() => localStorage.setItem(TOKEN_KEY, token));
  address.searchParams.delete(TOKEN_PARAMETER);
  history.replaceState(history.state, '', address);
  return token;
}

const tokenOfAddress = hasLocalServer() ? takeToken() : null;

/** Whether this visit began at the address that `robotskit ui` printed, and not with a reload. */
export const wasOpenedByCommand = tokenOfAddress !== null;
