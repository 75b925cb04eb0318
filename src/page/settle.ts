import { readDate } from '../common/read-date.ts';
import { FLAGS, type PageRule, VALUED_RULES } from './rule.ts';
import type { Vendor } from './vendors.ts';

// Each list has the strictest first.
const IMAGE_PREVIEWS = ['none', 'standard', 'large'] as const;
const TRAINING = ['disallow', 'allow'] as const;
const GROUNDING = ['disallow', 'disallowextended', 'allow'] as const;

export interface PageRules {
  /** No `noindex`, and `unavailableAfter` has not passed. robots.txt is not considered. */
  readonly indexable: boolean;
  readonly noindex: boolean;
  readonly nofollow: boolean;
  readonly nosnippet: boolean;
  readonly noarchive: boolean;
  readonly nocache: boolean;
  readonly noimageindex: boolean;
  readonly notranslate: boolean;
  readonly indexIfEmbedded: boolean;
  /** In characters; undefined if there is no limit. */
  readonly maxSnippet: number | undefined;
  readonly maxImagePreview: (typeof IMAGE_PREVIEWS)[number] | undefined;
  /** In seconds; undefined if there is no limit. */
  readonly maxVideoPreview: number | undefined;
  readonly unavailableAfter: Date | undefined;
  readonly aiTraining: (typeof TRAINING)[number] | undefined;
  readonly aiGrounding: (typeof GROUNDING)[number] | undefined;
  /** Every rule addressed to this crawler where it looks, unknown ones too. Headers come first. */
  readonly rules: readonly PageRule[];
  readonly notes: readonly string[];
}

/** Turns the rules that address one crawler into values, and adds to the notes. */
export function settle(rules: readonly PageRule[], vendor: Vendor, notes: Set<string>): PageRules {
  const read = rules.filter((rule) => isRead(rule, vendor, notes));
  const named = (...names: string[]) => read.filter(({ name }) => names.includes(name));
  const has = (name: string) => named(name).length > 0;

  function restricts(restrictions: string[], permissions: string[]): boolean {
    const found = named(...restrictions);
    if (found.length === 0 || !vendor.permissiveMetaWins) return found.length > 0;
    const permit = rules.find(
      ({ name, source }) => source === 'meta' && permissions.includes(name),
    );
    if (!permit) return true;
    const inHeader = found.some(({ source }) => source === 'header');
    notes.add(
      inHeader
        ? `${vendor.name} does not say whether "${permit.name}" in a meta tag undoes ${restrictions[0]} in a header. The header is taken to hold.`
        : `${vendor.name} lets "${permit.name}" on line ${permit.line} win over ${restrictions[0]}.`,
    );
    return inHeader;
  }

  /** The least of a rule's values, where `measure` gives NaN for one that makes no sense. */
  function least(name: string, measure: (value: string) => number): number | undefined {
    let result = Infinity;
    for (const { value = '' } of named(name)) {
      const size = measure(value);
      if (Number.isNaN(size)) notes.add(`A value of ${name} cannot be read, and is ignored.`);
      else result = Math.min(result, size);
    }
    return result === Infinity ? undefined : result;
  }

  function strictest<Word extends string>(name: string, order: readonly Word[]): Word | undefined {
    const rank = least(name, (value) => {
      const index = order.indexOf(value.toLowerCase() as Word);
      return index < 0 ? NaN : index;
    });
    return rank === undefined ? undefined : order[rank];
  }

  const noindex = restricts(['noindex', 'none'], ['index', 'all']);
  const maxSnippet = has('nosnippet') ? 0 : least('max-snippet', readLimit);
  const expiry = least('unavailable_after', readTime);
  return {
    indexable: !noindex && (expiry === undefined || expiry > Date.now()),
    noindex,
    nofollow: restricts(['nofollow', 'none'], ['follow', 'all']),
    nosnippet: maxSnippet === 0,
    noarchive: restricts(['noarchive'], ['archive']),
    nocache: has('nocache'),
    noimageindex: has('noimageindex'),
    notranslate: has('notranslate'),
    indexIfEmbedded: noindex && has('indexifembedded'),
    maxSnippet,
    maxImagePreview: strictest('max-image-preview', IMAGE_PREVIEWS),
    maxVideoPreview: least('max-video-preview', readLimit),
    unavailableAfter: expiry === undefined ? undefined : new Date(expiry),
    aiTraining: strictest('ai-training', TRAINING),
    aiGrounding: strictest('ai-grounding', GROUNDING),
    rules,
    notes: [...notes],
  };
}

function isRead({ name, text }: PageRule, vendor: Vendor, notes: Set<string>): boolean {
  if (!FLAGS.has(name) && !VALUED_RULES.has(name)) return false;
  if (FLAGS.has(name) && /^\w+[\s;]+\w/.test(text)) {
    notes.add('Rules need commas between them. These are read anyway, but a crawler may not.');
  }
  const reads = vendor.reads?.has(name) ?? true;
  const note = reads
    ? vendor.meanings?.get(name)
    : `${vendor.name} does not list ${name} among the rules that it follows.`;
  if (note) notes.add(note);
  return reads;
}

function readLimit(value: string): number {
  if (value === '-1') return Infinity;
  return /^\d+$/.test(value) ? Number(value) : NaN;
}

/** A year or a month alone is too vague to take a page out of the index. */
function readTime(value: string): number {
  const date = readDate(value);
  return date?.precision === 'day' || date?.precision === 'time' ? date.start : NaN;
}
