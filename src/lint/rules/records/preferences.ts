import { didYouMean } from '../../../common/did-you-mean.ts';
import type { LintContext } from '../../context.ts';
import { replace, unsafeFix } from '../../edits.ts';
import type { Coded } from '../../messages.ts';
import { atValue, type Finding, gravestOf, type Severity } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

/** The words of Content-Signal or of Content-Usage. */
interface Vocabulary {
  readonly key: string;
  /** Each label with the values that it takes. */
  readonly labels: ReadonlyMap<string, readonly string[]>;
  /** The other record's labels and values, each with this one's word for it. */
  readonly translations: ReadonlyMap<string, string>;
  readonly ignoresCase: boolean;
}

/** One finding for each line that has a preference which will not be understood. */
export function* checkPreferences(
  context: LintContext,
  vocabulary: Vocabulary,
): Generator<Finding> {
  for (const line of recordsNamed(context, vocabulary.key)) {
    const { value } = line;
    const path = /^\/\S*\s*/.exec(value.text)?.[0] ?? '';
    const items = value.text
      .slice(path.length)
      .split(',')
      .map((item) => item.trim());
    const mistake = gravestOf(items.flatMap((item) => mistakeInItem(item, vocabulary) ?? []));
    if (!mistake) continue;
    const translated = items.filter(Boolean).map((item) => translate(item, vocabulary));
    const isMended =
      translated.length > 0 && translated.every((item) => !mistakeInItem(item, vocabulary));
    const meant = isMended ? path + translated.join(', ') : undefined;
    const fix = meant
      ? unsafeFix(`Use the words of ${vocabulary.key}`, [replace(value, meant)])
      : undefined;
    yield { ...atValue(line), ...mistake, values: { ...mistake.values, meant }, fix } as Finding;
  }
}

const translate = (item: string, { translations }: Vocabulary) =>
  item
    .toLowerCase()
    .split('=')
    .map((word) => translations.get(word.trim()) ?? word.trim())
    .join('=');

function mistakeInItem(
  item: string,
  { key, labels, translations, ignoresCase }: Vocabulary,
): ({ severity: Severity } & Coded) | undefined {
  // Content-Usage is a structured field: it is strict about case and spaces, and may have parameters.
  const pair = ignoresCase
    ? /^([\w-]+)\s*=\s*(\S+)$/.exec(item.toLowerCase())
    : /^([a-z][a-z\d_.-]*)=([^\s;]+)(?:;.*)?$/.exec(item);
  const [, label = '', word = ''] = pair ?? [];
  const words = labels.get(label);
  if (words?.includes(word)) return undefined;
  if (!pair)
    return { severity: 'warning', code: 'preference-form', values: { key, item, ignoresCase } };
  if (words)
    return {
      severity: 'warning',
      code: 'preference-value',
      values: { key, item, label, known: [...words] },
    };
  const known = [...labels.keys()];
  // Both vocabularies are still growing, so a label that is no evident slip may just be new.
  const isSlip = translations.has(label) || didYouMean(label, known) !== undefined;

  return {
    severity: isSlip ? 'warning' : 'info',
    code: 'preference-label',
    values: { key, item, label, known },
  };
}
