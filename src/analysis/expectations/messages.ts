import { shortened } from '../../common/words.ts';
import { joinedPathsAdvice } from '../joined-paths.ts';

type Name = { name: string };
/** An entry, as it was written. */
type Text = { text: string };

const quoted = (text: string): string => JSON.stringify(shortened(text, 100));

const unknownAgent = (name: string, hint: string) =>
  `Unknown crawler or purpose ${quoted(name)}: ${hint} If it is meant as written, use { token: ${quoted(name)} }.`;

export const MESSAGES = {
  // The shape of the list
  'not-a-list': () => 'Expected a list of expectations, each starting with "- agents:".',
  'later-version': ({ version }: { version: number }) =>
    `Version ${version} needs a later robotskit.`,
  'bad-version': () => '"version" must be 1.',
  'unknown-key': (values: { key: string; meant: string | undefined; known: string[] }) =>
    `${quoted(values.key)} is not a key${values.meant ? `; did you mean ${values.meant}?` : `. Choose from: ${values.known.join(', ')}.`}`,
  empty: ({ key }: { key: string }) => `"${key}" is empty.`,
  'not-an-expectation': () => 'An expectation has "agents", and "allowed" or "blocked".',
  'not-an-agent': () => 'An agent is a crawler\'s name, a purpose or "*".',
  'not-an-entry': () => 'An entry is a path such as /about, or a pattern such as /admin/*.',
  'not-a-rule': () => 'A "rule" is the value of one Allow or Disallow line, such as /admin/.',

  // Crawlers
  'no-agents': () =>
    'This is about no crawler. Give it "agents", such as Googlebot, search or "*".',
  'misspelt-agent': ({ name, hint }: Name & { hint: string }) => unknownAgent(name, hint),
  'word-for-everyone': ({ name }: Name) =>
    unknownAgent(name, 'for a crawler that no group names, write "*".'),
  'not-a-bare-name': ({ name }: Name) =>
    unknownAgent(name, 'give bare names, and several as a list: [a, b].'),
  'tested-as-any': ({ name }: Name) =>
    `${quoted(name)} is not a known crawler and the file does not name it, so it is tested as "*".`,
  'ignores-robots-txt': ({ name }: Name) =>
    `${name} ignores robots.txt, so no file can change what it does.`,
  'no-fallback': ({ name }: Name) => `No known crawler obeys a group for ${quoted(name)}.`,
  'needless-agent-exception': () => 'This crawler is in exceptAgents but not in agents.',

  // Entries
  'no-entries': () => 'This expects nothing. Give it "allowed" or "blocked".',
  'other-site': ({ text, origins }: Text & { origins: readonly string[] }) =>
    `${quoted(text)} is not on ${origins.join(' or ')}, and a file covers one scheme, host and port.`,
  'joined-paths': ({ text, paths }: Text & { paths: string[] }) =>
    `${quoted(text)} ${joinedPathsAdvice(paths)}`,
  'several-entries': ({ text }: Text) =>
    `${quoted(text)} looks like several entries. Write them as a list, or the space as %20.`,
  'wildcard-host': ({ text }: Text) =>
    `${quoted(text)} has a * in its host, but a file covers only one host.`,
  'no-leading-slash': ({ text }: Text) =>
    `${quoted(text)} must start with /, or with https:// for a full URL.`,
  'too-long': ({ text, bytes }: Text & { bytes: number }) =>
    `${quoted(text)} is longer than any URL, which has at most ${bytes} bytes.`,
  fragment: ({ text }: Text) =>
    `${quoted(text)} has a #, and crawlers never send that or what follows it.`,
  'wildcard-after-end': ({ text }: Text) =>
    `${quoted(text)} has a * after its $. Remove one, or write a real dollar sign as %24.`,
  'bad-url': ({ reason }: { reason: string }) => reason,
  'matches-no-url': ({ text }: Text) => `No URL, as crawlers send it, matches ${quoted(text)}.`,
  'ambiguous-folder': ({ text, folder }: Text & { folder: string }) =>
    `${quoted(text)} is ambiguous. Write ${folder}* for everything under it, or ${folder}$ for that one URL.`,

  // "except"
  'too-many-exceptions': () =>
    'The exceptions are too many or too intricate to check. Split them up.',
  'all-excepted': ({ text }: Text) =>
    `"except" leaves nothing of ${quoted(text)}. Move that to an expectation of its own.`,
  'needless-exception': ({ text }: Text) =>
    `${quoted(text)} excepts nothing: no entry with * beside it covers such a URL.`,
};
