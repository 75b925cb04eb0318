import { didYouMean } from '../../../common/did-you-mean.ts';
import type { LintContext } from '../../context.ts';
import { replace } from '../../edits.ts';
import { type Finding, quoted } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

/** The words of Content-Signal or of Content-Usage. */
export interface Vocabulary {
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
  for (const { number, key, value } of recordsNamed(context, vocabulary.key)) {
    const path = /^\/\S*\s*/.exec(value.text)?.[0] ?? '';
    const items = value.text
      .slice(path.length)
      .split(',')
      .map((item) => item.trim());
    const faults = items.flatMap((item) => faultOf(item, vocabulary) ?? []);
    const fault = faults.find(({ severity }) => severity === 'warning') ?? faults[0];
    if (!fault) continue;
    const translated = items.filter(Boolean).map((item) => translate(item, vocabulary));
    const isMended =
      translated.length > 0 && translated.every((item) => !faultOf(item, vocabulary));
    const meant = path + translated.join(', ');
    yield {
      severity: fault.severity,
      line: number,
      span: value.text ? value : key,
      message: isMended ? `${fault.message} Write ${quoted(meant)}.` : fault.message,
      fix: isMended
        ? {
            title: `Use the words of ${vocabulary.key}`,
            isSafe: false,
            edits: [replace(value, meant)],
          }
        : undefined,
    };
  }
}

const translate = (item: string, { translations }: Vocabulary) =>
  item
    .toLowerCase()
    .split('=')
    .map((word) => translations.get(word.trim()) ?? word.trim())
    .join('=');

function faultOf(
  item: string,
  { key, labels, translations, ignoresCase }: Vocabulary,
): Pick<Finding, 'severity' | 'message'> | undefined {
  // Content-Usage is a structured field: it is strict about case and spaces, and may have parameters.
  const pair = ignoresCase
    ? /^([\w-]+)\s*=\s*(\S+)$/.exec(item.toLowerCase())
    : /^([a-z][a-z\d_.-]*)=([^\s;]+)(?:;.*)?$/.exec(item);
  const [, label = '', word = ''] = pair ?? [];
  const words = labels.get(label);
  if (words?.includes(word)) return undefined;
  const warning = (message: string) => ({ severity: 'warning', message }) as const;
  if (!pair)
    return warning(
      `${quoted(key)} takes \`label=value\` pairs${ignoresCase ? '' : ' in lower case'} with commas between them, so ${item ? quoted(item) : 'an empty item'} is not understood.`,
    );
  if (words)
    return warning(
      `In ${quoted(key)}, ${quoted(label)} takes ${words.map(quoted).join(' or ')}, so ${quoted(item)} states nothing.`,
    );
  const known = [...labels.keys()];
  // Both vocabularies are still growing, so a label that is no evident slip may just be new.
  const isSlip = translations.has(label) || didYouMean(label, known) !== undefined;
  return {
    severity: isSlip ? 'warning' : 'info',
    message: `${quoted(key)} has no label ${quoted(label)}; it has ${known.map(quoted).join(', ')}.`,
  };
}
