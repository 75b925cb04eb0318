import { isDeepStrictEqual } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import * as yaml from 'yaml';
import { isMapping } from '../../common/is-mapping.ts';
import { parseYaml } from '../yaml.ts';

export type Format = 'yaml' | 'json';

const KEY = 'generate';

export const printData = (data: unknown, format: Format, indent = '  '): string =>
  format === 'json'
    ? `${JSON.stringify(data, null, indent)}\n`
    : yaml.stringify(data, { lineWidth: 0, aliasDuplicateObjects: false });

/**
 * The project's settings with `config` under their `generate` key. The text is spliced, since
 * printing it all again would change its layout, and turn JSON into YAML.
 */
export function withGenerateKey(
  bytes: Uint8Array,
  name: string,
  config: unknown,
  format: Format,
): string {
  const refuse = (cause: string): never => {
    throw new Error(`Left ${name} alone: ${cause}`);
  };
  const original = legacyHookDecode(bytes, 'utf-8');
  if (original.includes('\ufffd')) refuse('it is not UTF-8 text. Save it as UTF-8, and try again.');
  const before = parseYaml(bytes, name).data ?? {};
  if (!isMapping(before)) return refuse('it does not hold settings.');

  const lineEnd = /\r\n?/.exec(original)?.[0] ?? '\n';
  const text = spliced(original.replace(/\r\n?/g, '\n'), config, format).replaceAll('\n', lineEnd);
  // An alias into the old value, for one, would break.
  if (isDeepStrictEqual(mappingIn(Buffer.from(text)), { ...before, [KEY]: config })) return text;
  return refuse(
    `its "${KEY}" key cannot be replaced without changing the rest. Write the config to another file, and copy it in.`,
  );
}

/** Undefined for any other data, and for bytes that are neither YAML nor JSON. */
export function mappingIn(bytes: Uint8Array): Record<string, unknown> | undefined {
  try {
    const { data } = parseYaml(bytes, '');
    return isMapping(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

function spliced(text: string, config: unknown, format: Format): string {
  const root = yaml.parseDocument(text, { uniqueKeys: false }).contents;
  const pairs = yaml.isMap(root) ? root.items : [];
  const pair = pairs.find(({ key }) => yaml.isScalar(key) && key.value === KEY);
  const last = pairs.at(-1);
  const endOf = ({ key, value }: (typeof pairs)[number]) =>
    text.slice(0, (value ?? key).range[1]).trimEnd().length;
  const indent = /(?<=\n) *\t*$/.exec(text.slice(0, pairs[0]?.key.range[0] ?? 0))?.[0];
  const indented = (entry: string) => entry.trimEnd().replaceAll('\n', `\n${indent ?? ''}`);

  if (!yaml.isMap(root)) {
    return `${text.trimEnd()}\n${printData({ [KEY]: config }, format)}`.trimStart();
  }
  const entry = indented(
    root.flow
      ? `"${KEY}": ${printData(config, 'json', indent)}`
      : printData({ [KEY]: config }, 'yaml'),
  );
  const replace = (start: number, end: number, replacement: string) =>
    text.slice(0, start) + replacement + text.slice(end);
  if (pair) return replace(pair.key.range[0], endOf(pair), entry);
  if (!last)
    return replace(root.range[0], root.range[1], printData({ [KEY]: config }, 'json').trim());
  // In a block, a comment on the last line stays on that line.
  const end = endOf(last) + (root.flow ? 0 : text.slice(endOf(last)).search(/\n|$/));
  return replace(end, end, `${root.flow ? ',' : ''}\n${indent ?? ''}${entry}`);
}
