import * as v from 'valibot';
import { type DataFile, placeOf } from './data-file.ts';

function section<const Entries extends v.ObjectEntries>(entries: Entries) {
  const known = Object.keys(entries).join(', ');
  return v.strictObject(entries, ({ expected }) =>
    expected === 'never'
      ? `is not a setting. Choose from: ${known}`
      : `must have keys such as ${known}`,
  );
}

const flag = v.optional(v.boolean('must be true or false'));
const text = v.string('must be text');
const ruleSetting = v.union(
  [v.boolean(), v.picklist(['off', 'error', 'warning', 'info'])],
  'must be off, error, warning or info',
);

export const settingsSchema = section({
  $schema: v.optional(text),
  site: v.optional(text),
  lint: v.nullish(
    section({
      sources: v.optional(v.array(text, 'must be a list')),
      rules: v.optional(v.record(v.string(), ruleSetting, 'must give a setting for each name')),
      expectClosed: flag,
      info: flag,
    }),
  ),
  // The generator checks its own settings.
  generate: v.optional(v.unknown()),
});

export type Settings = v.InferOutput<typeof settingsSchema>;

export function settingsIn(file: DataFile): Settings {
  const result = v.safeParse(settingsSchema, file.data ?? {});
  if (result.success) return result.output;
  const messages = result.issues.map(({ path = [], message }) => {
    const keys = path.map(({ key }) => key);
    return `${placeOf(file, keys)}: ${keys.join('.') || 'the file'} ${message}.`;
  });
  throw new Error(messages.join('\n'));
}
