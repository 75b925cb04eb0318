import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { checkProperty } from '../../test/property.js';
import { parseYaml } from './yaml.ts';

const read = (text, encoding) => parseYaml(Buffer.from(text, encoding), 'f').data;

test.each([
  ['```yaml\na: 1\n```\n', /^f:1: .*Markdown fence/],
  ['a:\n  - b:\u00a0"*"\n    c: 1\n', /^f:2: .*no-break space/],
  ['a:\n\tb: 1\n', /^f:2: .*with a tab/],
  ['- agents: x\n\tallowed: /\n', /^f:2: .*with a tab/],
  ['- agents: x\n  allowed:\n\t- /\n', /^f:3: .*with a tab/],
  ['rules:\n\t- userAgent: x\n\t\tallow: /\n', /^f:2: .*with a tab/],
  ['- agents: [x]\n\tallowed: [/]\n', /^f:2: .*with a tab/],
  ['- agents: "*"\n\tallowed:\n\t\t- /\n', /^f:2: .*with a tab/],
  ['{\n\t"a": 1\n\t"b": 2\n}', /^f:\d: (?!.*tab)/],
  ['a: 1\nb: 2\na: 3\n', /^f:3: .*unique/],
  ['a: 1\n---\na: 2\n', /^f:2: A second document/],
  ['a: *.pdf\n', /^f:1: .*"\*\.pdf"/],
])('%j is refused with its line and cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a file at the limits is read', () => {
  expect(read(`- &a [x]\n${'- *a\n'.repeat(1000)}`)).toHaveLength(1001);
  expect(read(`${'['.repeat(100)}1${']'.repeat(100)}`).flat(100)).toEqual([1]);
});

test('line ends and encodings do not change the data', () => {
  const forms = [fc.constantFrom('\n', '\r\n', '\r'), fc.constantFrom('utf8', 'utf16le')];
  checkProperty(300, [fc.jsonValue({ maxDepth: 3 }), ...forms], (value, end, encoding) => {
    const text = stringify(value);
    expect(read(`\ufeff${text.replaceAll('\n', end)}`, encoding)).toEqual(parse(text));
  });
});

test('any text gives what the plain parser gives, or an error with its place', () => {
  const piece = fc.constantFrom(...'[]{},:"#\n\t a', '- ', ': ', '&a ', '*a ', '---\n', '```');
  const outcome = (work) => {
    try {
      return { data: work() };
    } catch (error) {
      return { error };
    }
  };
  checkProperty(3000, [fc.string({ unit: piece })], (text) => {
    const ours = outcome(() => read(text));
    const plain = outcome(() => parse(text, { logLevel: 'error' }));
    if (plain.error) expect(ours.error?.message).toMatch(/^f:/);
    else expect(ours).toEqual(plain);
  });
});
