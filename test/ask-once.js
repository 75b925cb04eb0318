import { profileOf } from '../src/crawlers/agent.ts';
import { Readings } from '../src/match/reading.ts';
import { pathBytesOf } from '../src/match/scope.ts';
import { Source } from '../src/syntax/source.ts';

/** The verdict that `isAllowed` gives without compiling, which it otherwise does only at times. */
export function askOnce(file, url, agent = '*') {
  const profile = profileOf(agent);
  const readings = new Readings(Source.of(file));
  return readings.isAllowedOnce(profile, pathBytesOf(url, '', profile.dialect));
}
