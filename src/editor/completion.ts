import type { Crawler } from '../crawlers/crawler.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { hasOwnToken } from '../crawlers/purposes.ts';
import { crawlers } from '../crawlers/registry.ts';
import { kindOfKey } from '../syntax/keys.ts';
import { AGENT } from '../syntax/scan.ts';
import type { Completion, Position } from './types.ts';
import { describeCrawler, KEYS } from './vocabulary.ts';

type Choice = Omit<Completion, 'edit'>;

const USES = ['search results', 'AI answers', 'AI training'];

/** Their labels are in the order of `USES`. */
const PREFERENCES = new Map([
  ['content-signal', { labels: ['search', 'ai-input', 'ai-train'], yes: 'yes', no: 'no' }],
  ['content-usage', { labels: ['search', 'ai-use', 'train-ai'], yes: 'y', no: 'n' }],
]);

/** Looks at one line only, so it is as quick in any file. */
export function completionsAt(text: string, position: Position): Completion[] {
  const cursor = Math.min(position.character, text.length);
  const [before, after] = [text.slice(0, cursor), text.slice(cursor)];
  if (before.includes('#')) return [];
  const offer = (
    choices: Choice[],
    start: number,
    rest: RegExp,
    write: (label: string) => string,
  ) => {
    const { line } = position;
    const end = cursor + (rest.exec(after)?.[0].length ?? 0);
    const range = { start: { line, character: start }, end: { line, character: end } };
    return choices.map((choice) => ({ ...choice, edit: { range, newText: write(choice.label) } }));
  };

  const colon = before.indexOf(':');
  if (colon < 0) {
    const typed = before.trimStart();
    if (!/^[\w-]*$/.test(typed)) return [];
    return offer(keys(), cursor - typed.length, /^[\w-]*(?:[ \t]*:[ \t]*)?/, (key) => `${key}: `);
  }
  const key = before.slice(0, colon).trim().toLowerCase();
  const spaced = (start: number) => (label: string) =>
    /[:,]/.test(text.charAt(start - 1)) ? ` ${label}` : label;
  if (kindOfKey(key, 'misspelt') === AGENT) {
    const start = cursor - before.slice(colon + 1).trimStart().length;
    return offer(names(), start, /^[^\s#]*/, spaced(start));
  }
  const start = Math.max(colon, ...[',', ' ', '\t'].map((mark) => before.lastIndexOf(mark))) + 1;
  if (text[start] === '/') return [];
  const stated = text.slice(colon + 1, start) + after.replace(/^[^,]*/, '');
  return offer(preferences(key, stated), start, /^[\w=-]*/, spaced(start));
}

function keys(): Choice[] {
  return KEYS.filter(({ isObsolete }) => !isObsolete).map(({ key, does }) => ({
    kind: 'key',
    label: key,
    detail: does,
  }));
}

function names(): Choice[] {
  const rankOf = ({ name, retired }: Crawler) =>
    MAIN_CRAWLERS.includes(name) ? MAIN_CRAWLERS.indexOf(name) : MAIN_CRAWLERS.length + +retired;
  const known = crawlers.filter(hasOwnToken).sort((a, b) => rankOf(a) - rankOf(b));
  return [
    { kind: 'crawler', label: '*', detail: 'Every crawler that has no group of its own' },
    ...known.map(
      (crawler): Choice => ({
        kind: 'crawler',
        label: crawler.name,
        detail: describeCrawler(crawler),
        ...(crawler.retired && { isRetired: true }),
      }),
    ),
  ];
}

/** Leaves out the labels that are in `stated`, the rest of the line. */
function preferences(key: string, stated: string): Choice[] {
  const { labels = [], yes, no } = PREFERENCES.get(key) ?? {};
  return labels.flatMap((label, use): Choice[] =>
    stated.includes(`${label}=`)
      ? []
      : [
          { kind: 'value', label: `${label}=${yes}`, detail: `May be used for ${USES[use]}` },
          { kind: 'value', label: `${label}=${no}`, detail: `Not to be used for ${USES[use]}` },
        ],
  );
}
