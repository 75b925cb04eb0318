import { type FindingOf, findingsFrom } from '../common/findings.ts';

type OfTag = { vendor: string; line: number };
type Conflict = { vendor: string; permission: string; restriction: string };

const UNTIL =
  'Bing is reported to end this on 1 March 2027, in favour of ai-training and ai-grounding.';

const MESSAGES = {
  'never-seen': () => 'robots.txt blocks this page, so the crawler never sees these rules.',
  'needs-own-name': () =>
    'This crawler skips * in robots.txt, and may likewise need page rules in its own name.',

  'misnamed-tag': ({ line }: { line: number }) =>
    `The tag on line ${line} is ignored: it needs name="robots", or one crawler's name alone.`,
  'outside-head': ({ vendor, line }: OfTag) =>
    `The tag on line ${line} is outside the head, so ${vendor} does not read it.`,
  'past-2-mb': ({ vendor, line }: OfTag) =>
    `The tag on line ${line} is past the first 2 MB, so ${vendor} does not read it.`,
  'misnamed-header': ({ prefix }: { prefix: string }) =>
    `X-Robots-Tag: the prefix "${prefix}" is not a crawler's name alone, so its rules are ignored.`,
  'joined-headers': ({ text, bot }: { text: string; bot: string | undefined }) =>
    `X-Robots-Tag: "${text}" is taken to be for ${bot} only. If it was sent as a separate header and joined on the way, it is for every crawler.`,

  'missing-commas': () =>
    'Rules need commas between them. These are read anyway, but a crawler may not.',
  'unreadable-value': ({ rule }: { rule: string }) =>
    `A value of ${rule} cannot be read, and is ignored.`,
  'unsupported-rule': ({ vendor, rule }: { vendor: string; rule: string }) =>
    `${vendor} does not list ${rule} among the rules that it follows.`,
  'header-conflict': ({ vendor, permission, restriction }: Conflict) =>
    `${vendor} does not say whether "${permission}" in a meta tag undoes ${restriction} in a header. The header is taken to hold.`,
  'permission-wins': ({ vendor, permission, restriction, line }: Conflict & OfTag) =>
    `${vendor} lets "${permission}" on line ${line} win over ${restriction}.`,

  'bing-noarchive': () =>
    `At Bing, noarchive keeps the page out of chat answers and training, unless nocache is there too. ${UNTIL}`,
  'bing-nocache': () =>
    `At Bing, nocache limits chat answers and training to the URL, title and snippet. ${UNTIL}`,
  'bing-ai-rule': ({ rule }: { rule: string }) =>
    `Bing is reported to read ${rule} from 1 February 2027.`,
  'amazon-noarchive': () => 'At Amazon, noarchive means: do not use the page for training.',
};

export type PageNote = FindingOf<typeof MESSAGES>;

export const pageNote = findingsFrom(MESSAGES);
