import { RobotsFile } from '../../../src/check/robots-file.ts';
import type { LoadedSource } from '../local-server.ts';
import { fileOf } from './encoding.ts';

/** Why a site's answer should not take the draft's place, in whole sentences. */
export function whyNoRobotsFile(source: LoadedSource): string | undefined {
  const { name, bytes, fetch } = source;
  if (!fetch) return undefined;
  const { state, problems } = new RobotsFile(source);
  const explanation = problems.map(({ message }) => message).join(' ');
  if (state === 'missing') return `${explanation} With no file, crawlers may fetch everything.`;
  if (state !== 'rules' || problems[0]?.code === 'not-plain-text') return explanation;
  if (fileOf(name, bytes).text.trim() !== '') return undefined;
  return `${name} ${fetch.message} and is empty, so crawlers may fetch everything.`;
}
