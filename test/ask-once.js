import { profileOf } from '../src/crawlers/agent.ts';
import { Policy } from '../src/match/policy.ts';
import { Readings } from '../src/match/reading.ts';
import { pathBytesOf } from '../src/match/scope.ts';
import { Source } from '../src/syntax/source.ts';

/** The verdict that `explain` gives from only the rules that may match, which it otherwise does only at times. */
export function explainOnce(file, url, agent = '*') {
  const profile = profileOf(agent);
  const reading = new Readings(Source.of(file)).of(profile, pathBytesOf(url, '', profile.dialect));
  return new Policy(reading, profile, '').explain(url);
}

/** The same for `isAllowed`. */
export function askOnce(file, url, agent = '*') {
  const profile = profileOf(agent);
  const readings = new Readings(Source.of(file));
  return readings.isAllowedOnce(profile, pathBytesOf(url, '', profile.dialect));
}
