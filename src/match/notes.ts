import type { Profile } from '../crawlers/agent.ts';
import { namesMeantBy } from '../crawlers/hints.ts';
import { purposeCalled } from '../crawlers/purposes.ts';
import { crawlers } from '../crawlers/registry.ts';
import { END } from './pattern.ts';
import type { Reading } from './reading.ts';
import type { Rule } from './rule.ts';
import { RuleIndex } from './rule-index.ts';
import { isFullUrl } from './rule-set.ts';

/** What a person must know about one verdict, and nothing more. `rank` is the deciding rule's. */
export function notesOn(reading: Reading, profile: Profile, path: string, rank: number): string[] {
  const isBlocked = !reading.rules.allows(rank);
  return [
    ...notesOnName(reading, profile),
    ...notesOnCrawler(reading, profile, isBlocked, 'this URL'),
    ...notesOnPath(reading, profile, path, rank, 'this URL'),
  ];
}

/** The same for all of a site at once. `isLimited` says whether any URL is blocked. */
export function notesOnSite(reading: Reading, profile: Profile, isLimited: boolean): string[] {
  return [
    ...notesOnName(reading, profile),
    ...notesOnCrawler(reading, profile, isLimited, 'any page'),
    ...notesOnPath(reading, profile, '/', reading.rules.winner('/', 0), 'the home page'),
  ];
}

const nameOf = ({ crawler, unknownName }: Profile) =>
  crawler?.name ?? unknownName ?? 'This crawler';

/** Where the verdict may be about another crawler than the caller had in mind. */
function notesOnName({ token }: Reading, profile: Profile): string[] {
  const { unknownName, otherNames, fallbacks } = profile;
  const name = profile.crawler?.name ?? unknownName ?? 'a browser';
  const judged = fallbacks.find((fallback) => fallback === token) ?? name;
  // A group for the whole of "Acme FooBot" shows that it is one name.
  const isSettled = token === name && otherNames.every((other) => name.includes(other));
  if (judged !== name || (otherNames.length > 0 && !isSettled)) {
    const others = [name, ...otherNames].filter((other) => other !== judged).join(' or ');
    return [
      `This agent is ambiguous. It was judged as ${judged}, but could be ${others}. Give the crawler's name alone to be sure.`,
    ];
  }
  if (unknownName === undefined || token === unknownName) return [];
  const doubt = doubts.get(profile) ?? doubtAbout(unknownName);
  doubts.set(profile, doubt);
  return doubt ? [doubt] : [];
}

const doubts = new WeakMap<Profile, string>();

function doubtAbout(name: string): string {
  const purpose = purposeCalled(name);
  if (purpose) {
    const example = crawlers.find((crawler) => crawler.purposes[0] === purpose)?.name;
    return `${name} is a purpose, not a crawler, so it was judged as an unknown name. Ask about each crawler with that purpose, such as ${example}.`;
  }
  const meant = namesMeantBy(name);
  return meant ? `${name} is not a known crawler. Did you mean ${meant}?` : '';
}

function notesOnCrawler(
  { token, obstacle }: Reading,
  profile: Profile,
  isBlocked: boolean,
  subject: string,
): string[] {
  const { crawler, dialect } = profile;
  const name = nameOf(profile);
  const notes: string[] = [];
  if (obstacle === 'utf-16') {
    const cannot = dialect.name === 'google' ? 'Google cannot' : `${name} is not known to`;
    notes.push(`The file is UTF-16, which ${cannot} read, so no rule applies. Save it as UTF-8.`);
  }
  if (crawler?.obeys === 'no' && (isBlocked || crawler.tokens.length === 0)) {
    notes.push(
      `${name} does not obey robots.txt, so it may fetch ${subject} whatever the file says.`,
    );
  } else if (crawler?.obeys === 'not-always' && isBlocked) {
    notes.push(`${name} may not obey robots.txt, so it may fetch ${subject} anyway.`);
  }
  if (token !== null && crawler?.unconfirmedSteps.includes(token)) {
    notes.push(`That ${name} falls back to the group for ${token} is unconfirmed.`);
  }
  return notes;
}

function notesOnPath(
  reading: Reading,
  profile: Profile,
  path: string,
  rank: number,
  subject: string,
): string[] {
  const { crawler, dialect } = profile;
  const { rules, firstMatchRules } = reading;
  const allowed = rules.allows(rank);
  const line = rules.lineOf(rank);
  const name = nameOf(profile);
  const notes: string[] = [];
  if (isImplied(rules, rank) && !writtenRulesOf(rules).isAllowed(path, 0)) {
    notes.push(
      dialect.emptyDisallowAllows
        ? `Yandex reads the empty Disallow on line ${line} as "Allow: /".`
        : `Google reads line ${line}, which allows an index page, as allowing its folder too.`,
    );
  }
  const first = firstMatchRules?.winner(path, 0) ?? 0;
  if (firstMatchRules && firstMatchRules.allows(first) !== allowed) {
    const other = `line ${firstMatchRules.lineOf(first)} ${allowed ? 'blocks' : 'allows'} ${subject}`;
    notes.push(`Uncertain: ${name} may take the first rule that matches, and then ${other}.`);
  }
  if (allowed && crawler?.quirk === 'full-url-blocks-site' && rules.fullUrlLine !== undefined) {
    notes.push(`${name} may read the full URL on line ${rules.fullUrlLine} as "Disallow: /".`);
  } else {
    const misfit = misfitNote(reading, path, rank, subject);
    if (misfit) notes.push(misfit);
  }
  return notes;
}

/** Whether the dialect derived this Allow from an empty Disallow, or from an index page. */
function isImplied(rules: RuleIndex, rank: number): boolean {
  if (rules.lineOf(rank) === 0 || !rules.allows(rank)) return false;
  const written = rules.writtenOf(rank);
  return written === '' || (rules.patternOf(rank).endsWith(`/${END}`) && !written.endsWith('/$'));
}

const writtenRules = new WeakMap<RuleIndex, RuleIndex>();

/** The rules less the implied ones, which deserve a note only where they change the verdict. */
function writtenRulesOf(rules: RuleIndex): RuleIndex {
  const known = writtenRules.get(rules);
  if (known) return known;
  const kept: Rule[] = [];
  for (let rank = 0; rank < rules.size; rank++) {
    if (isImplied(rules, rank)) continue;
    const pattern = rules.patternOf(rank);
    kept.push({ pattern, priority: -rank, allow: rules.allows(rank), line: 0, written: undefined });
  }
  const index = new RuleIndex(kept);
  writtenRules.set(rules, index);
  return index;
}

/** Only for a rule that would have changed the verdict, had it been written as it was meant. */
function misfitNote(
  { rules }: Reading,
  path: string,
  rank: number,
  subject: string,
): string | undefined {
  const { misfits } = rules;
  if (!misfits) return undefined;
  const misfit = misfits.winner(path, 0);
  if (misfit === misfits.size || misfits.allows(misfit) === rules.allows(rank)) return undefined;
  const lead = misfits.patternOf(misfit).length - rules.patternOf(rank).length;
  if (lead < 0 || (lead === 0 && rules.allows(rank))) return undefined;
  const written = misfits.writtenOf(misfit);
  const cause = isFullUrl(written)
    ? 'it is a full URL, and a rule must be a path'
    : /^[/*]/.test(written)
      ? 'it holds a space or another character that must be percent-encoded'
      : 'it does not start with a slash';
  return `Line ${misfits.lineOf(misfit)} looks meant for ${subject} but matches nothing: ${cause}.`;
}
