import { parse } from '../match/robots.ts';
import { adviceOn, adviceOnSite } from './advice.ts';
import { planBlocks } from './block.ts';
import type { RobotsConfig } from './config.ts';
import { type Finding, withPlace } from './findings.ts';
import { distinct, type PlannedGroup, planGroups, refuseOversize } from './groups.ts';
import { withHeader } from './header.ts';
import { NOTES } from './messages.ts';
import { checkNoindex, noindexPatterns } from './noindex.ts';
import {
  commentLines,
  customLines,
  fileRecordLines,
  licenseLines,
  type OutputLine,
} from './record-lines.ts';
import { checkShape } from './schema.ts';
import { checkReadings } from './self-check.ts';
import { baseOf } from './values.ts';

export interface Generated {
  readonly text: string;
  /** The warnings and then the notes, as data. */
  readonly findings: (Finding & { readonly severity: 'warning' | 'note' })[];
  /** What may not be meant, and calls for a look at the config. Each starts with its place there. */
  readonly warnings: string[];
  /** What is good to know once, and calls for no change. */
  readonly notes: string[];
  /** Those of the warnings which say that part of the proof could not be finished. */
  readonly unproved: string[];
}

/**
 * Writes a robots.txt file, and proves that crawlers read it as the config means it. Throws a
 * `ConfigError` rather than guess.
 *
 * @example generate({ rules: { disallow: '/admin/' }, block: 'ai-training' }).text
 */
export function generate(config: RobotsConfig): Generated {
  checkShape(config);
  const site = config.site === undefined ? undefined : baseOf(config.site);
  const found = adviceOnSite(site);
  const named = planGroups(config, site);
  const groups = named.concat(planBlocks(config, named, found));

  const paragraphs = [
    commentLines(config.comment, ['comment']),
    // Below a group, these would belong to it.
    [...licenseLines(config, [], site), ...customLines(config, [])],
    ...groups.map(groupLines),
    distinct(fileRecordLines(config, site)),
  ];
  const lines = paragraphs.flatMap((paragraph) =>
    paragraph.length > 0 ? [undefined, ...paragraph] : [],
  );
  const text = withHeader(lines.map((line) => `${print(line)}\n`).join(''));
  refuseOversize(new TextEncoder().encode(text).length);
  const placeOfLine = (line: number) => lines[line - 2]?.place;

  const robots = parse(text);
  checkNoindex(noindexPatterns(config, site), robots, placeOfLine);
  const all = found.concat(
    checkReadings(robots, groups, placeOfLine),
    adviceOn(text, site, named, placeOfLine),
  );
  const warnings = all.filter(({ code }) => !(code in NOTES));
  const notes = all.filter(({ code }) => code in NOTES);
  const sentenceOf = ({ keys, message }: Finding) => withPlace(keys, message);
  return {
    text,
    findings: [
      ...warnings.map((finding) => ({ ...finding, severity: 'warning' as const })),
      ...notes.map((finding) => ({ ...finding, severity: 'note' as const })),
    ],
    warnings: warnings.map(sentenceOf),
    notes: notes.map(sentenceOf),
    unproved: warnings.filter(({ code }) => code === 'unproved').map(sentenceOf),
  };
}

function groupLines({ comments, agents, rules, records }: PlannedGroup): OutputLine[] {
  // With no rule of its own, a group would merge with the next.
  const closing =
    rules.length > 0
      ? rules.flatMap((rule) => [...(rule.comments ?? []), rule])
      : [{ key: 'Disallow', value: '', place: agents[0]?.place ?? ['rules'] }];
  return comments.concat(
    agents.map((agent) => ({ key: 'User-agent', ...agent })),
    closing,
    records,
  );
}

function print(line: OutputLine | undefined): string {
  if (!line) return '';
  return `${line.key === '#' ? '#' : `${line.key}:`} ${line.value}`.trimEnd();
}
