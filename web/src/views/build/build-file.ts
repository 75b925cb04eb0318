import { splitAtCode } from '../../../../src/common/code-span.ts';
import { listed } from '../../../../src/common/words.ts';
import { crawlers, findCrawler } from '../../../../src/crawlers/registry.ts';
import { ConfigError } from '../../../../src/generate/config.ts';
import { generate } from '../../../../src/generate/generate.ts';
import type { Answers } from './answers.ts';
import { type FieldErrors, readAnswers } from './read-answers.ts';

export interface Built {
  /** Missing while a field has an error. */
  readonly text?: string;
  readonly errors: FieldErrors;
  readonly site: string | undefined;
  readonly warnings: readonly string[];
}

/** This file has no config, and the generator's own first line would let a later run overwrite it. */
const MARK = '# Made with the robotskit tester.';

/** The generator speaks to someone who has a config. */
const PLAIN_WORDS: [RegExp, string][] = [
  [/^[\w.[\]]+: /, ''],
  [/^ai-training /, 'Shutting out AI training '],
  [/^ai-search /, 'Shutting out AI search '],
  [/^ai-user /, 'Shutting out AI assistants '],
  [/ Name them to block them\.| An entry in "rules" lets one back in\./, ''],
  [/what the config says/, 'your answers'],
  [/, which also serve search/, ', so as not to harm ordinary search'],
  [/Add an Allow for it/, 'Add it to the exceptions'],
  [/^these /, 'These '],
  [/^the /, 'The '],
];

export function buildFile({ answers }: { answers: Answers }): Built {
  const { config, errors, site, only, outranked } = readAnswers(answers);
  if (Object.keys(errors).length > 0) return { errors, site, warnings: [] };
  try {
    const { text, warnings, notes } = generate(config);
    return {
      text: text.replace(/.*/, MARK),
      errors,
      site,
      warnings: [
        ...outranked.map(
          (folder) =>
            `Closed file types and query strings may stay closed in ${folder}, since part of that folder is closed too.`,
        ),
        ...warningsOnList(only),
        ...new Set([...warnings, ...notes].map(inPlainWords)),
      ],
    };
  } catch (error) {
    throw error instanceof ConfigError ? new Error(inPlainWords(error.problem)) : error;
  }
}

function inPlainWords(message: string): string {
  const quoted = splitAtCode(message).map((part, index) => (index % 2 ? `“${part}”` : part));
  return PLAIN_WORDS.reduce(
    (text, [jargon, plain]) => text.replace(jargon, plain),
    quoted.join(''),
  );
}

function warningsOnList(only: readonly string[]): string[] {
  const unknown = only.filter((name) => !findCrawler(name));
  const followers = crawlers
    .filter(
      ({ name, tokens }) => !only.includes(name) && tokens.some((token) => only.includes(token)),
    )
    .map(({ name }) => name);
  return [
    ...unknown.map(
      (name) => `${name} is not a known crawler. Check the spelling, or it stays shut out.`,
    ),
    ...(followers.length > 0
      ? [
          `Others follow the rules for the crawlers that you listed, so they may get in too: ${listed(followers, 6)}.`,
        ]
      : []),
  ];
}
