import { weaklyMemoized } from '../common/memoized.ts';
import type { Profile } from '../crawlers/agent.ts';
import { namesMeantBy } from '../crawlers/hints.ts';
import { purposeCalled } from '../crawlers/purposes.ts';
import { crawlers } from '../crawlers/registry.ts';
import { isFullUrl, misfitsOf } from './misfits.ts';
import { type Path, pathAt } from './path.ts';
import { END } from './pattern.ts';
import type { Reading } from './reading.ts';
import { RuleIndex } from './rule-index.ts';
import { NONE } from './rule-table.ts';

/** What a person must know about one verdict, and nothing more. `rule` is the one that decides. */
export function notesOn(reading: Reading, profile: Profile, path: Path, rule: number): string[] {
  const notes = notesOnName(reading, profile);
  addNotesOnCrawler(notes, reading, profile, !reading.rules.allows(rule), 'this URL');
  addNotesOnPath(notes, reading, profile, path, rule, 'this URL');
  return notes;
}

/** Whether the only verdicts with a note can be those by a rule that the dialect implies. */
export function isUnremarkable(reading: Reading, profile: Profile): boolean {
  const notes = notesOnName(reading, profile);
  addNotesOnCrawler(notes, reading, profile, true, 'this URL');
  return notes.length === 0 && !profile.crawler?.quirk && !reading.rules.hasMisfits;
}

/** The notes for all of a site at once. `isLimited` says whether any URL is blocked. */
export function notesOnSite(reading: Reading, profile: Profile, isLimited: boolean): string[] {
  const notes = notesOnName(reading, profile);
  addNotesOnCrawler(notes, reading, profile, isLimited, 'any page');
  const home = pathAt('/');
  addNotesOnPath(notes, reading, profile, home, reading.rules.winner(home), 'the home page');
  return notes;
}

const nameOf = ({ crawler, unknownName }: Profile) =>
  crawler?.name ?? unknownName ?? 'This crawler';

/** Where the verdict may be about another crawler than the caller had in mind. */
function notesOnName({ token }: Reading, profile: Profile): string[] {
  const { unknownName, otherNames, fallbacks } = profile;
  const name = profile.crawler?.name ?? unknownName ?? 'a browser';
  const judged = token !== null && fallbacks.includes(token) ? token : name;
  // A group for the whole of "Acme FooBot" shows that it is one name.
  const isSettled = token === name && otherNames.every((other) => name.includes(other));
  if (judged !== name || (otherNames.length > 0 && !isSettled)) {
    const others = [name, ...otherNames].filter((other) => other !== judged).join(' or ');
    return [
      `This agent is ambiguous. It was judged as ${judged}, but could be ${others}. Give the crawler's name alone to be sure.`,
    ];
  }
  if (unknownName === undefined || token === unknownName) return [];
  const doubt = doubtOf(profile);
  return doubt ? [doubt] : [];
}

const doubtOf = weaklyMemoized((profile: Profile) => doubtAbout(profile.unknownName!));

function doubtAbout(name: string): string {
  const purpose = purposeCalled(name);
  if (purpose) {
    const example = crawlers.find((crawler) => crawler.purposes[0] === purpose)?.name;
    return `${name} is a purpose, not a crawler, so it was judged as an unknown name. Ask about each crawler with that purpose, such as ${example}.`;
  }
  const meant = namesMeantBy(name);
  return meant ? `${name} is not a known crawler. Did you mean ${meant}?` : '';
}

function addNotesOnCrawler(
  notes: string[],
  { token, obstacle }: Reading,
  profile: Profile,
  isBlocked: boolean,
  subject: string,
): void {
  const { crawler, dialect } = profile;
  const name = nameOf(profile);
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
}

function addNotesOnPath(
  notes: string[],
  reading: Reading,
  profile: Profile,
  path: Path,
  rule: number,
  subject: string,
): void {
  const { crawler, dialect } = profile;
  const { rules } = reading;
  const firstMatchRules =
    crawler?.quirk === 'may-take-first-match' ? inFileOrder(rules) : undefined;
  const allowed = rules.allows(rule);
  const line = rules.lineOf(rule);
  const name = nameOf(profile);
  const hasImpliedRules = dialect.emptyDisallowAllows || dialect.indexPageAllowsFolder;
  if (hasImpliedRules && isImplied(rules, rule) && !writtenRulesOf(rules).isAllowed(path)) {
    notes.push(
      dialect.emptyDisallowAllows
        ? `Yandex reads the empty Disallow on line ${line} as "Allow: /".`
        : `Google reads line ${line}, which allows an index page, as allowing its folder too.`,
    );
  }
  const first = firstMatchRules?.winner(path) ?? NONE;
  if (firstMatchRules && firstMatchRules.allows(first) !== allowed) {
    const other = `line ${firstMatchRules.lineOf(first)} ${allowed ? 'blocks' : 'allows'} ${subject}`;
    notes.push(`Uncertain: ${name} may take the first rule that matches, and then ${other}.`);
  }
  const fullUrlLine = crawler?.quirk === 'full-url-blocks-site' && misfitsOf(rules)?.fullUrlLine;
  if (allowed && fullUrlLine) {
    notes.push(`${name} may read the full URL on line ${fullUrlLine} as "Disallow: /".`);
  } else {
    const misfit = misfitNote(reading, path, rule, subject);
    if (misfit) notes.push(misfit);
  }
}

/** Whether the dialect derived this Allow from an empty Disallow, or from an index page. */
function isImplied(rules: RuleIndex, rule: number): boolean {
  const written = rules.allows(rule) ? rules.spellingOf(rule) : undefined;
  if (written === undefined) return false;
  return written === '' || (rules.patternOf(rule).endsWith(`/${END}`) && !written.endsWith('/$'));
}

/** The rules less the implied ones, which deserve a note only where they change the verdict. */
const writtenRulesOf = weaklyMemoized((rules: RuleIndex) => {
  const written = rules.ranked().filter((rule) => !isImplied(rules, rule));
  return RuleIndex.of(written.map((rule) => rules.ruleOf(rule)));
});

/** For a crawler that may take the first match instead of the longest. */
const inFileOrder = weaklyMemoized((rules: RuleIndex) => {
  const listed = rules.ranked().map((rule) => rules.ruleOf(rule));
  return RuleIndex.of(listed.map((rule) => ({ ...rule, priority: -rule.line })));
});

/** Only for a rule that would have changed the verdict, had it been written as it was meant. */
function misfitNote(
  { rules }: Reading,
  path: Path,
  rule: number,
  subject: string,
): string | undefined {
  const misfits = misfitsOf(rules)?.asMeant;
  if (!misfits) return undefined;
  const misfit = misfits.winner(path);
  if (misfit === NONE || misfits.allows(misfit) === rules.allows(rule)) return undefined;
  const lead = misfits.patternOf(misfit).length - rules.patternOf(rule).length;
  if (lead < 0 || (lead === 0 && rules.allows(rule))) return undefined;
  const written = misfits.writtenOf(misfit);
  const cause = isFullUrl(written)
    ? 'it is a full URL, and a rule must be a path'
    : /^[/*]/.test(written)
      ? 'it holds a space or another character that must be percent-encoded'
      : 'it does not start with a slash';
  return `Line ${misfits.lineOf(misfit)} looks meant for ${subject} but matches nothing: ${cause}.`;
}
