import { parse } from '../match/robots.ts';
import { adviceOn, adviceOnSite } from './advice.ts';
import { planBlocks } from './block.ts';
import type { Remarks, RobotsConfig } from './config.ts';
import { distinct, type PlannedGroup, planGroups } from './groups.ts';
import { withHeader } from './header.ts';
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
import { refuseOversize } from './size-limit.ts';
import { baseOf, siteOf } from './values.ts';

export { GENERATED_MARK } from './header.ts';

export interface Generated extends Remarks {
  readonly text: string;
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
  const site =
    config.site === undefined ? undefined : baseOf({ value: config.site, place: 'site' });
  const warnings = adviceOnSite(site);
  const notes: string[] = [];
  const named = planGroups(config, site);
  const groups = named.concat(planBlocks(config, named, { warnings, notes }));

  const paragraphs = [
    commentLines(config.comment, 'comment'),
    // Below a group, these would belong to it.
    [...licenseLines(config, '', site), ...customLines(config, '')],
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
  const readings = checkReadings(robots, groups, placeOfLine);
  return {
    text,
    unproved: readings.unproved,
    warnings: warnings.concat(readings.warnings, adviceOn(text, site, named, placeOfLine)),
    notes,
  };
}

/** The scheme, host and port of the config's `site`. */
export function siteOfConfig({ site }: RobotsConfig): string | undefined {
  return site === undefined ? undefined : siteOf({ value: site, place: 'site' });
}

function groupLines({ comments, agents, rules, records }: PlannedGroup): OutputLine[] {
  // With no rule of its own, a group would fuse with the next.
  const closing =
    rules.length > 0
      ? rules.flatMap((rule) => [...(rule.comments ?? []), rule])
      : [{ key: 'Disallow', value: '', place: agents[0]?.place ?? 'rules' }];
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
