import { existsSync } from 'node:fs';
import { accessOf } from '../../analysis/access.ts';
import { diffParsed } from '../../analysis/diff.ts';
import { profileOf } from '../../crawlers/agent.ts';
import { ConfigError } from '../../generate/config.ts';
import { GENERATED_MARK, type Generated, generate } from '../../generate/generate.ts';
import { noindexSnippets } from '../../generate/snippets.ts';
import { parse } from '../../match/robots.ts';
import { printable } from '../../report/safe-text.ts';
import { FOUND_SOMETHING, raiseExitCode } from '../exit.ts';
import { warn, write } from '../output.ts';
import { readForRewriting, writeFile } from '../write-file.ts';
import { type Destination, writeBeside } from './destination.ts';
import { differenceText } from './difference.ts';
import type { Settings } from './settings.ts';

export async function writeRobots(settings: Settings, destination: Destination): Promise<void> {
  const { text } = generateAndWarn(settings);
  const { output, force } = destination;
  if (output === undefined) await write(text);
  else {
    if (!force && (await contentOf(output))?.text.startsWith(GENERATED_MARK) === false) {
      throw new Error(
        `Left ${output} alone: robotskit did not write it. Make a config of it with --from, or replace it with --force.`,
      );
    }
    await writeFile(output, text);
    warn(`Wrote ${output}`);
  }
  const snippets = noindexSnippets(settings.config);
  if (snippets) {
    warn('noindex is not part of robots.txt. It takes effect once you use one of these:');
    await writeBeside(destination, `\n${Object.values(snippets).join('\n')}`);
  }
  announceIfClosed(text);
}

export async function checkRobots(settings: Settings, path: string): Promise<void> {
  const { text } = generateAndWarn(settings);
  const existing = await contentOf(path);
  if (existing?.text === text) await write(`${printable(path)} is what the config gives.\n`);
  else {
    raiseExitCode(FOUND_SOMETHING);
    const state = existing ? 'is not what the config gives' : 'does not exist';
    await write(`${printable(path)} ${state}. If it were generated now:\n\n`);
    const [before, after] = [parse(existing?.octets ?? ''), parse(text)];
    await write(differenceText(diffParsed(before, after).diff, before, after));
  }
  announceIfClosed(text);
}

function generateAndWarn({ config, locate }: Settings): Generated {
  try {
    const generated = generate(config);
    for (const warning of generated.warnings) warn(`warning: ${locate(warning)}`);
    for (const note of generated.notes) warn(`note: ${locate(note)}`);
    return generated;
  } catch (error) {
    throw error instanceof ConfigError ? new Error(locate(error.message)) : error;
  }
}

/** The text is as it was before a checkout or an editor on Windows. */
async function contentOf(path: string) {
  if (!existsSync(path)) return undefined;
  const octets = await readForRewriting(path);
  return { octets, text: new TextDecoder().decode(octets).replaceAll('\r\n', '\n') };
}

/** It comes last, where a build log is read. */
function announceIfClosed(text: string): void {
  const robots = parse(text);
  const shutOut = ['Googlebot', 'bingbot', '*'].filter(
    // An open home page settles it without compiling the rules.
    (agent) =>
      !robots.isAllowed('/', agent) &&
      accessOf(robots.readings.of(profileOf(agent)).rules).access === 'shut-out',
  );
  if (shutOut.length === 0) return;
  const whom = shutOut.join(', ').replace('*', 'every crawler that it does not name');
  const bar = '!'.repeat(72);
  warn(
    `${bar}\nTHIS FILE CLOSES THE WHOLE SITE to ${whom}.\nDo not deploy it to a site that should be found.\n${bar}`,
  );
}
