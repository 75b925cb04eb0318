import { readDate } from '../common/read-date.ts';
import { type PageNote, pageNote } from './messages.ts';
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
  /** What was ignored, and what is in doubt. */
  readonly findings: readonly PageNote[];
  /** The `message` of each of `findings`. */
  readonly notes: readonly string[];
}

/** Keeps each note once, however many rules give it. */
export class Notes {
  readonly byMessage = new Map<string, PageNote>();

  add(note: PageNote): void {
    this.byMessage.set(note.message, note);
  }
}

/** Turns the rules that address one crawler into values, and adds to the notes. */
export function combineRules(rules: readonly PageRule[], vendor: Vendor, notes: Notes): PageRules {
  const read = rules.filter((rule) => isRead(rule, vendor, notes));
  const named = (...names: string[]) => read.filter(({ name }) => names.includes(name));
  const has = (name: string) => named(name).length > 0;

  function restricts(restrictions: [string, ...string[]], permissions: string[]): boolean {
    const found = named(...restrictions);
    if (found.length === 0 || !vendor.permissiveMetaWins) return found.length > 0;
    const permit = rules.find(
      ({ name, source }) => source === 'meta' && permissions.includes(name),
    );
    if (!permit) return true;
    const inHeader = found.some(({ source }) => source === 'header');
    const conflict = { vendor: vendor.name, permission: permit.name, restriction: restrictions[0] };
    if (inHeader) notes.add(pageNote('header-conflict', conflict));
    else notes.add(pageNote('permission-wins', { ...conflict, line: permit.line }));
    return inHeader;
  }

  /** The least of a rule's values, where `measure` gives NaN for one that makes no sense. */
  function least(name: string, measure: (value: string) => number): number | undefined {
    let result = Infinity;
    for (const { value = '' } of named(name)) {
      const size = measure(value);
      if (Number.isNaN(size)) notes.add(pageNote('unreadable-value', { rule: name }));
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
    findings: [...notes.byMessage.values()],
    notes: [...notes.byMessage.keys()],
  };
}

function isRead({ name, text }: PageRule, vendor: Vendor, notes: Notes): boolean {
  if (!FLAGS.has(name) && !VALUED_RULES.has(name)) return false;
  if (FLAGS.has(name) && /^\w+[\s;]+\w/.test(text)) notes.add(pageNote('missing-commas'));
  const reads = vendor.reads?.has(name) ?? true;
  const note = reads
    ? vendor.meanings?.get(name)
    : pageNote('unsupported-rule', { vendor: vendor.name, rule: name });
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
