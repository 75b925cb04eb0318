import type { Command } from 'commander';
import { formatted } from '../../lint/format.ts';
import { layoutEdits } from '../../lint/layout.ts';
import { Draft } from '../../lint/rewrite.ts';
import { printable } from '../../report/safe-text.ts';
import { configOption, loadConfig } from '../config.ts';
import { foundSomething } from '../exit.ts';
import { nameOfInput, STANDARD_INPUT } from '../input.ts';
import { warn } from '../messages.ts';
import { write } from '../output.ts';
import { forEachSource, refuseToRewriteOtherFile, sourcesFrom } from '../robots-sources.ts';
import { urlOfSource } from '../source.ts';
import { readForRewriting, writeFile } from '../write-file.ts';

interface Options {
  check?: boolean;
  config?: string;
}

export function define(command: Command): void {
  command
    .summary('tidy the layout of a file')
    .description(
      'Tidy key case, spacing and blank lines, with a proof that no crawler reads the file differently.',
    )
    .argument(
      '[file...]',
      'files, or - to write to standard output (default: your project’s files)',
    )
    .option('--check', 'write nothing, and exit 1 if a file would change')
    .addOption(configOption())
    .addHelpText(
      'after',
      `
Examples:
  robotskit fmt public/robots.txt
  robotskit fmt --check

Exits 1 if --check finds a file to format, and 2 if a file could not be read or is not text.`,
    )
    .action(formatFiles);
}

async function formatFiles(typed: string[], options: Options): Promise<void> {
  const paths = typed.length > 0 ? typed : await projectFiles(options);
  await forEachSource(paths, (path) => formatFile(path, options));
}

async function projectFiles({ config: path }: Options): Promise<string[]> {
  const sources = sourcesFrom([], await loadConfig({ path, mayRunCode: true }));
  const files = sources.filter((source) => !urlOfSource(source));
  // Sites alone are kept, so that the user learns why nothing was formatted.
  return files.length > 0 ? files : sources;
}

async function formatFile(path: string, { check }: Options): Promise<void> {
  const name = nameOfInput(path);
  if (urlOfSource(path)) throw new Error(`Cannot format ${name}: it is a site, and not a file.`);
  refuseToRewriteOtherFile(path);
  const input = await readForRewriting(path);
  const { output, obstacle, context } = formatted(new Draft(input));
  // Even what is left alone goes on down a pipe.
  if (path === STANDARD_INPUT && !check) await write(output);
  if (obstacle) throw new Error(`Left ${name} alone: it is ${obstacle}. See robotskit lint.`);
  if (layoutEdits(context).some((edits) => edits.length > 0)) {
    warn(
      `Left part of ${name} untidy: there is no proof that every crawler would read it the same.`,
    );
  }
  if (Buffer.compare(input, output) === 0) return;
  if (check) {
    foundSomething();
    await write(`Would format ${printable(name)}\n`);
  } else if (path !== STANDARD_INPUT) {
    await writeFile(path, output);
    await write(`Formatted ${printable(name)}\n`);
  }
}
